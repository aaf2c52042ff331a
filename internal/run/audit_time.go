package run

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/marshalbench/marshalbench/internal/audit"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

// timeBusiest times the types that have most of each operation's recorded work. They divide
// the measuring time among them, so that it does not grow with the module.
func (a *auditor) timeBusiest(ctx context.Context) error {
	for _, op := range a.options.Ops {
		timeable := slices.DeleteFunc(slices.Clone(a.types), func(t *auditedType) bool {
			return t.draft == nil || len(t.screened.For(op)) == 0
		})
		busiest := audit.Busiest(timeable, func(t *auditedType) int64 { return t.usage.Work[op].Bytes })
		for i, t := range busiest {
			s := a.labelled(fmt.Sprintf("%s %s (%d of %d): ", op, t.Symbol.Name, i+1, len(busiest)))
			s.Time /= time.Duration(len(busiest))
			if err := s.timeOperation(ctx, t, op); err != nil {
				return err
			}
		}
	}
	return nil
}

// timeOperation adds the timings of one operation to a type's draft.
func (s stages) timeOperation(ctx context.Context, t *auditedType, op result.Op) error {
	d := t.draft
	oneOp := d.Workload
	oneOp.Ops = []result.Op{op}
	timed, err := s.time(ctx, &oneOp, d.candidates, s.Conditions, t.screened.For(op))
	if fault := process.AsFault(err); fault != nil {
		// The baseline has failed on the clock. That costs only this type's figures.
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
	return nil
}
