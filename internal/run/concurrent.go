package run

import (
	"context"
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/measure"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// stressed is what the stage stress returns.
type stressed struct {
	// conditions are those of the run that the target is fit for.
	conditions []measure.Condition
	findings   []candidateFinding
	warnings   []result.Warning
}

// stress checks the candidates with the most goroutines and cores that were asked for.
func (s stages) stress(
	ctx context.Context, w *result.Workload, candidates []checkedCandidate, documents []sample.Document,
) (stressed, error) {
	var heaviest measure.Condition
	for _, c := range s.Conditions {
		heaviest.CPU = max(heaviest.CPU, c.CPU)
		heaviest.Goroutines = max(heaviest.Goroutines, c.Goroutines)
	}
	out := stressed{conditions: s.Conditions}
	if heaviest.Goroutines == 1 {
		return out, nil
	}

	s.begin(fmt.Sprintf("checking with %d goroutines", heaviest.Goroutines), len(candidates)*len(w.Ops))
	stress, err := check.NewStress(ctx, heaviest.Apply(find(candidates, w.Baseline).program), w.Ops, documents)
	if err != nil {
		return stressed{}, err
	}
	for _, c := range candidates {
		loaded := c.forCheck()
		loaded.Program = heaviest.Apply(c.program)
		for _, op := range w.Ops {
			s.Progress.Advance(1)
			if c.isCPP() || !w.Check(c.id).Ops[op].Samples.Matches() {
				continue
			}
			findings, err := stress.Run(ctx, loaded, op)
			if err != nil {
				return stressed{}, err
			}
			for _, f := range findings {
				if c.id == w.Baseline {
					return withoutConcurrency(s.Conditions, candidateFinding{c.id, f}, heaviest), nil
				}
				out.findings = append(out.findings, candidateFinding{c.id, f})
			}
		}
	}
	return out, nil
}

// withoutConcurrency is the outcome for a target on which the baseline itself fails
// when goroutines call it at once. No library is to blame for that, so there are no findings.
func withoutConcurrency(conditions []measure.Condition, f candidateFinding, under measure.Condition) stressed {
	under.GC = result.DefaultGC
	args := &result.WarningArgs{Cause: f.Cause, Rows: []result.Row{{Candidate: f.id, Op: f.Op, Condition: under.Condition}}}
	return stressed{
		conditions: slices.DeleteFunc(slices.Clone(conditions), func(c measure.Condition) bool { return c.Goroutines > 1 }),
		warnings:   []result.Warning{{Code: result.NotConcurrent, Args: args}},
	}
}
