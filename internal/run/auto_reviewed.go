package run

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/swap"
	"github.com/marshalbench/marshalbench/internal/target"
)

// With --accept, the configuration auto keeps what was chosen for the reviewed result. The user's
// code has those options. A new search would add the one that a new field needs, and the run would pass.

// reviewedSearch returns what the first reviewed result that has a candidate chose for it, or nil.
// In an audit, the target does not matter.
func (s stages) reviewedSearch(id candidate.ID, t target.Symbol) *result.Search {
	for _, r := range s.Reviewed {
		search := searchIn(r, id, t)
		if search != nil {
			return &result.Search{Options: search.Options, TagEdits: search.TagEdits, Reviewed: true}
		}
	}
	return nil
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

// reviewedEdits returns those of the edits that a search had too.
func reviewedEdits(edits []swap.TagEdit, reviewed *result.Search) []swap.TagEdit {
	return lists.Filter(edits, func(e swap.TagEdit) bool {
		return slices.ContainsFunc(reviewed.TagEdits, func(known result.TagEdit) bool {
			return known.Type == e.Type && known.Field == e.Field && known.New == e.New
		})
	})
}
