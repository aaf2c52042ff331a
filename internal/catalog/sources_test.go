package catalog

import (
	"fmt"
	"strings"
	"testing"
)

func TestCheckSourcesSaysHowToFixAWrongName(t *testing.T) {
	if err := CheckSources(SourceNames()); err != nil {
		t.Error(err)
	}
	for name, want := range map[string]string{
		"jsonitter":       "did you mean jsoniter?",
		"jsoniter/compat": "names a configuration",
		"easyjson":        "std, goccy, sonic, jsoniter, segmentio",
	} {
		err := CheckSources([]string{"std", name})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", name, err, want)
		}
	}
}

// settings turns "A=true B=false" into settings.
func settings(text string) []Setting {
	var all []Setting
	for field := range strings.FieldsSeq(text) {
		name, value, _ := strings.Cut(field, "=")
		all = append(all, Setting{Name: name, Value: value})
	}
	return all
}

func TestNearestPreset(t *testing.T) {
	jsoniter := jsoniterSource()
	for _, test := range []struct {
		settings, config string
		isEqual          bool
	}{
		{"EscapeHTML=true UseNumber=false", "", true},
		{"EscapeHTML=true SortMapKeys=true ValidateJsonRawMessage=true", "compat", true},
		{"EscapeHTML=true SortMapKeys=true ValidateJsonRawMessage=true UseNumber=true", "compat", false},
		{"", "", false},
	} {
		preset, isEqual := jsoniter.NearestPreset(settings(test.settings))
		if preset.Config != test.config || isEqual != test.isEqual {
			t.Errorf("%s: got %q, %t; want %q, %t", test.settings, preset.Config, isEqual, test.config, test.isEqual)
		}
	}
}

func TestASettingHoldsOrIsCarriedOverOrIsLost(t *testing.T) {
	for _, test := range []struct {
		from                       Source
		to, settings, needed, lost string
	}{
		{jsoniterSource(), "std", "EscapeHTML=true UseNumber=true SortMapKeys=false", "[UseNumber: true]", "[]"},
		{jsoniterSource(), "std", "EscapeHTML=false CaseSensitive=true", "[EscapeHTML: false]", "[CaseSensitive: true]"},
		{jsoniterSource(), "goccy/fast", "EscapeHTML=true SortMapKeys=true", "[EscapeHTML: true]", "[SortMapKeys: true]"},
		{jsoniterSource(), "sonic", "CaseSensitive=true IndentionStep=2", "[CaseSensitive: true]", "[IndentionStep: 2]"},
		{jsoniterSource(), "jsoniter/compat", "SortMapKeys=false EscapeHTML=true", "[SortMapKeys: false]", "[]"},
		{jsoniterSource(), "jsonv2", "CaseSensitive=false", "[]", "[CaseSensitive: false]"},
		{sonicSource(), "jsonv2", "CopyString=true UseNumber=true", "[]", "[UseNumber: true]"},
		{sonicSource(), "std", "FromALaterVersion=true", "[]", "[FromALaterVersion: true]"},
	} {
		to, err := Parse(test.to)
		if err != nil {
			t.Fatal(err)
		}
		rules, err := to.RewriteRules(false)
		if err != nil {
			t.Fatal(err)
		}
		needed, lost := rules.CarryOver(&test.from, settings(test.settings))
		if fmt.Sprint(needed) != test.needed || fmt.Sprint(lost) != test.lost {
			t.Errorf("%s to %s: %v are needed and %v lost, want %s and %s", test.settings, test.to, needed, lost, test.needed, test.lost)
		}
	}
}
