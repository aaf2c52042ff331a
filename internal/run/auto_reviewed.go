package run

import (
	"context"
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/swap"
	"github.com/marshalbench/marshalbench/internal/target"
)

// With --accept, the configuration auto does not search. A search would add the option that a new field
// needs, and the run would pass. It takes the options that a patch has put into the user's
// code, and until there is such a patch, what was chosen for the reviewed result.

// reviewedSearch returns the options of a candidate that a reviewed result has, or nil if none has it.
// In an audit, the target does not matter.
func (s stages) reviewedSearch(c plannedCandidate, t target.Symbol) (*result.Search, error) {
	id := c.id
	for _, r := range s.Reviewed {
		search := searchIn(r, id, t)
		if search == nil {
			continue
		}
		shared := lists.Filter(s.builder.SharedOptions(), func(o swap.SharedOptions) bool { return o.ID.Name == id.Name })
		asReviewed := &result.Search{Options: search.Options, TagEdits: search.TagEdits, Reviewed: true}
		if len(shared) == 0 {
			return asReviewed, nil
		}
		options, err := optionsInCode(id, shared)
		if err != nil && c.unasked {
			return asReviewed, nil // such a row may not change the exit status
		}
		if err != nil {
			return nil, fmt.Errorf("with --accept, %s has the options of your code, but %w", id, err)
		}
		// The tags are those of the code too, so that one which is changed back fails the run.
		return &result.Search{Options: options, Reviewed: true, Package: shared[0].Dir}, nil
	}
	return nil, nil
}

// optionsInCode returns the options that some shared packages all have, without those that an id names.
func optionsInCode(id candidate.ID, shared []swap.SharedOptions) ([]result.ChosenOption, error) {
	first := shared[0]
	for _, other := range shared {
		switch {
		case other.Custom:
			return nil, fmt.Errorf("those in %s cannot be read; keep its Options a list such as "+
				"JoinOptions(Deterministic(true)) and pass it no others, or review a --codec that calls the package", other.Dir)
		case other.ID != first.ID:
			return nil, fmt.Errorf("%s and %s have different ones; give both the same, or review --libs %s,%s",
				first.Dir, other.Dir, first.ID, other.ID)
		}
	}
	inCode := first.ID.NamedOptions()
	for _, named := range id.NamedOptions() {
		if isOn := slices.Contains(inCode, candidate.Option{Name: named.Name}); isOn == named.Off {
			return nil, fmt.Errorf("%s does not have %s; change its Options, or review again without that option", first.Dir, named)
		}
	}
	return lists.Map(lists.Without(inCode, id.NamedOptions()), func(o candidate.Option) result.ChosenOption {
		return result.ChosenOption{Option: o, InCode: true}
	}), nil
}

func searchIn(r *result.Result, id candidate.ID, t target.Symbol) *result.Search {
	if r.Audit != nil && r.Audit.Candidate(id) != nil {
		return r.Audit.Candidate(id).Search
	}
	w := lists.Find(r.Workloads, func(w result.Workload) bool { return w.Target == t.ID() })
	if w == nil || w.Check(id) == nil {
		return nil
	}
	return w.Check(id).Search
}

// reviewedTags returns the edits that a run on one type takes over from a reviewed audit.
func (s stages) reviewedTags(ctx context.Context, p plan, auto catalog.Candidate, reviewed *result.Search) []swap.TagEdit {
	if p.code == nil || len(reviewed.TagEdits) == 0 {
		return nil
	}
	return reviewedEdits(s.builder.TagEdits(ctx, p.code, auto, swap.Selection{ForMerging: true}), reviewed)
}

// reviewedEdits returns those of the edits that a search had too.
func reviewedEdits(edits []swap.TagEdit, reviewed *result.Search) []swap.TagEdit {
	return lists.Filter(edits, func(e swap.TagEdit) bool {
		return slices.ContainsFunc(reviewed.TagEdits, func(known result.TagEdit) bool {
			return known.Type == e.Type && known.Field == e.Field && known.New == e.New
		})
	})
}
