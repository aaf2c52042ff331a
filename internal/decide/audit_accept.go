package decide

import (
	"cmp"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

// AcceptAudit marks what a reviewed audit has too: a cause of the same candidate, at the
// same field of the same type. Lines may have moved. A cause that was reviewed as a hazard
// is new again once a recorded document shows it.
func AcceptAudit(r, reviewed *result.Result) {
	a, earlier := r.Audit, reviewed.Audit
	// Once the code has left the reviewed baseline, that baseline's deep form stands for it.
	if a.Baseline.Outer() != earlier.Baseline.Outer() {
		return
	}
	Accept(r, reviewed)

	type causeOf struct {
		candidate candidate.ID
		id        string
	}
	known := map[causeOf]result.AuditCause{}
	hasRandomOrder := map[candidate.ID]bool{}
	for _, c := range earlier.Causes {
		known[causeOf{c.Candidate, c.ID}] = c
		hasRandomOrder[c.Candidate] = hasRandomOrder[c.Candidate] || c.Cause == cause.KeyOrderVaries
	}
	for i, c := range a.Causes {
		if same, ok := known[causeOf{c.Candidate, c.ID}]; ok {
			acceptPlaces(&a.Causes[i], same)
		}
		for _, form := range storedForms(c.FullCause())[1:] {
			same := lists.Find(earlier.Causes, func(known result.AuditCause) bool {
				return known.Candidate == c.Candidate && known.Op == c.Op && known.FullCause() == form
			})
			if same != nil {
				acceptPlaces(&a.Causes[i], *same)
			}
		}
		// It is chance which maps come out unsorted, and whether their order is seen to vary.
		if hasRandomOrder[c.Candidate] && (c.Cause == cause.KeyOrderVaries || c.Cause == cause.KeyOrder) {
			acceptEverywhere(&a.Causes[i])
		}
		// It depends on the machine which inputs pass the margin.
		isSlowToo := func(known result.AuditCause) bool {
			return known.Candidate == c.Candidate && known.Op == c.Op && known.Kind == result.Slow
		}
		if c.Kind == result.Slow && slices.ContainsFunc(earlier.Causes, isSlowToo) {
			acceptEverywhere(&a.Causes[i])
		}
	}

	acceptGaps(a, earlier)
}

func acceptEverywhere(c *result.AuditCause) {
	c.Accepted = true
	for i := range c.Places {
		c.Places[i].Accepted = true
	}
}

func acceptPlaces(c *result.AuditCause, known result.AuditCause) {
	type field struct{ typeName, name string }
	knownPlaces := map[field]result.Place{}
	for _, p := range known.Places {
		knownPlaces[field{p.Type, p.Field}] = p
	}
	c.Accepted = true
	for i, p := range c.Places {
		same, isKnown := knownPlaces[field{p.Type, p.Field}]
		// Which field is the first to get input that is odd for any type says nothing.
		isAnywhere := c.AnyType && known.AnyType
		if isAnywhere || isKnown && (same.Recorded || !p.Recorded) {
			c.Places[i].Accepted = true
		}
		c.Accepted = c.Accepted && c.Places[i].Accepted
	}
}

// FailingCauses returns the causes that keep an audit from passing, by the rule of [Check].
func FailingCauses(a *result.Audit, strict bool) []result.AuditCause {
	return slices.DeleteFunc(slices.Clone(a.Causes), func(c result.AuditCause) bool {
		owner := cmp.Or(a.Candidate(c.Candidate), &result.AuditCandidate{})
		return c.Accepted || owner.Unasked || !strict && !breaks(c.Kind, c.Source, owner.Search)
	})
}
