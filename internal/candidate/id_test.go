package candidate

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]ID{
		"std":                         Std(),
		"sonic/std@v1.15.5+deep":      {Name: "sonic", Config: "std", Version: "v1.15.5", Deep: true},
		"std@go1.27.3":                {Name: "std", Version: "go1.27.3"},
		"goccy@v2.0.0+incompatible":   {Name: "goccy", Version: "v2.0.0+incompatible"},
		"std@base":                    {Name: "std", AtBase: true},
		"goccy/fast@latest+deep@base": {Name: "goccy", Config: "fast", Version: "latest", Deep: true, AtBase: true},
		"wire.Codec":                  {Name: "wire.Codec"},
	} {
		if got := Parse(text); got != want {
			t.Errorf("%s: got %#v, want %#v", text, got, want)
		}
	}
}

func TestAnyTextSurvivesParsing(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", "/", "@", "+", DeepSuffix, baseSuffix, "\xff"})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), "")
		if got := Parse(text).String(); got != text {
			t.Errorf("%q became %q", text, got)
		}
	})
}
