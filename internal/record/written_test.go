package record

import (
	"slices"
	"strconv"
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

func encodedAs(typeName string, documents ...string) Use {
	use := Use{Type: Type{Name: typeName}, Op: wire.Encode}
	for _, document := range documents {
		use.Documents = append(use.Documents, Document{Data: []byte(document)})
	}
	return use
}

func TestWrittenWithout(t *testing.T) {
	expectedByTest := encodedAs("app.Order", `{"tags":null}`)
	expectedByTest.Caller.InTest = true
	before := WrittenIn([]Use{
		encodedAs("app.Order", `{"id":1}`, `{"tags":null}`), expectedByTest,
		encodedAs(`struct { N int "json:\"n,omitempty\"" }`, `{}`),
	})
	after := WrittenIn([]Use{
		encodedAs("app.Order", `{"id":1}`, `{"tags":[]}`), expectedByTest, encodedAs("app.Other", `{"tags":null}`),
		encodedAs(`struct { N int "json:\"n,omitzero\"" }`, `{}`),
	})
	want := Written{{Type: "app.Order", JSON: `{"tags":null}`}}
	if got := before.Without(after); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWrittenChangesTo(t *testing.T) {
	before := WrittenIn([]Use{encodedAs("app.Order", `{"id":1,"tags":null}`, `{"id":2,"tags":null}`, `{"id":3,"tags":[3]}`)})
	after := WrittenIn([]Use{
		encodedAs("app.Order", `{"id":2,"tags":[]}`, `{"id":1,"tags":[]}`),
		encodedAs("app.Other", `{"id":3,"tags":[4]}`),
	})
	got := before.ChangesTo(before[0], after)
	if len(got) != 1 || got[0].Path != "/tags" || got[0].Got != "[]" {
		t.Errorf("got %+v, want one difference at /tags", got)
	}
	if got := before.ChangesTo(before[2], after); got != nil {
		t.Errorf("for a document that nothing replaces: got %+v", got)
	}
}

func TestWrittenIsRepeatable(t *testing.T) {
	numbers := func(first, count int) Written {
		var documents []string
		for n := range count {
			documents = append(documents, strconv.Itoa(first+n))
		}
		return WrittenIn([]Use{encodedAs("int", documents...)})
	}
	for _, test := range []struct {
		name          string
		first, second Written
		want          bool
	}{
		{"few, of which one varies", numbers(0, 3), numbers(1, 3), true},
		{"many, the same twice", numbers(0, maxDocuments), numbers(0, maxDocuments), true},
		{"many, and another choice of them", numbers(0, maxDocuments), numbers(1, maxDocuments), false},
	} {
		if got := test.first.IsRepeatable("int", test.second); got != test.want {
			t.Errorf("%s: got %t", test.name, got)
		}
	}
}
