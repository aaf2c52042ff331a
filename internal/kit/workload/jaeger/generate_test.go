package jaeger

import (
	"bytes"
	"encoding/json"
	"testing"
	"unicode/utf8"

	"github.com/marshalbench/marshalbench/internal/suitetest"
)

func TestDocuments(t *testing.T) {
	want := map[string]struct {
		size float64
		hash string
	}{
		"jaeger/default": {1400, "b76616de21b23f12"},
		"jaeger/unicode": {1400, "ca002647f2f6b78e"},
		"jaeger/tagmap":  {1100, "f45f4e7a0e45177a"},
	}
	for _, spec := range Specs() {
		t.Run(spec.Name, func(t *testing.T) {
			suitetest.Size(t, suitetest.Documents(spec, 1), want[spec.Name].size)
			suitetest.Seeded(t, spec, want[spec.Name].hash)
		})
	}
}

func TestUnicodeHasCharactersOfEveryWidth(t *testing.T) {
	widths := map[int]bool{}
	for _, r := range string(suitetest.Documents(Specs()[1], 1)[0]) {
		widths[utf8.RuneLen(r)] = true
	}
	if len(widths) != utf8.UTFMax {
		t.Errorf("widths are %v", widths)
	}
}

func TestSpanKeepsAllOfItsDocuments(t *testing.T) {
	for _, spec := range Specs() {
		document := suitetest.Documents(spec, 1)[0]
		again, err := json.Marshal(suitetest.Value[Span](t, document))
		if err != nil || !bytes.Equal(again, document) {
			t.Errorf("%s came back as %s, %v", document, again, err)
		}
	}
}
