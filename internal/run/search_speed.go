package run

import (
	"context"
	"time"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/measure"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

const (
	// screeningTime and confirmingTime are how long each set of options is timed, in each operation.
	screeningTime  = 80 * time.Millisecond
	confirmingTime = 200 * time.Millisecond
	// leastGain is the speed-up that an option must show: as an estimate to be confirmed, and then as its lower bound.
	leastGain = 1.02
)

// keepFaster keeps those of the options that are there for speed which are shown to be faster.
// It times them twice, since the forks that pick an option would flatter it.
func (o *optionSearch) keepFaster(ctx context.Context) error {
	o.retrier.Close() // nothing else is to run
	promising, err := o.timeOptions(ctx, screeningTime, func(i result.Interval) bool { return i.Value >= leastGain })
	if err != nil {
		return err
	}
	o.KeepFaster(promising)
	confirmed, err := o.timeOptions(ctx, confirmingTime, func(i result.Interval) bool { return i.Low >= leastGain })
	o.KeepFaster(confirmed)
	return err
}

// timeOptions returns the largest speed-up of each option that has one which is good enough.
func (o *optionSearch) timeOptions(
	ctx context.Context, each time.Duration, isEnough func(result.Interval) bool,
) (map[candidate.Option]result.OptionSpeedup, error) {
	best := map[candidate.Option]result.OptionSpeedup{}
	for _, t := range o.targets {
		for _, op := range wire.Ops() {
			speedups, err := o.timeWithoutEach(ctx, t, op, each)
			if err != nil {
				return nil, err
			}
			for option, speedup := range speedups {
				if isEnough(speedup) && speedup.Value > best[option].Speedup.Value {
					best[option] = result.OptionSpeedup{Op: op, Speedup: speedup}
				}
			}
		}
	}
	return best, nil
}

// timeWithoutEach times the chosen options in one operation, in turns with the same
// options less one. It returns what each option gains.
func (o *optionSearch) timeWithoutEach(
	ctx context.Context, t *searchTarget, op result.Op, each time.Duration,
) (map[candidate.Option]result.Interval, error) {
	all := o.Candidate()
	options := lists.Filter(o.ForSpeed(), func(option candidate.Option) bool { return affects(all, option, op) })
	if len(options) == 0 || len(t.timed[op]) == 0 {
		return nil, nil
	}
	row := func(id candidate.ID, c catalog.Candidate) measure.Candidate {
		program := t.candidate.withOptions(c).program
		return measure.Candidate{ID: id, Baseline: all.ID(), Ops: []result.Op{op}, Layouts: startersOf(program, []string{program.Path})}
	}
	idWithout := func(option candidate.Option) candidate.ID {
		return candidate.ID{Name: all.Library.Name}.WithOptions([]candidate.Option{option.Opposite()})
	}
	// The job names no baseline, so that no control is timed.
	job := measure.Job{
		Candidates: []measure.Candidate{row(all.ID(), all)},
		Documents:  sample.Contents(t.timed[op]), Conditions: []measure.Condition{{Condition: result.DefaultCondition()}},
		Budget: measure.Budget{Time: each}, Seed: o.Seed, Memory: workersMemory(),
		// Results that go wrong over many calls are for the candidate's own check to find.
		Judge:   func(*measure.Series, []byte, []wire.Outcome, []wire.Outcome) []measure.Change { return nil },
		Planned: func(time.Duration) {}, Done: func(time.Duration) {},
	}
	for _, option := range options {
		job.Candidates = append(job.Candidates, row(idWithout(option), all.With(option.Opposite())))
	}
	series, err := measure.Run(ctx, job)
	if process.AsFault(err) != nil {
		return nil, nil // it fails on the documents, as its check will report
	}
	if err != nil {
		return nil, err
	}

	gains := map[candidate.Option]result.Interval{}
	timings := measure.Timings(series)
	for _, option := range options {
		without := lists.Find(timings, func(t result.Timing) bool { return t.Candidate == idWithout(option) })
		if without != nil {
			gains[option] = without.Speedup.Inverse()
		}
	}
	return gains, nil
}

// affects reports whether one of a candidate's options has a say in an operation.
func affects(c catalog.Candidate, option candidate.Option, op result.Op) bool {
	declared := c.Option(option.Name)
	if op.Decodes() {
		return declared.Decodes
	}
	return declared.Encodes
}
