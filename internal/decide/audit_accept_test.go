package decide

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/result"
)

// withCause returns an audit with one cause, which a recorded document shows at Count and a probe at Age.
func withCause() *result.Result {
	return &result.Result{Audit: &result.Audit{Baseline: candidate.Std(), Causes: []result.AuditCause{{
		ID: "a1", Candidate: candidate.Parse("jsonv2"), Kind: result.Value,
		Places: []result.Place{
			{Type: "shop.Order", Field: "Count", File: "shop.go", Line: 4, Recorded: true},
			{Type: "shop.User", Field: "Age", File: "shop.go", Line: 9},
		},
	}}}}
}

func TestWhichChangesAReviewedAuditCovers(t *testing.T) {
	type causes struct{ now, reviewed *result.AuditCause }
	tests := []struct {
		name   string
		change func(causes)
		// want says whether the two places are accepted.
		want [2]bool
	}{
		{"none", func(causes) {}, [2]bool{true, true}},
		{"a field moves", func(c causes) {
			c.now.Places[1].File = "user.go"
			c.now.Places[1].Line = 30
		}, [2]bool{true, true}},
		{"a place is gone", func(c causes) {
			c.reviewed.Places = append(c.reviewed.Places, result.Place{Type: "shop.Gone"})
		}, [2]bool{true, true}},
		{"the tests no longer show it", func(c causes) { c.now.Places[0].Recorded = false }, [2]bool{true, true}},
		{"the tests now show a hazard", func(c causes) { c.now.Places[1].Recorded = true }, [2]bool{true, false}},
		{"another field", func(c causes) { c.now.Places[0].Field = "Total" }, [2]bool{false, true}},
		{"another type", func(c causes) { c.now.Places[1].Type = "shop.Admin" }, [2]bool{true, false}},
		{"another cause", func(c causes) { c.now.ID = "b2" }, [2]bool{false, false}},
		{"another candidate", func(c causes) { c.now.Candidate = candidate.Parse("sonic") }, [2]bool{false, false}},
		{"another field gets input that is odd for any type", func(c causes) {
			c.now.AnyType = true
			c.reviewed.AnyType = true
			c.now.Places[1].Field = "Rank"
		}, [2]bool{true, true}},
		{"such a cause now depends on the field", func(c causes) {
			c.reviewed.AnyType = true
			c.now.Places[1].Field = "Rank"
		}, [2]bool{true, false}},
	}
	for _, test := range tests {
		r, reviewed := withCause(), withCause()
		c := &r.Audit.Causes[0]
		test.change(causes{now: c, reviewed: &reviewed.Audit.Causes[0]})
		AcceptAudit(r, reviewed)
		got := [2]bool{c.Places[0].Accepted, c.Places[1].Accepted}
		if got != test.want || c.Accepted != (got[0] && got[1]) {
			t.Errorf("%s: accepted are the places %v and the cause %t, want %v", test.name, got, c.Accepted, test.want)
		}
	}
}

func TestAReviewAgainstAnotherBaselineCoversNothing(t *testing.T) {
	r, reviewed := withCause(), withCause()
	reviewed.Audit.Baseline = candidate.Parse("goccy")
	AcceptAudit(r, reviewed)
	if r.Audit.Causes[0].Accepted {
		t.Error("the cause is accepted")
	}
}

func TestReviewedAuditsAddUp(t *testing.T) {
	r := withCause()
	for i, want := range []bool{false, true} {
		reviewed := withCause()
		reviewed.Audit.Causes[0].Places = reviewed.Audit.Causes[0].Places[i : i+1]
		AcceptAudit(r, reviewed)
		if got := r.Audit.Causes[0].Accepted; got != want {
			t.Errorf("after review %d, accepted is %t", i+1, got)
		}
	}
}

func TestAnAuditFailsOnWhatBreaks(t *testing.T) {
	for name, test := range map[string]struct {
		cause                result.AuditCause
		passes, passesStrict bool
	}{
		"another value": {result.AuditCause{Kind: result.Value}, false, false},
		"a refusal":     {result.AuditCause{Kind: result.Rejects}, false, false},
		"an exotic one": {result.AuditCause{Kind: result.Accepts, Exotic: true}, false, false},
		"other bytes":   {result.AuditCause{Kind: result.Bytes}, true, false},
		"accepted":      {result.AuditCause{Kind: result.Crash, Accepted: true}, true, true},
	} {
		a := &result.Audit{Causes: []result.AuditCause{test.cause}}
		passes := len(FailingCauses(a, false)) == 0
		passesStrict := len(FailingCauses(a, true)) == 0
		if passes != test.passes || passesStrict != test.passesStrict {
			t.Errorf("%s: passes is %t, and with strict %t", name, passes, passesStrict)
		}
	}
}

func TestASkippedTypeMustHaveBeenReviewed(t *testing.T) {
	withType := func(name string, skip result.SkipCode) *result.Result {
		typ := result.AuditType{Name: name, Checked: skip == ""}
		if skip != "" {
			typ.Skip = &result.Skip{Code: skip}
		}
		return &result.Result{Audit: &result.Audit{Types: []result.AuditType{typ}}}
	}
	for name, test := range map[string]struct {
		now, reviewed *result.Result
		unchecked     bool
	}{
		"checked now":        {withType("T", ""), withType("T", result.DoesNotBuild), false},
		"the same reason":    {withType("T", result.DoesNotBuild), withType("T", result.DoesNotBuild), false},
		"another reason":     {withType("T", result.DoesNotStart), withType("T", result.DoesNotBuild), true},
		"another type":       {withType("T", result.DoesNotBuild), withType("U", result.DoesNotBuild), true},
		"checked before":     {withType("T", result.DoesNotBuild), withType("T", ""), true},
		"interrupted before": {withType("T", result.NotReached), withType("T", result.NotReached), true},
	} {
		AcceptAudit(test.now, test.reviewed)
		if got := UncheckedType(test.now.Audit); (got != nil) != test.unchecked {
			t.Errorf("%s: the unchecked type is %+v", name, got)
		}
	}
}

func TestAnAcceptedRandomOrderHoldsForEveryOrderOfThatCandidate(t *testing.T) {
	orderAt := func(code cause.Code, field string) result.AuditCause {
		return result.AuditCause{ID: string(code), Cause: code, Places: []result.Place{{Type: "Order", Field: field}}}
	}
	reviewed := newAuditedModule()
	reviewed.addCause("fast", orderAt(cause.KeyOrderVaries, "Labels"))
	reviewed.addCause("slow", orderAt(cause.KeyOrder, "Labels"))
	now := newAuditedModule()
	now.addCause("fast", orderAt(cause.KeyOrderVaries, "Notes"))
	now.addCause("fast", orderAt(cause.KeyOrder, "Notes"))
	now.addCause("slow", orderAt(cause.KeyOrder, "Notes"))

	AcceptAudit(now.Result, reviewed.Result)
	for i, want := range []bool{true, true, false} {
		if c := now.Audit.Causes[i]; c.Accepted != want || c.Places[0].Accepted != want {
			t.Errorf("%s of %s: accepted is %t, want %t", c.Cause, c.Candidate, c.Accepted, want)
		}
	}
}
