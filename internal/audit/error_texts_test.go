package audit_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/marshalbench/marshalbench/internal/audit"
	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

func TestBrokenDocumentsAreMadeFromTheKeysOfAValidOne(t *testing.T) {
	screened := check.Screened{
		Refused: [][]byte{[]byte("{")},
		Decoded: []sample.Document{{Data: []byte(`{"none":null,"items":[{"sku":"A"},{"deeper":[[1]]}],"id":7}`)}},
	}
	got := lists.Map(audit.BrokenDocuments(screened), func(d audit.BrokenDocument) string { return string(d.Data) })
	want := []string{`{`, `{"id":"a"}`, `{"id":"\q"}`, `{"id":`, `{"items":[{"sku":1}]}`}
	if !cmp.Equal(want, got) {
		t.Error(cmp.Diff(want, got))
	}
}

func TestErrorTextsKeepTheShortestExample(t *testing.T) {
	var texts audit.ErrorTexts
	if texts.Result() != nil {
		t.Error("there is a result although nothing was compared")
	}
	fromTests := func(input string) audit.BrokenDocument {
		return audit.BrokenDocument{Defect: audit.RefusedInTests, Data: []byte(input)}
	}
	texts.Add("Same", fromTests("["), "bad", "bad")
	texts.Add("Long", fromTests("[1,2,"), "bad", "worse")
	texts.Add("Short", fromTests("[1,"), "bad", "worse")
	want := &result.ErrorTexts{
		Compared: 3, Changed: 2, ChangedInTests: 2,
		Examples: []result.Example{{Type: "Short", Input: "[1,", Want: "bad", Got: "worse"}},
	}
	if got := texts.Result(); !cmp.Equal(want, got) {
		t.Error(cmp.Diff(want, got))
	}
}
