package run

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/marshalbench/marshalbench/internal/audit"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// timeBusiest times the types that have most of each operation's recorded work. They divide
// the measuring time among them, so that it does not grow with the module.
func (a *auditor) timeBusiest(ctx context.Context) error {
	for _, op := range a.options.Ops {
		// A stream operation has no recorded work.
		mixes := map[*auditedType]audit.Mix{}
		for _, t := range a.types {
			if t.draft != nil {
				mixes[t] = t.usage.Mix(op, t.screened.For(op))
			}
		}
		busiest := audit.Busiest(a.types, func(t *auditedType) int64 { return mixes[t].Bytes })
		for i, t := range busiest {
			s := a.labelled(fmt.Sprintf("%s %s (%d of %d): ", op, t.Symbol.Name, i+1, len(busiest)))
			s.Time /= time.Duration(len(busiest))
			s.NoisyTime /= time.Duration(len(busiest))
			s.Precision *= math.Sqrt(float64(len(busiest))) // their errors average out in the sum
			if err := s.timeOperation(ctx, t, op, mixes[t]); err != nil {
				return err
			}
		}
	}
	return nil
}

// timeOperation adds the timings of one operation to a type's draft.
func (s stages) timeOperation(ctx context.Context, t *auditedType, op result.Op, mix audit.Mix) error {
	d := t.draft
	oneOp := d.Workload
	oneOp.Ops = []result.Op{op}
	candidates := withSizesOf(mix.Documents, t.screened.For(op), d.candidates, op)
	timed, err := s.time(ctx, &oneOp, candidates, s.Conditions, mix.Documents)
	if fault := process.AsFault(err); fault != nil {
		// The baseline has crashed or hung while it was timed. That costs only this type's figures.
		row := result.Row{Candidate: d.Baseline, Op: op, Condition: result.DefaultCondition()}
		d.warn(notMeasured(result.FigureTime, []result.Row{row}, fault))
		return nil
	}
	if err != nil {
		return err
	}
	d.addFindings(timed.findings)
	if len(d.Timings) == 0 {
		d.warn(instrumentationWarnings(t.group.baseline.binary, s.Time)...)
	}
	d.Timings = append(d.Timings, timed.timings...)
	d.Conditions = timed.conditions
	d.warn(timed.warnings...)
	t.usage.Work[op] = t.usage.Work[op].Plus(result.Work{TimedBytes: mix.Bytes})
	return nil
}

// withSizesOf returns the candidates with their encoded sizes scaled from the checked documents to the timed ones.
func withSizesOf(timed, checked []sample.Document, candidates []checkedCandidate, op result.Op) []checkedCandidate {
	factor := float64(sample.Set{Documents: timed}.Bytes()) / float64(sample.Set{Documents: checked}.Bytes())
	scaled := slices.Clone(candidates)
	for i, c := range candidates {
		scaled[i].Sizes = map[result.Op]int64{op: int64(math.Round(factor * float64(c.Sizes[op])))}
	}
	return scaled
}
