package swap

import (
	"os"
	"path/filepath"
	"testing"
)

func TestReadSharedOptions(t *testing.T) {
	const start = "// Package jsoncodec " + sharedPurpose + "\npackage jsoncodec\nimport json \"encoding/json/v2\"\n"
	const sorted = "var Options = json.JoinOptions(json.Deterministic(true))\n"
	for _, test := range []struct {
		name, code, id string
		isCustom       bool
	}{
		{"none", "var Options = json.JoinOptions()", "jsonv2", false},
		{
			"in any order", "var Options = json.JoinOptions(json.FormatNilMapAsNull(true), json.Deterministic(true))",
			"jsonv2:Deterministic:FormatNilMapAsNull", false,
		},
		{"the later wins", "var Options = json.JoinOptions(json.Deterministic(true), json.Deterministic(false))", "jsonv2", false},
		{"passed on", sorted + "func Marshal(v any) { json.Marshal(v, Options) }", "jsonv2:Deterministic", false},
		{"a variable", "var Options = json.JoinOptions(json.Deterministic(sorts))", "jsonv2", true},
		{"marshalers", "var Options = json.JoinOptions(json.Deterministic(true), json.WithMarshalers(m))", "jsonv2:Deterministic", true},
		{"renamed", "var Settings = json.JoinOptions()", "jsonv2", true},
		{"assigned", sorted + "func init() { Options = nil }", "jsonv2:Deterministic", true},
		{"not passed on", sorted + "func Marshal(v any) { json.Marshal(v) }", "jsonv2:Deterministic", true},
		{
			"a stream", sorted + "func NewDecoder() { text.NewDecoder(r, Options, text.AllowDuplicateNames(true), text.AllowInvalidUTF8(true)) }",
			"jsonv2:Deterministic", false,
		},
		{"a stricter stream", sorted + "func NewDecoder() { text.NewDecoder(r, Options) }", "jsonv2:Deterministic", true},
		{"a stream with others", sorted + "func NewEncoder() { _ = Options; _ = Encoder{options: more} }", "jsonv2:Deterministic", true},
		{"with Number", "var Options = withNumber(json.JoinOptions(json.Deterministic(true)))", "jsonv2:Deterministic:WithNumber", false},
		{"passed on with more", sorted + "func Marshal(v any) { json.Marshal(v, Options, more) }", "jsonv2:Deterministic", true},
	} {
		t.Run(test.name, func(t *testing.T) {
			module := t.TempDir()
			dir := filepath.Join(module, "internal", "jsoncodec")
			if err := os.MkdirAll(dir, 0o700); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(filepath.Join(dir, "jsoncodec.go"), []byte(start+test.code), 0o600); err != nil {
				t.Fatal(err)
			}
			got := ReadSharedOptions(module)
			if len(got) != 1 || got[0].ID.String() != test.id || got[0].Custom != test.isCustom {
				t.Errorf("got %+v, want %s with Custom %t", got, test.id, test.isCustom)
			}
		})
	}
}
