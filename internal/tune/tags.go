package tune

import (
	"cmp"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/pointer"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

// TagEditsFor returns the sets of kinds whose edits may remove a finding, in the order in which to try
// them: each kind alone, and then all together. Each set takes a build, so unlikely ones are left out.
func TagEditsFor(f result.Finding, edits []result.TagEdit) [][]result.TagEditKind {
	isAboutKey := f.Cause == cause.KeyAdded || f.Cause == cause.KeyOmitted
	steps := pointer.Steps(f.Path)
	suiting := lists.Filter(edits, func(e result.TagEdit) bool {
		switch {
		case f.Cause == cause.Refuses:
			return !changesOmitEmpty(e.Kind)
		case changesOmitEmpty(e.Kind) && !isAboutKey:
			return false
		}
		return len(steps) > 0 && keyOf(e) == steps[len(steps)-1]
	})
	// A refusal is of a whole struct, so only the error may say which field it is for.
	named := lists.Filter(suiting, func(e result.TagEdit) bool { return strings.Contains(f.Got, "field "+fieldName(e)+" ") })
	all := kindsOf(suiting)
	alone := all
	if len(named) > 0 {
		alone = kindsOf(named)
	}
	sets := lists.Map(alone, func(kind result.TagEditKind) []result.TagEditKind { return []result.TagEditKind{kind} })
	if len(all) > 1 {
		sets = append(sets, all)
	}
	return sets
}

func kindsOf(edits []result.TagEdit) []result.TagEditKind {
	kinds := lists.Map(edits, func(e result.TagEdit) result.TagEditKind { return e.Kind })
	return slices.Compact(slices.Sorted(slices.Values(kinds)))
}

func changesOmitEmpty(kind result.TagEditKind) bool {
	return slices.Contains([]result.TagEditKind{
		result.OmitEmptyToOmitZero, result.OmitZeroAdded, result.OmitEmptyRemoved, result.OmitEmptyAdded,
	}, kind)
}

// keyOf returns the key that the edited field has in JSON.
func keyOf(e result.TagEdit) string {
	name, _, _ := strings.Cut(e.New, ",")
	return cmp.Or(name, fieldName(e))
}

// fieldName returns the field's name without those of the anonymous structs around it.
func fieldName(e result.TagEdit) string { return e.Field[strings.LastIndex(e.Field, ".")+1:] }
