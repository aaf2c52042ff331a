package field

import (
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/francoispqt/gojay"
)

// gojay skips and reads strings with different code, and each has its own idea
// of a run of backslashes.
func TestAnyReadsEveryMixOfEscapes(t *testing.T) {
	pieces := []string{`\`, `\`, `"`, "\n", "u", "n", "&", "é", "}", ","}
	random := rand.New(rand.NewPCG(1, 0))
	for range 20000 {
		var s string
		for range random.IntN(7) {
			s += pieces[random.IntN(len(pieces))]
		}
		want := anyMap{"a": s, "b": []any{s, s}, "c": map[string]any{s: s}, "d" + s: true}
		document, err := json.Marshal(want)
		if err != nil {
			t.Fatal(err)
		}
		got := anyMap{}
		if err := gojay.UnmarshalJSONObject(document, got); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%s gave %q, %v", document, got, err)
		}
	}
}
