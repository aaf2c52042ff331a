package run

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/swap"
)

// replacedLibraries selects the calls inside marshalers that a candidate takes over. They are those that
// try would rewrite: of the library that the code uses most, and of the baseline's. A deep baseline has
// taken over the calls of every library, so its candidates do too.
func (a *auditor) replacedLibraries() swap.Selection {
	if a.selection != nil {
		return *a.selection
	}
	if a.summary.Baseline.Deep {
		return swap.Selection{From: append(catalog.SourceNames(), swap.SharedSource)}
	}
	names := lists.Filter(catalog.SourceNames(), func(name string) bool {
		return name == a.summary.InUse().Name || name == a.summary.Baseline.Name
	})
	isReplaced := func(shared swap.SharedOptions) bool {
		return shared.ID.Name == a.summary.InUse().Name || shared.ID.Name == a.summary.Baseline.Name
	}
	if slices.ContainsFunc(a.sharedOptions, isReplaced) {
		names = append(names, swap.SharedSource)
	}
	if len(names) == 0 {
		// Direct calls of json/v2 cannot be rewritten, and no names would stand for all.
		names = []string{candidate.Std().Name}
	}
	return swap.Selection{From: names}
}

// callsToReplace returns the calls inside a type's marshalers that a switch to a candidate would have to change.
func (a *auditor) callsToReplace(t *auditedType, c plannedCandidate) []swap.Call {
	replaced := a.replacedLibraries().From
	return lists.Filter(a.module.MarshalerCalls(t.Type), func(call swap.Call) bool {
		isOnCandidate := call.From.HasConfigOf(c.configuration())
		return slices.Contains(replaced, call.Source) && !isOnCandidate
	})
}

// configuration returns the id by which code that is on the candidate is known. For auto, it names the options.
func (c plannedCandidate) configuration() candidate.ID {
	if !c.id.IsAuto() {
		return c.id
	}
	return candidate.ID{Name: c.id.Name}.WithOptions(c.recipe.Candidate.ExtraOptions())
}

// sitesToReplace returns the sites without those calls in a type's marshalers that no candidate is meant to take over.
func (a *auditor) sitesToReplace(t *auditedType, sites []result.Site) []result.Site {
	replaced := a.replacedLibraries().From
	calls := a.module.MarshalerCalls(t.Type)
	return lists.Filter(sites, func(site result.Site) bool {
		return !slices.ContainsFunc(calls, func(call swap.Call) bool {
			return call.Compare(site) == 0 && !slices.Contains(replaced, call.Source)
		})
	})
}

// noteMarshalerLibraries records which libraries a type's marshalers call, and warns of those
// that do the work in the name of another.
func (a *auditor) noteMarshalerLibraries(t *auditedType) {
	calls := a.module.MarshalerCalls(t.Type)
	replaced := a.replacedLibraries().From
	t.draft.MarshalersUse = libraryUses(swap.Reach{Reached: calls}, a.plan.baseline.unswappedSites())
	for _, use := range t.draft.MarshalersUse {
		if use.Library.Name == a.summary.Baseline.Name {
			continue // it runs there as it does in the user's program, in whichever configuration
		}
		rows := lists.Map(t.draft.candidates, func(c checkedCandidate) candidate.ID { return c.id })
		for _, c := range a.plan.candidates {
			if c.id.IsAuto() && use.IsOf(c.configuration()) {
				rows = lists.Without(rows, []candidate.ID{c.id, c.deepForm().id}) // there it runs in its own name
			}
		}
		isLeft := func(call swap.Call) bool { return call.From == use.Library && !slices.Contains(replaced, call.Source) }
		if use.Stays || slices.ContainsFunc(calls, isLeft) {
			rows = lists.Map(rows, candidate.ID.Outer) // the deep forms leave that library too
		}
		t.draft.warn(marshalerLibraryWarnings(t.draft.Name, []result.LibraryUse{use}, rows)...)
	}
}
