package discover_test

import (
	"fmt"
	"strings"
	"testing"
)

// BenchmarkModule finds the types of a module in which every struct reaches all the
// others, and asks each question about each of them.
func BenchmarkModule(b *testing.B) {
	for _, structs := range []int{100, 1000, 10000} {
		b.Run(fmt.Sprint(structs), func(b *testing.B) {
			var source strings.Builder
			source.WriteString(header + "type header map[string]string\nfunc send(v any) { json.Marshal(v) }\n")
			for i := range structs {
				const declaration = "type T%d struct { header; A, B, C, D string; E any; Next *T%d 'json:\"next\"' }\n"
				fmt.Fprintf(&source, declaration, i, (i+1)%structs)
				fmt.Fprintf(&source, "func send%d() { send(T%[1]d{}) }\n", i)
			}
			f := open(b, source.String())
			for b.Loop() {
				module, _, err := f.builder.Discover(b.Context(), nil)
				must(b, err)
				for _, t := range module.Types() {
					module.MarshalersCallJSON(t)
					module.Locate(t, "/next/next/A")
					module.Parts(t, []byte(`{"next": {"next": {"A": "a"}}}`))
					module.Blame(t, t.Symbol.Name+": embedded Go struct field header", "")
				}
			}
		})
	}
}
