package catalog

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit"
)

func TestSelect(t *testing.T) {
	tests := []struct {
		ids  []string
		want string
	}{
		{nil, "std jsonv2 goccy sonic sonic/std jsoniter/compat segmentio easyjson"},
		{[]string{"goccy@v0.10.5", "goccy", "std", "goccy"}, "goccy@v0.10.5 goccy std"},
		{[]string{"std@go1.27.3", " sonic/fastest@latest"}, "std@go1.27.3 sonic/fastest@latest"},
		{[]string{"std+deep"}, "std+deep"},
		{[]string{"goccy+deep", "goccy", "sonic/std@v1.15.4+deep"}, "goccy+deep goccy sonic/std@v1.15.4+deep"},
	}
	for _, test := range tests {
		selected, err := Select(test.ids)
		if err != nil {
			t.Errorf("Select(%q): %v", test.ids, err)
			continue
		}
		var got []string
		for _, c := range selected {
			got = append(got, c.ID().String())
		}
		if !slices.Equal(got, strings.Fields(test.want)) {
			t.Errorf("Select(%q) = %v, want %s", test.ids, got, test.want)
		}
	}
}

func TestParseSaysHowToFixAWrongID(t *testing.T) {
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
		"cbor+deep":          "cannot stand in",
	} {
		_, err := Parse(id)
		if err == nil || !strings.Contains(err.Error(), want) {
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
		if c.Library.Kind != CPP {
			if _, err := fs.Stat(kit.Source(), "codec/"+c.Adapter()); err != nil {
				t.Errorf("%s has no adapter: %v", c.ID(), err)
			}
		}
		module := c.Library.Module
		if module != "" && !strings.Contains(string(goMod), module+" v") {
			t.Errorf("%s: go.mod does not pin %s", c.ID(), module)
		}
	}
}
