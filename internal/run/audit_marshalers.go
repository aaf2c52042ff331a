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
		return swap.Selection{From: catalog.SourceNames()}
	}
	names := lists.Filter(catalog.SourceNames(), func(name string) bool {
		return name == a.summary.InUse().Name || name == a.summary.Baseline.Name
	})
	if len(names) == 0 {
		// Calls of json/v2 cannot be rewritten, and no names would stand for all.
		names = []string{candidate.Std().Name}
	}
	return swap.Selection{From: names}
}

// callsToReplace returns the calls inside a type's marshalers that a switch to a candidate would have to change.
func (a *auditor) callsToReplace(t *auditedType, id candidate.ID) []swap.Call {
	replaced := a.replacedLibraries().From
	return lists.Filter(a.module.MarshalerCalls(t.Type), func(call swap.Call) bool {
		isOnCandidate := call.From.HasConfigOf(id)
		return slices.Contains(replaced, call.From.Name) && !isOnCandidate
	})
}

// sitesToReplace returns the sites without those calls in a type's marshalers that no candidate is meant to take over.
func (a *auditor) sitesToReplace(t *auditedType, sites []result.Site) []result.Site {
	replaced := a.replacedLibraries().From
	calls := a.module.MarshalerCalls(t.Type)
	return lists.Filter(sites, func(site result.Site) bool {
		return !slices.ContainsFunc(calls, func(call swap.Call) bool {
			return call.Compare(site) == 0 && !slices.Contains(replaced, call.From.Name)
		})
	})
}

// noteMarshalerLibraries records which libraries a type's marshalers call, and warns of those
// that do the work in the name of another.
func (a *auditor) noteMarshalerLibraries(t *auditedType) {
	t.draft.MarshalersUse = libraryUses(swap.Reach{Reached: a.module.MarshalerCalls(t.Type)}, a.plan.baseline.unswappedSites())
	for _, use := range t.draft.MarshalersUse {
		if use.Library.Name == a.summary.Baseline.Name {
			continue // it runs there as it does in the user's program, in whichever configuration
		}
		rows := lists.Map(t.draft.candidates, func(c checkedCandidate) candidate.ID { return c.id })
		if !slices.Contains(a.replacedLibraries().From, use.Library.Name) {
			rows = lists.Map(rows, candidate.ID.Outer) // the deep forms leave that library too
		}
		t.draft.warn(marshalerLibraryWarnings(t.draft.Name, []result.LibraryUse{use}, rows)...)
	}
}
