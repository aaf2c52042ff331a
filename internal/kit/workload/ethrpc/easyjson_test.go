//go:build marshalbench_easyjson

package ethrpc

import (
	"strings"
	"testing"

	"github.com/mailru/easyjson"
	"github.com/mailru/easyjson/jwriter"
)

func TestEasyJSONHook(t *testing.T) {
	// Enough scalars to fill many of the writer's chunks.
	const scalars = 1000
	for _, e := range examples() {
		hook, ok := e.value.(easyjson.Marshaler)
		if !ok {
			t.Fatalf("generated code would call MarshalJSON on %T", e.value)
		}
		var got []byte
		var err error
		allocs := testing.AllocsPerRun(5, func() {
			var w jwriter.Writer
			for range scalars {
				hook.MarshalEasyJSON(&w)
			}
			got, err = w.BuildBytes()
		})
		if err != nil || string(got) != strings.Repeat(e.json, scalars) {
			t.Errorf("%T does not encode as %s (error: %v)", e.value, e.json, err)
		}
		if allocs > scalars/10 {
			t.Errorf("%d of %T take %v allocations", scalars, e.value, allocs)
		}
	}
}
