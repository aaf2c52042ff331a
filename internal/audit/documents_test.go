package audit

import (
	"fmt"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/rawjson"
)

func TestADocumentSetKeepsRoomForVariety(t *testing.T) {
	tests := []struct{ name, added, want string }{
		{"a repeat is dropped", `{"a":1} {"a":1}`, `{"a":1}`},
		{"alike documents fill only a part", `{"a":1} {"a":2} {"a":3}`, `{"a":1} {"a":2}`},
		{"another key is new", `{"a":1} {"a":2} {"b":1}`, `{"a":1} {"a":2} {"b":1}`},
		{"another kind of value is new", `{"a":1} {"a":2} {"a":null}`, `{"a":1} {"a":2} {"a":null}`},
		{"a difference further down is not", `{"a":[1]} {"a":[2]} {"a":[{}]}`, `{"a":[1]} {"a":[2]}`},
		{"broken documents are alike", `1 2 {"a": [1,`, `1 2 {"a":`},
		{"a full set takes nothing", `1 "a" [] {} null`, `1 "a" [] {}`},
	}
	for _, test := range tests {
		var set documentSet
		for document := range strings.FieldsSeq(test.added) {
			set.add([]byte(document), documentLimits{forAny: 2, forNew: 4})
		}
		if got := fmt.Sprintf("%s", set.list()); got != "["+test.want+"]" {
			t.Errorf("%s: got %s, want [%s]", test.name, got, test.want)
		}
	}
}

func TestValueAt(t *testing.T) {
	const text = `{"list":[10,{"0":20}],"a/b":30,"\u0063":40}`
	document, err := rawjson.Parse([]byte(text))
	must(t, err)
	for path, want := range map[string]string{
		"":          text,
		"/list/0":   "10",
		"/list/1/0": "20",
		"/a~1b":     "30",
		"/c":        "40",
		"/0":        "",
		"/list/2":   "",
		"/list/-1":  "",
		"/list/0/a": "",
	} {
		got, found := valueAt(document, path)
		if string(got.Raw) != want || found != (want != "") {
			t.Errorf("%q: got %q, %t, want %q", path, got.Raw, found, want)
		}
	}
}
