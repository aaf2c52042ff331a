package catalog

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/candidate"
)

func mustParse(t *testing.T, id string) Candidate {
	t.Helper()
	c, err := Parse(id)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestOneSetOfOptionsHasOneID(t *testing.T) {
	for typed, want := range map[string]string{
		"jsonv2:Deterministic=true:EscapeForHTML:Deterministic": "jsonv2:EscapeForHTML:Deterministic",
		"sonic/std:CopyString=false@v1.15.4+deep":               "sonic/std:CopyString=false@v1.15.4+deep",
		"sonic/std:CopyString":                                  "sonic/std:CopyString",
		"jsonv2/auto:EscapeForHTML":                             "jsonv2/auto:EscapeForHTML",
	} {
		if got := mustParse(t, typed).ID().String(); got != want {
			t.Errorf("%s: got %s, want %s", typed, got, want)
		}
	}
}

func TestParseSaysHowToFixAWrongOption(t *testing.T) {
	for id, want := range map[string]string{
		"jsonv2:Determinstic":                      "did you mean Deterministic?",
		"jsonv2:deterministic":                     "did you mean Deterministic?",
		"jsonv2:Fast":                              "marshalbench list jsonv2 shows its options",
		"sonic:std":                                "did you mean sonic/std?",
		"jsonv2:Deterministic=1":                   "write Deterministic or Deterministic=false",
		"jsonv2:Deterministic:Deterministic=false": "contradicts",
		"segmentio:ZeroCopy:DontCopyString=false":  "contradicts ZeroCopy",
		"sonic:UseNumber:UseInt64":                 "does not take both",
		"easyjson:Fast":                            "easyjson has no options",
		"std/auto":                                 "auto has nothing to choose",
		"goccy/atuo":                               "did you mean goccy/auto?",
		"jsonv2:":                                  "each option follows a colon",
		"jsonv2::Deterministic":                    "each option follows a colon",
		"goccy@v0.12.0:UnorderedMap":               "before the version",
		"sonic:CopyString/std":                     "after the configuration",
		"goccy+deep:UnorderedMap":                  "it comes last",
		"goccy:UnorderedMap@":                      "after @ comes a version",
	} {
		_, err := Parse(id)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", id, err, want)
		}
	}
}

func TestChosenOptionsOverrideNamedOnesWhichOverrideTheConfiguration(t *testing.T) {
	for _, test := range []struct{ id, chosen, extra, worker string }{
		{"sonic/std", "", "[]", "std"},
		{"sonic/std", "CopyString", "[]", "std"},
		{"sonic/fastest:NoValidateJSONSkip=false", "SortMapKeys", "[SortMapKeys NoValidateJSONSkip=false]",
			"options=SortMapKeys,NoValidateJSONMarshaler"},
		{"jsonv2/auto", "", "[]", "options="},
		{"jsonv2:Deterministic", "Deterministic=false", "[Deterministic=false]", "options="},
		{"jsoniter/auto", "SortMapKeys SortMapKeys=false", "[]", "options=EscapeHTML"},
		{"segmentio/fast:ZeroCopy", "DontCopyNumber=false", "[DontCopyNumber=false ZeroCopy]",
			"options=TrustRawMessage,DontCopyString,DontCopyRawMessage"},
	} {
		c := mustParse(t, test.id)
		for text := range strings.FieldsSeq(test.chosen) {
			c = c.With(candidate.ParseOption(text))
		}
		if c.ID().String() != test.id || fmt.Sprint(c.ExtraOptions()) != test.extra || c.WorkerConfig() != test.worker {
			t.Errorf("%s with %s: got %s, %v, %s; want %s, %s",
				test.id, test.chosen, c.ID(), c.ExtraOptions(), c.WorkerConfig(), test.extra, test.worker)
		}
	}
}

func TestConfigurationsSetOnlyDeclaredOptions(t *testing.T) {
	for _, c := range All() {
		for _, option := range c.Config.Options {
			if !slices.Contains(optionNames(c.Options()), option.Name) {
				t.Errorf("%s sets %s, which is not declared", c.ID(), option)
			}
		}
	}
}

func TestAReasonStaysInItsComment(t *testing.T) {
	c := mustParse(t, "jsoniter:SortMapKeys:EscapeHTML=false").WithReasons(map[string]string{
		"SortMapKeys": "for {\"$ref\":\n1}", "EscapeHTML": "faster\r\u2028",
	})
	rules, err := c.RewriteRules(false)
	if err != nil {
		t.Fatal(err)
	}
	const want = `// $jsonConfig encodes and decodes this package's JSON.
// EscapeHTML is off. faster
var $jsonConfig = $jsoniter.Config{
// Sorts the keys of maps. for {"\x24ref": 1}
SortMapKeys: true,
}.Froze()`
	if got := rules.Helpers["jsonConfig"]; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestOnlyRulesWithoutExtraOptionsHaveAReadyMadeConfiguration(t *testing.T) {
	for _, test := range []struct {
		candidate Candidate
		config    string
		want      bool
	}{
		{mustParse(t, "sonic/std"), "std", true},
		{mustParse(t, "sonic/std:UseNumber"), "std", false},
		{mustParse(t, "sonic/auto"), "", true},
		{mustParse(t, "sonic/auto").Configurable(), "", false},
		{mustParse(t, "sonic").With(candidate.Option{Name: "CopyString"}), "", false},
		{mustParse(t, "jsonv2/auto"), "", false},
		{mustParse(t, "goccy/v2"), "", false},
	} {
		rules, err := test.candidate.RewriteRules(false)
		if err != nil || rules.HasConfig(test.config) != test.want {
			t.Errorf("%s with %v: got %t, %v", test.candidate.ID(), test.candidate.ExtraOptions(), !test.want, err)
		}
	}
}
