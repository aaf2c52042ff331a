package cli

import (
	"fmt"

	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// auditStatus returns the error that gives audit its exit status under --strict or --accept.
func auditStatus(a *result.Audit, strict, hasReviewed bool) error {
	// The text report only counts the exotic causes, so it may look as if nothing had failed.
	if causes := decide.FailingCauses(a, strict); len(causes) > 0 {
		first := causes[0]
		return foundError(fmt.Sprintf("failing on %s, which --format markdown lists; the first: %s: %s %s",
			units.Count(len(causes), "cause"), first.Candidate, first.Op, first.Explanation))
	}
	asked := lists.Filter(a.Candidates, func(c result.AuditCandidate) bool { return !c.Unasked })
	if strict && a.HasOnlyMessages() {
		return fmt.Errorf("all types are generated messages that reach no JSON library, and %s", strictRule)
	}
	if strict && len(asked) == 0 {
		return fmt.Errorf("--libs names only the baseline, and %s; add another library", strictRule)
	}
	for _, c := range asked {
		for _, u := range c.Uncompared {
			if strict {
				return fmt.Errorf("%s was not compared in full on %s, and %s", c.ID, u.Type, strictRule)
			}
			if hasReviewed && !u.Accepted {
				return foundError(fmt.Sprintf("%s is new or has changed since the review, and %s cannot be compared "+
					"in full on it, so it may hide new causes; review it again", u.Type, c.ID))
			}
		}
	}
	if gap := unacceptedGap(a); strict && gap != "" {
		return fmt.Errorf("%s, and %s; to allow that, review it and use --accept", gap, strictRule)
	}
	return nil
}

// unacceptedGap names the first thing that no candidate was compared on, or returns "".
func unacceptedGap(a *result.Audit) string {
	if t := decide.UncheckedType(a); t != nil {
		return t.Name + " was not checked"
	}
	if broken := decide.BrokenPackage(a); broken != nil {
		return broken.Path + " or its tests do not compile"
	}
	if t := decide.TypeWithDocumentsLeftOut(a); t != nil {
		return "documents of " + t.Name + " were left out"
	}
	return ""
}
