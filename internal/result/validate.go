package result

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
)

// validate returns the first way in which a result contradicts itself. What
// passes can be rendered without a second look at what its parts refer to.
func (r *Result) validate() error {
	for i := range r.Workloads {
		w := &r.Workloads[i]
		if err := cmp.Or(w.validateChecks(), w.validateTimings(), w.validateChoice(w.Recommendation), w.validateCosts()); err != nil {
			return fmt.Errorf("in the workload %q, %w", w.Name, err)
		}
	}
	if r.Gate != nil {
		return r.Gate.validate()
	}
	return nil
}

func (w *Workload) validateChecks() error {
	switch {
	case w.Documents < 1 || w.Bytes < 1:
		return errors.New("there are no documents")
	case len(w.Ops) == 0:
		return errors.New("there are no operations")
	case len(w.Checks) == 0:
		return errors.New("there are no checks")
	case !w.has(w.Baseline):
		return fmt.Errorf("the baseline %q has no check", w.Baseline)
	}
	for i, c := range w.Checks {
		if c.Candidate == (candidate.ID{}) || w.Check(c.Candidate) != &w.Checks[i] {
			return fmt.Errorf("check %d has no candidate of its own", i+1)
		}
		if err := c.validate(w.Ops); err != nil {
			return fmt.Errorf("the check of %q %w", c.Candidate, err)
		}
	}
	return nil
}

func (c Check) validate(ops []Op) error {
	if !slices.Contains([]Class{Typed, Tree, Binary}, c.Class) {
		return fmt.Errorf("has the unknown class %q", c.Class)
	}
	verdicts := []Verdict{c.Samples, c.Probes}
	for _, op := range ops {
		v, ok := c.Ops[op]
		if !ok {
			return fmt.Errorf("has no verdict for %q", op)
		}
		if v.Samples.contradicts(c.Samples) || v.Probes.contradicts(c.Probes) {
			return fmt.Errorf("has a better verdict than its %q has", op)
		}
		verdicts = append(verdicts, v.Samples, v.Probes)
	}
	for _, v := range verdicts {
		if !slices.Contains([]Verdict{Identical, Equivalent, Differs, Failed, Unavailable, NotOffered, Skipped}, v) {
			return fmt.Errorf("has the unknown verdict %q", v)
		}
	}
	for _, f := range c.Findings {
		verdict, ok := map[Source]Verdict{FromSample: c.Ops[f.Op].Samples, FromProbe: c.Ops[f.Op].Probes}[f.Source]
		if !ok || f.Kind.rank() < 0 || !slices.Contains(ops, f.Op) {
			return errors.New("has a finding of an unknown source, kind or operation")
		}
		if f.Kind.Verdict().contradicts(verdict) {
			return fmt.Errorf("says %s in spite of a finding of the kind %s", verdict, f.Kind)
		}
	}
	return nil
}

// contradicts reports whether a part with this verdict rules out that of the whole.
func (v Verdict) contradicts(whole Verdict) bool {
	return whole.Matches() && Worse(whole, v) != whole
}

func (w *Workload) validateTimings() error {
	conditions := append([]Condition{w.Main()}, w.Conditions...)
	for i, t := range w.Timings {
		var err error
		switch {
		case t.Candidate != candidate.Control() && !w.has(t.Candidate):
			err = errors.New("has no check")
		case !slices.Contains(w.Ops, t.Op):
			err = errors.New("is of an operation that did not run")
		case t.CPU < 1 || t.Goroutines < 1 || !slices.Contains(conditions, t.Condition):
			err = errors.New("is under a condition that did not run")
		case w.TimingAt(t.Candidate, t.Op, t.Condition) != &w.Timings[i]:
			err = errors.New("is there twice")
		default:
			err = t.validateFigures()
		}
		if err != nil {
			return fmt.Errorf("the timing of %q in %q %w", t.Candidate, t.Op, err)
		}
	}
	return nil
}

// has reports whether a candidate was checked. A gate's revision is what the other side is checked against.
func (w *Workload) has(id candidate.ID) bool {
	return slices.ContainsFunc(w.Checks, func(c Check) bool { return id == c.Candidate || id == c.Candidate.Base() })
}

func (w *Workload) validateChoice(choice *Recommendation) error {
	if choice == nil {
		return nil
	}
	switch c := w.Check(choice.Candidate); {
	case c == nil || !c.Samples.Matches():
		return fmt.Errorf("%q is recommended, but does not match the samples", choice.Candidate)
	case slices.ContainsFunc(w.DecisiveOps(), func(op Op) bool { return w.Timing(choice.Candidate, op) == nil }):
		return fmt.Errorf("%q is recommended, but has no timings", choice.Candidate)
	case !choice.Speedup.isSound():
		return fmt.Errorf("%q is recommended with an impossible speedup", choice.Candidate)
	}
	return w.validateChoice(choice.Cautious)
}

func (g *Gate) validate() error {
	if !inRange(g.Threshold) || g.Threshold < 0 {
		return errors.New("the gate has an impossible threshold")
	}
	outcomes := Outcomes()
	if !slices.Contains(outcomes, g.Outcome) {
		return fmt.Errorf("the gate has the unknown outcome %q", g.Outcome)
	}
	for _, c := range g.Changes {
		switch {
		case !slices.Contains(outcomes, c.Outcome):
			return fmt.Errorf("the gate has the unknown outcome %q", c.Outcome)
		case c.Outcome.Fails() && !g.Outcome.Fails():
			return fmt.Errorf("the gate says %s, although %q is %s", g.Outcome, c.Candidate, c.Outcome)
		case c.Time != nil && !c.Time.isSound():
			return fmt.Errorf("the gate has an impossible time for %q", c.Candidate)
		}
	}
	return nil
}
