package run

import (
	"github.com/marshalbench/marshalbench/internal/discover"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/result"
)

// adaptFindings adds to a type's findings what only the audit knows.
func (t *auditedType) adaptFindings() {
	for i := range t.draft.Checks {
		c := &t.draft.Checks[i]
		c.Search = nil // it is the same for all types, so the summary has it
		c.Reason = discover.OriginalNames(c.Reason)
		for f := range c.AllFindings() {
			restoreTypeNames(f)
			t.markIfOrdinary(f)
		}
	}
}

// markIfOrdinary takes a finding for an ordinary one if it needs a filled value, and the tests decode into such.
func (t *auditedType) markIfOrdinary(f *result.Finding) {
	if t.usage != nil && t.usage.IntoFilled && isOrdinaryButForFilled(f.Details.Probe) {
		f.Exotic = false
	}
}

// isOrdinaryButForFilled reports whether a probe is exotic only because it decodes into a filled value.
func isOrdinaryButForFilled(probe family.Family) bool {
	return probe.Variant == family.IntoFilled && probe.Code.Plain().IsOrdinary()
}

// restoreTypeNames gives a finding the user's own names for types. A worker has a type that a
// function declares as a copy with another name, and an embedded field is named after its type.
func restoreTypeNames(f *result.Finding) {
	for _, text := range []*string{&f.Input, &f.Path, &f.Want, &f.Got} {
		*text = discover.OriginalNames(*text)
	}
	for _, paths := range [][]string{f.Paths, f.UnlistedPaths} {
		for i, path := range paths {
			paths[i] = discover.OriginalNames(path)
		}
	}
}
