package result

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
)

// validate takes the workloads of the audit's result.
func (a *Audit) validate(workloads []Workload) error {
	if a.Baseline == (candidate.ID{}) {
		return errors.New("there is no baseline")
	}
	checked, err := a.validateTypes(workloads)
	if err != nil {
		return err
	}
	seen := map[candidate.ID]bool{a.Baseline: true}
	for i, c := range a.Candidates {
		if c.ID == (candidate.ID{}) || seen[c.ID] {
			return fmt.Errorf("candidate %d has no id of its own", i+1)
		}
		seen[c.ID] = true
		if err := c.validate(checked); err != nil {
			return fmt.Errorf("%q %w", c.ID, err)
		}
	}
	for i, c := range slices.Concat(a.Causes, a.UnusedCauses) {
		if err := a.validateCause(c); err != nil {
			return fmt.Errorf("cause %d %w", i+1, err)
		}
	}
	for choice := a.Recommendation; choice != nil; choice = choice.Cautious {
		if err := a.validateRecommendation(choice); err != nil {
			return fmt.Errorf("%q is recommended, %w", choice.Candidate, err)
		}
	}
	if a.Recording != nil && a.Recording.Packages < 0 {
		return errors.New("the recording has an impossible count of packages")
	}
	if a.Profile != nil && !a.Profile.isPossible() {
		return errors.New("the profile has an impossible figure")
	}
	return nil
}

// validateTypes returns the set of the checked types' names.
func (a *Audit) validateTypes(workloads []Workload) (map[string]bool, error) {
	hasWorkload := map[string]bool{}
	for _, w := range workloads {
		hasWorkload[w.Target] = true
	}
	seen := map[string]bool{}
	checked := map[string]bool{}
	for i, t := range a.Types {
		switch {
		case t.Name == "" || seen[t.Name]:
			return nil, fmt.Errorf("type %d has no name of its own", i+1)
		case t.Checked && !hasWorkload[t.Name]:
			return nil, fmt.Errorf("the type %q is checked, but has no workload", t.Name)
		case t.Checked == (t.Skip != nil):
			return nil, fmt.Errorf("the type %q must be either checked or skipped", t.Name)
		case t.Calls < 0 || t.Documents < 0 || t.Line < 0:
			return nil, fmt.Errorf("the type %q has an impossible count or line", t.Name)
		}
		seen[t.Name] = true
		if t.Checked {
			checked[t.Name] = true
		}
	}
	return checked, nil
}

// validate takes the set of the checked types' names.
func (c AuditCandidate) validate(checked map[string]bool) error {
	for _, u := range c.Uncompared {
		if !checked[u.Type] {
			return fmt.Errorf("lists %q as not compared, which is not a checked type", u.Type)
		}
	}
	if c.Compared < 0 || c.Compared+len(c.Uncompared) != len(checked) {
		return fmt.Errorf("accounts for %d types, but %d were checked", c.Compared+len(c.Uncompared), len(checked))
	}
	if c.Deep < 0 || !isRoundedShare(c.TimedShare) {
		return errors.New("has an impossible count or share")
	}
	for _, speedup := range c.Speedups {
		if !speedup.isPossible() {
			return errors.New("has an impossible speedup")
		}
	}
	if c.Speedup != nil && !c.Speedup.isPossible() {
		return errors.New("has an impossible speedup")
	}
	if c.ProgramSaving != nil && !c.ProgramSaving.isPossibleSaving() {
		return errors.New("has an impossible saving")
	}
	return c.Search.validate(c.ID)
}

func (a *Audit) validateCause(c AuditCause) error {
	if a.Candidate(c.Candidate) == nil {
		return fmt.Errorf("is of %q, which is not a candidate", c.Candidate)
	}
	return c.validate()
}

func (c AuditCause) validate() error {
	knownSource := c.Source == FromSample || c.Source == FromProbe
	if !knownSource || c.Kind.rank() < 0 || c.Op == "" {
		return errors.New("is of an unknown source, kind or operation")
	}
	for _, p := range c.Places {
		if p.Line < 0 {
			return errors.New("has a place with an impossible line")
		}
		if p.Recorded && c.Source != FromSample {
			return errors.New("comes from a probe, but has a place that a recorded document shows")
		}
	}
	return c.validateFixes()
}

func (a *Audit) validateRecommendation(choice *Recommendation) error {
	if choice.Candidate == a.Baseline {
		return nil
	}
	c := a.Candidate(choice.Candidate)
	breaks := func(c AuditCause) bool {
		return c.Candidate == choice.Candidate && c.Source == FromSample && !c.Accepted
	}
	switch {
	case c == nil:
		return errors.New("but is not a candidate")
	case slices.ContainsFunc(choice.TiedWith, func(id candidate.ID) bool { return a.Candidate(id) == nil }):
		return errors.New("but is tied with what is not a candidate")
	case slices.ContainsFunc(a.Causes, breaks):
		return errors.New("but does not match the recorded documents")
	case len(c.Speedups) == 0 || !choice.Speedup.isPossible():
		return errors.New("but has no possible speedup")
	}
	return nil
}

// isRoundedShare is like isShare, for a sum of shares, which rounding may take just beyond 1.
func isRoundedShare(x float64) bool { return 0 <= x && x <= 1+1e-9 }

// isPossibleSaving allows a negative share, since a slower candidate adds to the program's time.
func (i Interval) isPossibleSaving() bool {
	return math.Abs(i.Low) <= maxFigure && i.Low <= i.Value && i.Value <= i.High && i.High <= 1
}

func (p ProgramProfile) isPossible() bool {
	for _, share := range p.Shares {
		if !isShare(share) {
			return false
		}
	}
	return p.Samples >= 0 && isRoundedShare(p.Share()) && isRoundedShare(p.OtherLibraries)
}
