package probe

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	kit "github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/sample"
)

func TestWideTypeSharesProbesAndLosesNoField(t *testing.T) {
	planOf := func(width int) Plan {
		var fields []reflect.StructField
		for i := range width {
			fields = append(fields, reflect.StructField{Name: fmt.Sprint("F", i), Type: reflect.TypeFor[[]int]()})
		}
		typ := reflect.StructOf(fields)
		return New(Sources{
			Shape: shape.Of(typ), Values: kit.Values(typ, nil, nil, 1), Documents: []sample.Document{{Data: []byte("{}")}},
			Accepts: func(string) bool { return true },
		})
	}
	const width = 1000
	narrow, wide := planOf(10), planOf(width)
	added := len(wide.Documents) + len(wide.Values) - len(narrow.Documents) - len(narrow.Values)
	if added > width {
		t.Errorf("%d fields add %d probes", width, added)
	}

	var inputs strings.Builder
	for _, p := range wide.Documents {
		inputs.Write(p.Input)
	}
	besideFilled := map[string]bool{}
	for n, p := range wide.Values {
		if p.Background > n {
			t.Fatalf("probe %d has the later background %d", n+1, p.Background)
		}
		if p.Filled && p.Family == family.EmptySlice.Plain() {
			for _, edit := range p.Edits {
				besideFilled[edit.Steps[0].Text] = true
			}
			if slices.Contains(p.Packed, "/F500") && slices.Contains(p.Packed, "/F501") {
				t.Errorf("neighbours share a probe: %v", p.Packed)
			}
		}
	}
	for i := range width {
		for _, format := range []string{`"F%d":null`, `"f%d":[`, `"F%d":[null]`} {
			member := fmt.Sprintf(format, i)
			if !strings.Contains(inputs.String(), member) {
				t.Fatalf("no document has %s", member)
			}
		}
		if !besideFilled[fmt.Sprint("F", i)] {
			t.Fatalf("F%d is never empty beside filled neighbours", i)
		}
	}
}
