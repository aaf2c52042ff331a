package catalog

import (
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit"
)

func TestSelect(t *testing.T) {
	for libs, want := range map[string]string{
		"":                                   "std jsonv2 goccy sonic sonic/std jsoniter/compat segmentio easyjson",
		"goccy@v0.10.5,goccy,std,goccy":      "goccy@v0.10.5 goccy std",
		"std@go1.27.3, sonic/fastest@latest": "std@go1.27.3 sonic/fastest@latest",
		"goccy+deep,goccy,sonic/std@v1.15.4+deep": "goccy+deep goccy sonic/std@v1.15.4+deep",
	} {
		selected, err := Select(strings.FieldsFunc(libs, func(r rune) bool { return r == ',' }))
		var got []string
		for _, c := range selected {
			got = append(got, c.ID().String())
		}
		if err != nil || !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%q: got %v, %v", libs, got, err)
		}
	}
}

func TestWrongIDsGetTheFix(t *testing.T) {
	for id, want := range map[string]string{
		"sonic/stdd":         "did you mean sonic/std?",
		"Goccy":              "did you mean goccy?",
		"json-iterator":      "did you mean jsoniter?",
		"encoding/json":      "did you mean std?",
		"yaml":               "marshalbench list shows them all",
		"goccy@0.10.5":       "did you mean goccy@v0.10.5?",
		"std@base":           "after @ comes a version",
		"goccy@":             "after @ comes a version",
		"std@v1.27.3":        "such as std@go1.27.3",
		"std@go1.27":         "such as std@go1.27.0",
		"goccy+deep@v0.12.0": "it comes last",
		"gocy+deep":          "did you mean goccy?",
		"std+deep":           "nothing to swap",
		"cbor+deep":          "cannot stand in",
	} {
		if _, err := Parse(id); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %s", id, err, want)
		}
	}
}

func TestEveryCandidateHasAnAdapterAndAPin(t *testing.T) {
	goMod, err := os.ReadFile("../../go.mod")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range All() {
		if _, err := fs.Stat(kit.Source(), "codec/"+c.Adapter()); err != nil && c.Library.Kind != CPP {
			t.Errorf("%s: %v", c.ID(), err)
		}
		if module := c.Library.Module; module != "" && !strings.Contains(string(goMod), module+" v") {
			t.Errorf("%s: go.mod does not pin %s", c.ID(), module)
		}
	}
}
