package catalog

import (
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/suggest"
)

// A Source describes a library that code can be switched away from.
//
// All sources and [RewriteRules] share one set of names: those of encoding/json, and
// MarshalToString, UnmarshalFromString, ValidString and API. An API is a value that
// has the functions of one configuration as its methods. So a switch from any source
// to any candidate needs no rules of its own.
type Source struct {
	// Library is the name of the [Library].
	Library string
	// Package is the import path.
	Package string
	// Renamed maps the library's name for something to the shared name, where they differ.
	Renamed map[string]string
	// StandardTypes are the types, by their shared names, that give way to those of
	// encoding/json if the new library has none.
	StandardTypes []string
	// OwnTypes are those of StandardTypes that are not aliases. Values of such a type are
	// traced through the code, since it must change in all the places that they reach.
	OwnTypes []string
	// UnportableTypes are the types that only this library can encode and decode, and that no other type can replace.
	UnportableTypes []string
	// HasContextMarshalers is set if the library also calls a MarshalJSON or an UnmarshalJSON that takes a context.
	HasContextMarshalers bool
	// Presets are the ready-made values of API.
	Presets []Preset
	// SpeedSettings are the fields of the library's Config that only trade checks and copies
	// for time, and need not be carried over. Config.Froze returns an API.
	SpeedSettings []string
	// RegisterPrefixes are the prefixes of the functions that change how the whole process uses the library.
	RegisterPrefixes []string
}

// A Preset is a package-level variable that holds one configuration of a library.
type Preset struct {
	Variable string
	// Config is the name of the [Config].
	Config string
	// Enabled are the settings that it sets to true.
	Enabled []string
}

// Sources returns the libraries that code can be switched away from, encoding/json first.
func Sources() []Source {
	return []Source{
		{Library: "std", Package: "encoding/json"},
		goccySource(),
		sonicSource(),
		jsoniterSource(),
		segmentioSource(),
	}
}

// SourceNames returns the names of the sources, which are the values of --from.
func SourceNames() []string {
	return lists.Map(Sources(), func(s Source) string { return s.Library })
}

// IsSource reports whether code can be switched away from the library of a name.
func IsSource(library string) bool { return slices.Contains(SourceNames(), library) }

// CheckSources returns an error unless each name is that of a source.
func CheckSources(names []string) error {
	known := SourceNames()
	for _, name := range names {
		if slices.Contains(known, name) {
			continue
		}
		library, _, _ := strings.Cut(name, "/")
		if slices.Contains(known, library) {
			return fmt.Errorf("%q names a configuration, and a library is switched in all of them%s", name, suggest.Offer(library))
		}
		advice := "it can be switched from " + strings.Join(known, ", ")
		hint := suggest.HintOr(name, known, advice)
		if slices.ContainsFunc(Libraries(), func(l Library) bool { return l.Name == name }) {
			hint = "; " + advice // it is no typo
		}
		return fmt.Errorf("code cannot be switched from %q%s", name, hint)
	}
	return nil
}

// SharedName returns the shared name for one of the library's own.
func (s *Source) SharedName(name string) string {
	if shared, ok := s.Renamed[name]; ok {
		return shared
	}
	return name
}

// PresetNamed returns the preset in the given variable, or nil.
func (s *Source) PresetNamed(variable string) *Preset {
	return lists.Find(s.Presets, func(p Preset) bool { return p.Variable == variable })
}

// Registers reports whether a function, of Package or a package beneath it, registers a codec or an extension.
func (s *Source) Registers(function string) bool {
	return slices.ContainsFunc(s.RegisterPrefixes, func(prefix string) bool { return strings.HasPrefix(function, prefix) })
}

// NearestPreset returns the preset that differs from a Config literal in the fewest
// settings, and whether it differs in none.
func (s *Source) NearestPreset(settings []Setting) (nearest Preset, isEqual bool) {
	differences := func(p Preset) int {
		count := len(p.Enabled)
		for _, setting := range settings {
			switch {
			case setting.isDefault():
			case slices.Contains(p.Enabled, setting.Name):
				count--
			default:
				count++
			}
		}
		return count
	}
	nearest = slices.MinFunc(s.Presets, func(a, b Preset) int { return differences(a) - differences(b) })
	return nearest, differences(nearest) == 0
}

// aliasedTypes returns the types that a drop-in library shares with encoding/json.
func aliasedTypes() []string {
	return []string{"RawMessage", "Number", "Token", "Delim", "Marshaler", "Unmarshaler"}
}

// Missing returns the settings of the preset that a Config literal does not mention.
func (p *Preset) Missing(settings []Setting) []string {
	return lists.Filter(p.Enabled, func(name string) bool {
		return !slices.ContainsFunc(settings, func(s Setting) bool { return s.Name == name })
	})
}
