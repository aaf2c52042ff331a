package run

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/shirou/gopsutil/v4/mem"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/measure"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// timed is what the stage time returns.
type timed struct {
	timings []result.Timing
	// conditions are those under which anything could be timed.
	conditions []result.Condition
	findings   []candidateFinding
	warnings   []result.Warning
}

// time times the candidates in the operations in which w's checks have not failed
// them. After an interruption it returns the forks that were finished.
func (s stages) time(
	ctx context.Context, w *result.Workload, candidates []checkedCandidate,
	conditions []measure.Condition, documents []sample.Document,
) (timed, error) {
	isCPP := func(id candidate.ID) bool { return find(candidates, id).isCPP() }
	job := measure.Job{
		Baseline: w.Baseline, Documents: sample.Contents(documents), Conditions: conditions,
		Budget: s.budget(), Contests: decide.Contests(w, isCPP), DecisiveOps: w.DecisiveOps(),
		Latency: s.Latency, Seed: s.Seed, Memory: workersMemory(),
		Judge:   judgeOf(w, candidates, documents),
		Planned: func(total time.Duration) { s.beginQuietly("measuring", int64(total), total) },
		Done:    func(d time.Duration) { s.Progress.Advance(int64(d)) },
	}
	toTime := lists.Filter(candidates, func(c checkedCandidate) bool { return len(opsToTime(w.Ops, w.Check(c.id))) > 0 })
	if err := s.addLayouts(ctx, toTime); err != nil {
		return timed{}, err
	}
	for _, c := range toTime {
		plain := measure.Candidate{
			ID: c.id, Baseline: w.BaselineOf(c.id), Ops: opsToTime(w.Ops, w.Check(c.id)), CPP: c.isCPP(),
			Layouts: startersOf(c.program, c.binary.Layouts()),
		}
		job.Candidates = append(job.Candidates, plain)
		if s.timesConversion(w, c) {
			job.Candidates = append(job.Candidates, converting(plain, c))
		}
	}
	s.begin("planning", 1)
	allSeries, err := measure.Run(ctx, job)
	series := lists.Filter(allSeries, func(s *measure.Series) bool { return !isConverting(s.ID) })

	out := timed{timings: measure.Timings(series), warnings: initWarnings(candidates)}
	for i := range out.timings {
		addSizes(&out.timings[i], w.Baseline, candidates, len(documents))
	}
	out.addConversions(allSeries)
	for _, c := range conditions {
		if slices.ContainsFunc(out.timings, func(t result.Timing) bool { return t.Condition == c.Condition }) {
			out.conditions = append(out.conditions, c.Condition)
		}
	}
	for _, one := range series {
		// With an error, the error itself reports a baseline's fault.
		if err == nil || one.HasOwnFault() {
			out.addFault(one, w.Check(one.ID))
		}
	}
	out.addChangedResults(series, w)
	out.warnings = append(out.warnings, measure.Warnings(out.timings, series, s.Time)...)
	return out, err
}

// budget returns how long each candidate is timed in each operation.
func (o Options) budget() measure.Budget {
	return measure.Budget{Time: o.Time, NoisyTime: o.NoisyTime, Precision: o.Precision}
}

// opsToTime leaves out the operations that a candidate lacks or has failed. One in
// which it differs is timed, and not ranked.
func opsToTime(ops []result.Op, c *result.Check) []result.Op {
	return slices.DeleteFunc(slices.Clone(ops), func(op result.Op) bool {
		verdict := c.Ops[op].Samples
		return verdict == result.Failed || verdict == result.Unavailable || verdict == result.NotOffered
	})
}

// addFault turns a series' fault into a finding, or into a warning if the candidate is not to blame.
func (t *timed) addFault(s *measure.Series, checked *result.Check) {
	if s.Fault == nil {
		return
	}
	row := result.Row{Candidate: s.ID, Op: s.Op, Condition: s.Condition.Condition}
	// A condition such as gogc=off can take any library past the memory limit.
	conditionIsToBlame := s.Fault.Cause == cause.OutOfMemory && row.Condition != result.DefaultCondition()
	switch {
	case s.IsBaseline(), s.HasOwnFault() && conditionIsToBlame:
		t.warnings = append(t.warnings, notMeasured(result.FigureTime, []result.Row{row}, s.Fault))
	case s.HasOwnFault():
		f := check.FindingOf(s.Op, s.Fault, phase(cause.Timing, row.Condition))
		isSame := func(known result.Finding) bool { return known.Op == f.Op && known.Got == f.Got }
		isOwnAndSame := func(known candidateFinding) bool { return known.id == s.ID && isSame(known.Finding) }
		// One fault under several conditions is one finding.
		if !slices.ContainsFunc(checked.Findings, isSame) && !slices.ContainsFunc(t.findings, isOwnAndSame) {
			t.findings = append(t.findings, candidateFinding{s.ID, f})
		}
	}
}

// phase returns the details of a cause that showed in a phase, under a condition.
func phase(during cause.Phase, c result.Condition) cause.Details {
	return cause.Details{During: during, CPU: c.CPU, Goroutines: c.Goroutines, GC: c.GC}
}

// notMeasured returns the warning that a fault has cost some rows a figure.
func notMeasured(figure result.Figure, rows []result.Row, fault *process.Fault) result.Warning {
	args := &result.WarningArgs{Figure: figure, Rows: rows, Cause: fault.Cause}
	// The detail of any other fault may quote the samples, which only findings do.
	if fault.Limit {
		args.Limit = fault.Detail
	}
	return result.Warning{Code: result.NotMeasured, Args: args}
}

// initWarnings warns if an init function in any worker changes a setting of the runtime.
func initWarnings(candidates []checkedCandidate) []result.Warning {
	var settings []string
	for _, c := range candidates {
		settings = append(settings, c.InitChanged...)
	}
	if len(settings) == 0 {
		return nil
	}
	slices.Sort(settings)
	return []result.Warning{{Code: result.InitChangesRuntime, Args: &result.WarningArgs{Settings: slices.Compact(settings)}}}
}

// addSizes fills in the figures of a timing that depend on the documents' encoded size.
func addSizes(t *result.Timing, baseline candidate.ID, candidates []checkedCandidate, documents int) {
	id := t.Candidate
	if id == candidate.Control() {
		id = baseline
	}
	ownSize := find(candidates, id).Sizes[t.Op]
	jsonSize := find(candidates, baseline).Sizes[t.Op]
	if jsonSize == 0 {
		jsonSize = ownSize // in a gate, whose first library may lack the operation
	}
	t.EncodedBytes = int64(math.Round(float64(ownSize) / float64(documents)))
	t.GzipBytes = int64(math.Round(float64(find(candidates, id).GzipSizes[t.Op]) / float64(documents)))
	bytesPerNs := float64(jsonSize) / float64(documents) / t.NsPerOp
	t.MBPerSecond = 1e3 * bytesPerNs
}

// workersMemory returns the most that the workers of one fork should take together.
func workersMemory() int64 {
	const most = 3e9
	if memory, err := mem.VirtualMemory(); err == nil {
		return min(int64(memory.Available/2), most)
	}
	return most
}
