package compose

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// This file words what depends on the libraries that the user's code calls today.

// isOnBaseline reports whether the user's code is on the baseline as far as is known, and so could stay there.
func (w workload) isOnBaseline() bool {
	return !w.callsOtherLibraryMost() && len(w.otherLibraries(w.Baseline)) == 0
}

// callsOtherLibraryMost reports whether the module's most used library is known not to be the baseline.
// A codec as the baseline may well be that library, with the user's settings.
func (w workload) callsOtherLibraryMost() bool {
	isLibrary := slices.ContainsFunc(catalog.Libraries(), func(l catalog.Library) bool { return l.Name == w.Baseline.Name })
	return isLibrary && w.InUse != candidate.ID{} && !w.InUse.HasConfigOf(w.Baseline)
}

// notOnBaseline says what the code calls in the baseline's place.
func (w workload) notOnBaseline() string {
	if w.callsOtherLibraryMost() {
		return "Your code calls " + w.InUse.Title() + " most, but the speed-ups and findings are relative to " + w.Baseline.Title() +
			". To see what a switch would change, use --baseline " + w.InUse.String() + "."
	}
	names := lists.Map(w.otherLibraries(w.Baseline), func(use result.LibraryUse) string { return use.Library.String() })
	return "That is not what your code runs today: its marshalers call " + units.List(lists.Distinct(names), 4) + "."
}

// tryCommand returns the command that switches the module and its marshalers to a candidate.
func (w workload) tryCommand(id candidate.ID) string {
	inUse := []candidate.ID{w.InUse}
	for _, use := range w.MarshalersUse {
		if !use.Stays {
			inUse = append(inUse, use.Library)
		}
	}
	if len(w.MarshalersUse) == 0 {
		inUse = append(inUse, candidate.Std())
	}
	from := lists.Filter(catalog.SourceNames(), func(name string) bool {
		return slices.ContainsFunc(inUse, func(used candidate.ID) bool { return used.Name == name && !used.HasConfigOf(id) })
	})
	command := "marshalbench try " + id.Outer().String()
	if len(from) == 0 || slices.Equal(from, []string{candidate.Std().Name}) {
		return command
	}
	return command + " --from " + strings.Join(from, ",")
}
