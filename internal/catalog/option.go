package catalog

import (
	"maps"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/lists"
)

// An Option is a setting of a library that is either on or off.
type Option struct {
	// Name is the library's own name for it.
	Name string
	// Summary says what it does when it is on.
	Summary string
	// Decodes and Encodes say what it affects.
	Decodes, Encodes bool
	// Default is its value in the library's defaults.
	Default bool
	// Compatible is the value with which the library behaves most like encoding/json.
	Compatible bool
	// Searchable is set if auto and the search for fixes may change it. It is not set
	// for an option that asks for other behaviour, such as UseNumber, or for an alias.
	Searchable bool
	// ChangesErrors is set if it changes the types of the library's errors.
	ChangesErrors bool
	// GoesWith names an option without which this one brings a difference of its own.
	GoesWith string
	// AliasFor lists the options that it stands for, if it is only another name for them.
	AliasFor []string

	// excludes names an option that the library refuses together with this one.
	excludes string
	// declaredIn is the key in [RewriteRules.Imports] of its package, if the library has several.
	declaredIn string
	// pointsIntoInput is set if decoded values then share the memory of the input.
	pointsIntoInput bool
	// addsBehavior and removesBehavior name an entry of [RewriteRules.Behavior] that it adds or removes when it is on.
	addsBehavior, removesBehavior string
}

// value returns the option, turned on or off.
func (o Option) value(on bool) candidate.Option { return candidate.Option{Name: o.Name, Off: !on} }

// sentence returns the summary as a sentence.
func (o Option) sentence() string { return strings.ToUpper(o.Summary[:1]) + o.Summary[1:] + "." }

func (o Option) isAlias() bool { return len(o.AliasFor) > 0 }

// standsFor reports whether setting the option sets the one of a name.
func (o Option) standsFor(name string) bool {
	return o.Name == name || slices.Contains(o.AliasFor, name)
}

// turnedOn returns the options of the given names, turned on.
func turnedOn(names ...string) []candidate.Option {
	return lists.Map(names, func(name string) candidate.Option { return candidate.Option{Name: name} })
}

// turnedOff returns the options of the given names, turned off.
func turnedOff(names ...string) []candidate.Option {
	return lists.Map(turnedOn(names...), candidate.Option.Opposite)
}

func optionNames(options []Option) []string {
	return lists.Map(options, func(o Option) string { return o.Name })
}

// Options returns the options that the candidate has, in the order of their declaration.
func (c Candidate) Options() []Option {
	if c.Config.ownOptions != nil {
		return c.Config.ownOptions
	}
	return c.Library.Options
}

// Option returns the declaration of an option, or one with only the name if the candidate has none.
func (c Candidate) Option(name string) Option {
	found := lists.Find(c.Options(), func(o Option) bool { return o.Name == name })
	if found == nil {
		return Option{Name: name}
	}
	return *found
}

// Value returns an option as the candidate has it. A chosen value overrides one that
// the id names, which overrides the configuration's.
func (c Candidate) Value(name string) candidate.Option {
	option := c.Option(name)
	return option.value(c.isOnAfter(option, slices.Concat(c.Config.Options, c.named, c.chosen)))
}

// isOnAfter returns an option's value once some settings are applied to the library's defaults, in order.
func (c Candidate) isOnAfter(option Option, settings []candidate.Option) bool {
	if option.isAlias() {
		return !slices.ContainsFunc(option.AliasFor, func(name string) bool { return !c.isOnAfter(c.Option(name), settings) })
	}
	on := option.Default
	for _, setting := range settings {
		if c.Option(setting.Name).standsFor(option.Name) {
			on = !setting.Off
		}
	}
	return on
}

// IsNamed reports whether the id names an option, itself or by an alias. A search leaves such an option as it is.
func (c Candidate) IsNamed(name string) bool {
	return slices.ContainsFunc(c.named, func(named candidate.Option) bool { return c.Option(named.Name).standsFor(name) })
}

// With returns the candidate with more chosen options, of which the later ones win. Its id stays the same.
func (c Candidate) With(options ...candidate.Option) Candidate {
	c.chosen = slices.Concat(c.chosen, options)
	return c
}

// AsTyped returns the candidate that its id stands for, without any chosen options.
func (c Candidate) AsTyped() Candidate {
	c.chosen = nil
	return c
}

// ExtraOptions returns the options that the id names, and the chosen ones that differ
// from what the id alone would give, in the order of their declaration.
func (c Candidate) ExtraOptions() []candidate.Option {
	if len(c.named) == 0 && len(c.chosen) == 0 {
		return nil
	}
	asTyped := c.AsTyped()
	var extra []candidate.Option
	for _, option := range c.Options() {
		value := c.Value(option.Name)
		named := lists.Find(c.named, func(o candidate.Option) bool { return o.Name == option.Name })
		switch {
		case option.isAlias() && named != nil:
			extra = append(extra, *named)
		case option.isAlias():
		case named != nil || value != asTyped.Value(option.Name):
			extra = append(extra, value)
		}
	}
	return extra
}

// enabledOptions returns the options that are on, without aliases.
func (c Candidate) enabledOptions() []Option {
	return lists.Filter(c.Options(), func(o Option) bool { return !o.isAlias() && !c.Value(o.Name).Off })
}

// IsReadyMade reports whether the candidate is one of its library's Configs, as that comes. It is
// not if its id names options or leaves them to a search, or if a search has given it some.
func (c Candidate) IsReadyMade() bool {
	return c.Config.Name != candidate.Auto && !c.configurable && len(c.ExtraOptions()) == 0
}

// WorkerConfig returns what tells a worker to serve the candidate: the name of its
// configuration if it has no more than that, and otherwise the list of all options that are on.
func (c Candidate) WorkerConfig() string {
	if c.IsReadyMade() {
		return c.Config.Name
	}
	return codec.ConfigWith(optionNames(c.enabledOptions()))
}

// SeeksFewestOptions reports whether auto looks for the fewest options that keep
// encoding/json's behaviour. If not, it looks for the fastest set that does.
func (c Candidate) SeeksFewestOptions() bool { return c.hasV2API() }

// hasV2API reports whether the candidate has the functions and options of json/v2.
func (c Candidate) hasV2API() bool { return c.Library.Name == "jsonv2" || c.Config.ownOptions != nil }

// WithReasons returns the candidate with a reason for some of its options, by name. The
// rewrite writes it in a comment above the option, after the option's summary.
func (c Candidate) WithReasons(reasons map[string]string) Candidate {
	c.reasons = maps.Clone(reasons)
	return c
}

// Configurable returns the candidate with rewrite rules that take the options from the
// worker's environment, so that one deep worker serves any set of them. Code that is
// rewritten by such rules compiles only as part of a worker.
func (c Candidate) Configurable() Candidate {
	c.configurable = true
	return c
}

// IsConfigurable reports whether the candidate comes from [Candidate.Configurable].
func (c Candidate) IsConfigurable() bool { return c.configurable }
