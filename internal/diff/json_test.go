package diff

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/marshalbench/marshalbench/internal/cause"
)

func TestJSONTellsOtherBytesFromOtherMeaning(t *testing.T) {
	const (
		sameMeaning  = true
		otherMeaning = false
	)
	for _, test := range []struct {
		want, got string
		bytesOnly bool
		path      string
	}{
		{`{"a":1,"b":2}`, `{"b":2,"a":1}`, sameMeaning, ""},
		{`{"a":[1]}`, `{"a":[ 1]}`, sameMeaning, "/a"},
		{`1`, "1\n", sameMeaning, ""},
		{`[1e+21]`, `[1000000000000000000000.0]`, sameMeaning, "/0"},
		{`{"a":"\u0026"}`, `{"a":"&"}`, sameMeaning, "/a"},
		{`{"\u003c":1}`, `{"<":1}`, sameMeaning, "/<"},

		{`[9007199254740993]`, `[9007199254740992]`, otherMeaning, "/0"},
		{`0.1`, `0.10000000000000001`, otherMeaning, ""},
		{`-0`, `0`, otherMeaning, ""},
		{`{"a":null}`, `{"a":[]}`, otherMeaning, "/a"},
		{`{"a":null}`, `{}`, otherMeaning, "/a"},
		{`{"a":1}`, `{"a":1,"a":1}`, otherMeaning, "/a"},
		{`{"a":1,"a":2}`, `{"a":2,"a":1}`, otherMeaning, "/a"},
		{`"\ufffd"`, "\"\xc3\"", otherMeaning, ""},
		{`"\ufffd"`, `"\ud800"`, otherMeaning, ""},
		{`[1,2]`, `[1]`, otherMeaning, ""},
		{`{}`, `{}{}`, otherMeaning, ""},
		{`{}`, ``, otherMeaning, ""},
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
		for _, d := range found {
			if !d.BytesOnly() {
				return
			}
		}

		// JSON says that both mean the same. If encoding/json can read them, it must agree.
		var wantValue, gotValue any
		if err := json.Unmarshal(want, &wantValue); err != nil || !utf8.Valid(want) {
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
	if !strings.Contains(want, "éAé") || !strings.Contains(got, `é\xffé`) {
		t.Errorf("the excerpts %q and %q do not show the difference", want, got)
	}
	if strings.Contains(want, `\x`) {
		t.Errorf("the excerpt %q was cut inside a character", want)
	}
	if len(want) > 2*excerptSize {
		t.Errorf("the excerpt has %d bytes", len(want))
	}
}

func TestKeysArePairedAlikeInSmallAndLargeObjects(t *testing.T) {
	for _, count := range []int{1, 2 * fewItems} {
		var others string
		for i := range count {
			others += fmt.Sprintf(`"key %d":0,`, i)
		}
		want := `{"same":0,"twice":1,"omitted":0,` + others + `"twice":2}`
		got := `{"same":0,` + others + `"twice":1,"a/b":0,"twice":3}`
		var found []string
		for _, d := range JSON([]byte(want), []byte(got)) {
			found = append(found, fmt.Sprint(d.Cause.Code, " ", d.Path))
		}
		expected := []string{
			fmt.Sprint(cause.KeyOmitted, " /omitted"), fmt.Sprint(cause.OtherNumberWritten, " /twice"),
			fmt.Sprint(cause.KeyAdded, " /a~1b"), fmt.Sprint(cause.KeyOrder, " "),
		}
		if !slices.Equal(found, expected) {
			t.Errorf("with %d other keys: got %q", count, found)
		}
	}
}
