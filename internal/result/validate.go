package result

import (
	"errors"
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// validate returns an error for the first contradiction in a result. In a valid result
// every row refers to a candidate, an operation and a condition that exist, so reports
// can follow those references without checking them.
//
// Errors are built from the inside out: a method such as [Check.validate] returns the end
// of a sentence ("has no verdict for ..."), and its caller adds the subject.
func (r *Result) validate() error {
	for i := range r.Workloads {
		w := &r.Workloads[i]
		if err := w.validate(); err != nil {
			return fmt.Errorf("in the workload %q, %w", w.Name, err)
		}
	}
	for i, f := range r.Failures {
		if f.Workload == "" {
			return fmt.Errorf("failure %d names no workload", i+1)
		}
		if f.Message == "" {
			return fmt.Errorf("the failure of %q has no message", f.Workload)
		}
	}
	if r.Gate != nil {
		if err := r.Gate.validate(); err != nil {
			return err
		}
	}
	if r.Audit != nil {
		if err := r.Audit.validate(r.Workloads); err != nil {
			return fmt.Errorf("in the audit, %w", err)
		}
	}
	return nil
}

func (w *Workload) validate() error {
	if len(w.Ops) == 0 {
		return errors.New("there are no operations")
	}
	if err := w.validateDocuments(); err != nil {
		return err
	}
	if err := w.validateChecks(); err != nil {
		return err
	}
	if err := w.validateTimings(); err != nil {
		return err
	}
	for choice := w.Recommendation; choice != nil; choice = choice.Cautious {
		if err := w.validateRecommendation(choice); err != nil {
			return err
		}
	}
	return w.validateCosts()
}

// validateDocuments allows a workload without documents only if it says that it was checked on probes alone.
func (w *Workload) validateDocuments() error {
	for _, op := range w.Unsampled {
		if !slices.Contains(w.Ops, op) {
			return fmt.Errorf("%q is unsampled, but did not run", op)
		}
	}
	isEmpty := w.Documents == 0 || w.Bytes == 0
	switch {
	case w.Documents < 0 || w.Bytes < 0:
		return errors.New("the documents have an impossible size or count")
	case w.Documents == 0 && len(w.SampledOps()) > 0:
		return errors.New("there are no documents")
	case isEmpty && len(w.Timings) > 0:
		return errors.New("there are timings, but no documents")
	}
	return nil
}

func (w *Workload) validateChecks() error {
	if len(w.Checks) == 0 {
		return errors.New("there are no checks")
	}
	if !w.wasChecked(w.Baseline) {
		return fmt.Errorf("the baseline %q has no check", w.Baseline)
	}
	seen := map[candidate.ID]bool{}
	for i, c := range w.Checks {
		if c.Candidate == (candidate.ID{}) || seen[c.Candidate] {
			return fmt.Errorf("check %d has no candidate of its own", i+1)
		}
		seen[c.Candidate] = true
		if err := c.validate(w); err != nil {
			return fmt.Errorf("the check of %q %w", c.Candidate, err)
		}
	}
	return nil
}

// wasChecked reports whether a candidate has a check. In a gate, a candidate at the
// revision has none of its own, and counts as checked if the working tree's side is.
func (w *Workload) wasChecked(id candidate.ID) bool {
	return slices.ContainsFunc(w.Checks, func(c Check) bool {
		return id == c.Candidate || id == c.Candidate.Base()
	})
}

// mayHaveFigures reports whether id may appear in the timings and costs. The control
// is measured without being checked.
func (w *Workload) mayHaveFigures(id candidate.ID) bool {
	return id == candidate.Control() || w.wasChecked(id)
}

// validate takes the check's workload.
func (c Check) validate(w *Workload) error {
	if !slices.Contains([]Class{Typed, Tree, Binary, OtherJSON}, c.Class) {
		return fmt.Errorf("has the unknown class %q", c.Class)
	}
	if err := c.validateVerdicts(w); err != nil {
		return err
	}
	for f := range c.AllFindings() {
		// Probes also try the calls that the run did not ask for.
		knownOp := slices.Contains(w.Ops, f.Op) || f.Source == FromProbe && slices.Contains(wire.AllOps(), f.Op)
		knownSource := f.Source == FromSample || f.Source == FromProbe
		if !knownSource || !knownOp || f.Kind.rank() < 0 {
			return errors.New("has a finding of an unknown source, kind or operation")
		}
		if err := f.validateFixes(); err != nil {
			return fmt.Errorf("has a finding that %w", err)
		}
	}
	for _, f := range c.Findings {
		if err := c.validateVerdictWith(f); err != nil {
			return err
		}
	}
	return c.Search.validate(c.Candidate)
}

func (c Check) validateVerdicts(w *Workload) error {
	all := []Verdict{c.Samples, c.Probes}
	for _, op := range w.Ops {
		ofOp, ok := c.Ops[op]
		if !ok {
			return fmt.Errorf("has no verdict for %q", op)
		}
		if ofOp.Samples.Matches() && slices.Contains(w.Unsampled, op) && !w.IsBaseline(c.Candidate) {
			return fmt.Errorf("says %s for %q, which had no documents", ofOp.Samples, op)
		}
		if hides(c.Samples, ofOp.Samples) || hides(c.Probes, ofOp.Probes) {
			return fmt.Errorf("has a better verdict than its %q has", op)
		}
		all = append(all, ofOp.Samples, ofOp.Probes)
	}
	for _, verdict := range all {
		if !slices.Contains(verdictsBestFirst(), verdict) {
			return fmt.Errorf("has the unknown verdict %q", verdict)
		}
	}
	return nil
}

func (c Check) validateVerdictWith(f Finding) error {
	verdicts, hasOwn := c.Ops[f.Op]
	if !hasOwn {
		verdicts = c.Verdicts
	}
	verdict := verdicts.Samples
	if f.Source == FromProbe {
		verdict = verdicts.Probes
	}
	if hides(verdict, f.Kind.Verdict()) {
		return fmt.Errorf("says %s in spite of a finding of the kind %s", verdict, f.Kind)
	}
	return nil
}

// hides reports whether a summary verdict claims a match that is better than one of
// the verdicts that it sums up.
func hides(summary, part Verdict) bool {
	return summary.Matches() && Worse(summary, part) != summary
}

func (w *Workload) validateTimings() error {
	seen := map[Row]bool{}
	for _, t := range w.Timings {
		row := Row{Candidate: t.Candidate, Op: t.Op, Condition: t.Condition}
		if err := w.validateTiming(t, seen[row]); err != nil {
			return fmt.Errorf("the timing of %q in %q %w", t.Candidate, t.Op, err)
		}
		seen[row] = true
	}
	return nil
}

func (w *Workload) validateTiming(t Timing, isDuplicate bool) error {
	switch {
	case !w.mayHaveFigures(t.Candidate):
		return errors.New("has no check")
	case !slices.Contains(w.Ops, t.Op):
		return errors.New("is of an operation that did not run")
	case t.CPU < 1 || t.Goroutines < 1 || !slices.Contains(w.AllConditions(), t.Condition):
		return errors.New("is under a condition that did not run")
	case isDuplicate:
		return errors.New("is there twice")
	}
	return t.validateFigures()
}

func (w *Workload) validateRecommendation(choice *Recommendation) error {
	check := w.Check(choice.Candidate)
	if check == nil || !check.Samples.Matches() {
		return fmt.Errorf("%q is recommended, but does not match the samples", choice.Candidate)
	}
	for _, op := range w.DecisiveOps() {
		if w.Timing(choice.Candidate, op) == nil {
			return fmt.Errorf("%q is recommended, but has no timings", choice.Candidate)
		}
		for _, tied := range choice.TiedWith {
			if w.Timing(tied, op) == nil {
				return fmt.Errorf("%q is tied with the recommended candidate, but has no timings", tied)
			}
		}
	}
	if !choice.Speedup.isPossible() {
		return fmt.Errorf("%q is recommended with an impossible speedup", choice.Candidate)
	}
	return nil
}

func (g *Gate) validate() error {
	if g.Threshold < 0 || g.Threshold > maxFigure {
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
		case c.Time != nil && !c.Time.isPossible():
			return fmt.Errorf("the gate has an impossible time for %q", c.Candidate)
		}
	}
	return nil
}
