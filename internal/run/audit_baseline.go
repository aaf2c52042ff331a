package run

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/audit"
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/swap"
	"github.com/marshalbench/marshalbench/internal/target"
)

// chooseBaseline finds out which libraries the code uses, and plans what is compared with what.
func (a *auditor) chooseBaseline(ctx context.Context) error {
	a.summary.Libraries = audit.RankLibraries(a.module.CountCalls())
	a.summary.Registrations = a.module.Registrations()

	request := audit.BaselineRequest{
		InUseAtReview: a.options.InUseAtReview,
		Candidates:    lists.Map(a.options.Candidates, catalog.Candidate.ID),
	}
	for _, codec := range a.codecs {
		request.Candidates = append(request.Candidates, candidate.ID{Name: codec.Name})
	}
	if a.options.Baseline != nil {
		request.Named = a.options.Baseline.ID()
	}
	id, reason := request.Choose(a.summary.InUse())
	if a.BaselineCodec != nil {
		id = candidate.Std() // planFor puts the codec in its place
	}
	baseline, err := catalog.Parse(id.String())
	if err != nil {
		return fmt.Errorf("the baseline: %w; name another with --baseline", err)
	}
	// Candidates go deep wherever that matters, so a deep baseline's outer form would be the baseline again.
	candidates := lists.Filter(a.options.Candidates, func(c catalog.Candidate) bool {
		return !id.Deep || c.ID() != id.Outer()
	})
	// One plan serves all types, so it is made for no target in particular.
	a.plan = a.planFor(Workload{Baseline: baseline, Candidates: candidates}, target.Symbol{})
	a.plan.candidates = a.withCurrentVersions(a.plan)
	a.summary.Baseline = a.plan.baseline.id
	a.summary.BaselineReason = reason
	a.plan.baseline, err = a.rewriteBaseline(ctx, a.code, a.plan.baseline)
	return err
}

// replacedLibraries selects the calls inside marshalers that a candidate takes over. They are those that
// try would rewrite: of the library that the code uses most, and of the baseline's. A deep baseline has
// taken over the calls of every library, so its candidates do too.
func (a *auditor) replacedLibraries() swap.Selection {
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
		isOnCandidate := call.From == candidate.ID{Name: id.Name, Config: id.Config}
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
	var stayed []result.Site
	if change := a.plan.baseline.recipe.Switch; change != nil {
		stayed = change.Stayed
	}
	t.draft.MarshalersUse = libraryUses(swap.Reach{Reached: a.module.MarshalerCalls(t.Type)}, stayed)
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

// screen sorts out the recorded documents that a type can be checked on. all starts with the baseline.
func (a *auditor) screen(
	ctx context.Context, checks *check.Module, all []builtCandidate, recorded check.Recorded,
) (check.Screened, error) {
	recorded.OtherWriters = a.mayHaveOtherWriters()
	screened, err := checks.Screen(ctx, all[0].forCheck(), recorded)
	inUse := lists.Find(all[1:], func(c builtCandidate) bool { return c.id.Outer() == a.summary.InUse() && c.binary != nil })
	if err != nil || screened.Lossy == 0 || inUse == nil {
		return screened, err
	}
	// The library in use has written the documents. That the baseline writes one differently is what the check is to find.
	others := lists.Filter(recorded.Encoded, func(data []byte) bool {
		return !slices.ContainsFunc(screened.Encoded, func(d sample.Document) bool { return bytes.Equal(d.Data, data) })
	})
	again, err := checks.Screen(ctx, inUse.forCheck(), check.Recorded{Encoded: others, OtherWriters: true})
	if err == nil {
		screened.Encoded = append(screened.Encoded, again.Encoded...)
		screened.Lossy -= len(again.Encoded)
	}
	return screened, ctx.Err()
}

// mayHaveOtherWriters reports whether a recorded document may differ in its bytes from
// what the baseline writes for the same value, because another library wrote it.
func (a *auditor) mayHaveOtherWriters() bool {
	isOther := func(use result.LibraryCalls) bool { return use.ID != candidate.Std() }
	return a.summary.Baseline != candidate.Std() || slices.ContainsFunc(a.summary.Libraries, isOther)
}
