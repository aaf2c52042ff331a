// Package catalog lists the candidates as data. Their versions are not here:
// the root go.mod is the one place that pins them.
package catalog

// A Library is a Go module, or a standard package, with its configurations.
type Library struct {
	// Name is the first part of its candidates' ids, and the folder of its
	// adapter under kit/codec.
	Name string
	// Module is empty for a library that only the standard library has.
	Module string
	// Standard is the standard package that runs where the toolchain has it.
	Standard string
	Configs  []Config
}

// A Config is one way to set a library up.
type Config struct {
	// Name is the part of an id after the slash, or empty.
	Name    string
	Summary string
	// Default is set if the configuration runs without --libs.
	Default bool
	// Adapter is the folder under kit/codec, if it is not the library's.
	Adapter string
}

// Libraries returns the catalog. The first configuration of the first library
// is the baseline.
func Libraries() []Library {
	return []Library{
		{Name: "std", Standard: "encoding/json", Configs: []Config{
			{Default: true, Summary: "the baseline"},
			{Name: "noescape", Summary: "no HTML escaping"},
		}},
		{Name: "jsonv2", Module: "github.com/go-json-experiment/json", Standard: "encoding/json/v2", Configs: []Config{
			{Default: true, Summary: "defaults; encoding/json/v2 from Go 1.27 on"},
			{Name: "compat", Summary: "the options that behave as encoding/json"},
		}},
		{Name: "goccy", Module: "github.com/goccy/go-json", Configs: []Config{
			{Default: true, Summary: "defaults"},
			{Name: "fast", Adapter: "goccy/fast", Summary: "no HTML escaping, no UTF-8 normalising, unordered maps"},
		}},
		{Name: "sonic", Module: "github.com/bytedance/sonic", Configs: []Config{
			{Default: true, Summary: "ConfigDefault"},
			{Name: "std", Default: true, Summary: "ConfigStd"},
			{Name: "fastest", Summary: "ConfigFastest"},
		}},
		{Name: "jsoniter", Module: "github.com/json-iterator/go", Configs: []Config{
			{Summary: "ConfigDefault"},
			{Name: "compat", Default: true, Summary: "ConfigCompatibleWithStandardLibrary"},
			{Name: "fastest", Summary: "ConfigFastest"},
		}},
		{Name: "segmentio", Module: "github.com/segmentio/encoding", Configs: []Config{
			{Default: true, Summary: "defaults"},
			{Name: "fast", Summary: "no HTML escaping, unsorted maps, trusted raw messages"},
		}},
	}
}
