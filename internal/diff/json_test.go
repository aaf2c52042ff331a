package diff

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestJSONMeaning(t *testing.T) {
	const same, other = true, false
	for _, test := range []struct {
		want, got string
		bytesOnly bool
		path      string
	}{
		{`{"a":1,"b":2}`, `{"b":2,"a":1}`, same, ""},
		{`{"a":[1]}`, `{"a":[ 1]}`, same, "/a"},
		{`1`, "1\n", same, ""},
		{`[1e+21]`, `[1000000000000000000000.0]`, same, "/0"},
		{`{"a":"\u0026"}`, `{"a":"&"}`, same, "/a"},
		{`{"\u003c":1}`, `{"<":1}`, same, "/<"},

		{`[9007199254740993]`, `[9007199254740992]`, other, "/0"},
		{`0.1`, `0.10000000000000001`, other, ""},
		{`-0`, `0`, other, ""},
		{`{"a":null}`, `{"a":[]}`, other, "/a"},
		{`{"a":null}`, `{}`, other, "/a"},
		{`{"a":1}`, `{"a":1,"a":1}`, other, "/a"},
		{`{"a":1,"a":2}`, `{"a":2,"a":1}`, other, "/a"},
		{`"\ufffd"`, "\"\xc3\"", other, ""},
		{`"\ufffd"`, `"\ud800"`, other, ""},
		{`[1,2]`, `[1]`, other, ""},
		{`{}`, `{}{}`, other, ""},
		{`{}`, ``, other, ""},
	} {
		found := JSON([]byte(test.want), []byte(test.got))
		if len(found) != 1 || found[0].BytesOnly() != test.bytesOnly || found[0].Path != test.path {
			t.Errorf("%s against %s: got %+v", test.want, test.got, found)
		}
	}
}

// FuzzJSON looks for the worst bug: outputs that are called the same and are not.
func FuzzJSON(f *testing.F) {
	f.Add([]byte(`{"a":[1,"x"],"b":{"c":null}}`), []byte(`{"b":{"c":null},"a":[1.0,"\u0078"]}`))
	f.Add([]byte(`[{"a":1},{"a":2}]`), []byte(`[{"a":1.0},{"a":3}]`))
	f.Fuzz(func(t *testing.T, want, got []byte) {
		found := JSON(want, got)
		if (found == nil) != bytes.Equal(want, got) {
			t.Fatalf("got %+v", found)
		}
		var wantValue, gotValue any
		if slices.ContainsFunc(found, func(d Difference) bool { return !d.BytesOnly() }) || json.Unmarshal(want, &wantValue) != nil || !utf8.Valid(want) {
			return
		}
		if err := json.Unmarshal(got, &gotValue); err != nil || !reflect.DeepEqual(wantValue, gotValue) {
			t.Errorf("called the same: %v and %v (%v)", wantValue, gotValue, err)
		}
	})
}

func TestExcerptsShowTheDifference(t *testing.T) {
	padding := strings.Repeat("é", 300)
	want, got := Excerpts(padding+"A"+padding, padding+"\xff"+padding)
	if !strings.Contains(want, "éAé") || !strings.Contains(got, `é\xffé`) || strings.Contains(want, `\x`) || len(want) > 2*excerptSize {
		t.Errorf("got %q and %q", want, got)
	}
}
