package catalog

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
)

// An OutputChange is a way in which ordinary data is written differently after a switch.
type OutputChange int

// The changes that the settings of two configurations show.
const (
	StartsEscapingHTML OutputChange = iota
	StopsEscapingHTML
	StartsRoundingFloats
	StopsRoundingFloats
	StopsSortingKeys
)

// roundFloats is jsoniter's setting that writes only 6 digits after the point.
const roundFloats = "MarshalFloatWith6Digits"

// OutputChanges returns what changes when calls come from a source in one of its named configurations.
func (r RewriteRules) OutputChanges(from *Source, config string) []OutputChange {
	before := standardBehavior()
	if preset := lists.Find(from.Presets, func(p Preset) bool { return p.Config == config }); preset != nil {
		before = preset.Enabled
	}
	after := r.Behavior
	var changes []OutputChange
	add := func(change OutputChange, setting string, with, without []string) {
		if slices.Contains(with, setting) && !slices.Contains(without, setting) {
			changes = append(changes, change)
		}
	}
	add(StartsEscapingHTML, escapeHTML, after, before)
	add(StopsEscapingHTML, escapeHTML, before, after)
	add(StartsRoundingFloats, roundFloats, after, before)
	add(StopsRoundingFloats, roundFloats, before, after)
	add(StopsSortingKeys, sortMapKeys, before, after)
	return changes
}

// AutoWithout returns the id of the rules' candidate in the configuration auto, with the options named
// that prevent some changes. canPrevent is false if one has no such option, or the id names it already.
func (r RewriteRules) AutoWithout(changes []OutputChange) (id candidate.ID, canPrevent bool) {
	c := r.candidate
	settings := map[OutputChange]string{
		StartsEscapingHTML: escapeHTML, StopsEscapingHTML: escapeHTML,
		StartsRoundingFloats: roundFloats, StopsRoundingFloats: roundFloats,
		StopsSortingKeys: sortMapKeys,
	}
	named := c.ID().NamedOptions()
	for _, change := range changes {
		option := lists.Find(c.Options(), func(o Option) bool {
			return o.addsBehavior == settings[change] || o.removesBehavior == settings[change]
		})
		if option == nil || c.IsNamed(option.Name) {
			return c.ID().Outer(), false
		}
		named = append(named, c.Value(option.Name).Opposite())
	}
	return c.ID().Outer().WithOptions(named), true
}

// IsAuto reports whether a search has chosen the options.
func (r RewriteRules) IsAuto() bool { return r.candidate.ID().IsAuto() }
