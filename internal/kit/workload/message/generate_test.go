package message

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/suitetest"
)

func TestDocuments(t *testing.T) {
	want := map[string]struct {
		size float64
		hash string
	}{
		"message/small":  {46, "055d80e9cad2a0ba"},
		"message/medium": {230, "754b9127eb72574d"},
		"message/large":  {693, "4e4e87fb556a5f1a"},
	}
	for _, spec := range Specs() {
		t.Run(spec.Name, func(t *testing.T) {
			suitetest.Size(t, suitetest.Documents(spec, 1), want[spec.Name].size)
			suitetest.Seeded(t, spec, want[spec.Name].hash)
		})
	}
}
