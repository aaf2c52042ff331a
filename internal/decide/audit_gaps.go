package decide

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

// acceptGaps marks what was not compared in a reviewed audit either.
func acceptGaps(a, earlier *result.Audit) {
	for i, broken := range a.BrokenPackages {
		isSame := func(known result.BrokenPackage) bool { return known.Path == broken.Path }
		a.BrokenPackages[i].Accepted = slices.ContainsFunc(earlier.BrokenPackages, isSame) || broken.Accepted
	}

	known := map[string]result.AuditType{}
	for _, t := range earlier.Types {
		known[t.Name] = t
	}
	isUnchanged := map[string]bool{}
	for i, t := range a.Types {
		same := known[t.Name]
		isUnchanged[t.Name] = same.Digest == t.Digest
		if t.Skip != nil && same.Skip != nil && same.Skip.Code == t.Skip.Code && t.Skip.Code != result.NotReached {
			t.Skip.Accepted = true
		}
		if t.LeftOut.Total() > 0 && same.LeftOut.Total() > 0 {
			a.Types[i].LeftOut.Accepted = true
		}
	}

	// A candidate that fails on a type early shows nothing of its other fields, so a new field needs a review.
	for _, c := range a.Candidates {
		same := earlier.Candidate(c.ID)
		for i, u := range c.Uncompared {
			isSame := func(other result.UncomparedType) bool { return other.Type == u.Type }
			if same != nil && isUnchanged[u.Type] && slices.ContainsFunc(same.Uncompared, isSame) {
				c.Uncompared[i].Accepted = true
			}
		}
	}
}

// UncheckedType returns a skipped type that has not been accepted, or nil.
func UncheckedType(a *result.Audit) *result.AuditType {
	return lists.Find(a.Types, func(t result.AuditType) bool { return t.IsGap() && !t.Skip.Accepted })
}

// TypeWithDocumentsLeftOut returns such a type that has not been accepted, or nil.
func TypeWithDocumentsLeftOut(a *result.Audit) *result.AuditType {
	return lists.Find(a.Types, func(t result.AuditType) bool { return t.LeftOut.Total() > 0 && !t.LeftOut.Accepted })
}

// BrokenPackage returns one that has not been accepted, or nil.
func BrokenPackage(a *result.Audit) *result.BrokenPackage {
	return lists.Find(a.BrokenPackages, func(broken result.BrokenPackage) bool { return !broken.Accepted })
}
