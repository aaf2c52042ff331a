package audit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

// RankLibraries returns the uses with the most used library first, and within a library the
// most used configuration. It leaves out the libraries that cannot decode and encode every type.
//
// The calls outside marshalers decide, since a baseline stands for the outermost call. Those
// inside only break a tie, as in a package that has nothing but types. After that, encoding/json wins.
func RankLibraries(uses []result.LibraryCalls) []result.LibraryCalls {
	uses = lists.Filter(uses, func(u result.LibraryCalls) bool {
		return u.ID.Name == "jsonv2" || catalog.IsSource(u.ID.Name)
	})
	totals := map[string]result.LibraryCalls{}
	for _, u := range uses {
		total := totals[u.ID.Name]
		totals[u.ID.Name] = result.LibraryCalls{
			ID:           candidate.ID{Name: u.ID.Name},
			Calls:        total.Calls + u.Calls,
			InMarshalers: total.InMarshalers + u.InMarshalers,
		}
	}
	slices.SortFunc(uses, func(a, b result.LibraryCalls) int {
		return cmp.Or(mostUsedFirst(totals[a.ID.Name], totals[b.ID.Name]), mostUsedFirst(a, b))
	})
	return uses
}

func mostUsedFirst(a, b result.LibraryCalls) int {
	orderInATie := func(id candidate.ID) string {
		if id == candidate.Std() {
			return ""
		}
		return id.String()
	}
	return cmp.Or(
		cmp.Compare(b.Calls, a.Calls),
		cmp.Compare(b.InMarshalers, a.InMarshalers),
		strings.Compare(orderInATie(a.ID), orderInATie(b.ID)),
	)
}

// A BaselineRequest is what the command line says about the baseline.
type BaselineRequest struct {
	// Named is the baseline after --baseline, or else that of the reviewed results. It is zero without either.
	Named candidate.ID
	// InUseAtReview is what the code used most when it was reviewed. It is zero unless Named is the review's baseline.
	InUseAtReview candidate.ID
	// MigratedSinceReview is set if a patch has added a package for json/v2 since then, or its options have changed.
	MigratedSinceReview bool
	// Candidates are the libraries and the codecs to compare.
	Candidates []candidate.ID
}

// Choose returns the baseline for code that uses one library most.
func (r BaselineRequest) Choose(inUse candidate.ID) (candidate.ID, result.BaselineReason) {
	var none candidate.ID
	switch {
	case r.InUseAtReview != none:
		// The review compared with the code as it was. Only a rewrite brings back what its marshalers called then.
		hasLeft := r.Named.Name == r.InUseAtReview.Name && (inUse.Name != r.InUseAtReview.Name || r.MigratedSinceReview)
		baseline := r.Named
		baseline.Deep = baseline.Deep || hasLeft
		return baseline, result.Reviewed
	case r.Named != none:
		return r.Named, result.Named
	case inUse != candidate.Std() && len(r.Candidates) == 1 && standsFor(r.Candidates[0], inUse):
		baseline := candidate.Std()
		baseline.Deep = true
		return baseline, result.OnlyCandidateInUse
	}
	return inUse, result.MostUsed
}

// standsFor reports whether a candidate is the configuration in use, or the auto whose patch gives code such options.
func standsFor(id, inUse candidate.ID) bool {
	return id == inUse || id.IsAuto() && id.Name == inUse.Name && inUse.Options != ""
}
