package decide

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/result"
)

// An AutoRule says which findings the configuration auto must not have, as far as options can remove them.
type AutoRule struct {
	// CheckedErrors adds the errors that the user's code checks for.
	CheckedErrors bool
}

// Counts reports whether a finding is one of those: any on a sample, and on a probe a crash or a
// silent change of data. A library may refuse more than the baseline, or accept more, or spell
// the same JSON differently. But it may not refuse a field whatever its value.
func (r AutoRule) Counts(f result.Finding) bool {
	switch {
	case f.Source == result.FromSample:
		return true
	case f.Details.AfterError:
		return false // the baseline has refused this input
	case f.Harm().IsSevere():
		return true
	case f.Kind == result.Rejects:
		// An audit checks the interface error as a type if the code encodes one. For that type, an error is the ordinary value.
		isErrorAtTopLevel := f.Details.Probe == family.InterfaceError.Plain() && f.Path == ""
		return isPlainInput(f.Details.Probe) || isErrorAtTopLevel
	}
	// What a failed call leaves in the value is no data that the baseline has accepted.
	isOfValue := f.Cause == cause.StopsAtTypeError || f.Cause == cause.OtherValueAfterError
	return r.CheckedErrors && f.Kind == result.Error && !isOfValue && len(f.ReliedOn) > 0
}

// isPlainInput reports whether there is nothing to an input but that a field has a value, or has none.
func isPlainInput(f family.Family) bool {
	return f.Variant == "" && slices.Contains([]family.Code{
		family.OrdinaryValue, family.OrdinaryValues, family.ZeroValue, family.ZeroField, family.PointerToZero,
		family.NewValue, family.SameDocument, family.EmptyObject, family.MissingKey, family.InterfaceImplementation,
	}, f.Code)
}
