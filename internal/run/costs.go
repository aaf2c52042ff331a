package run

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/cost"
	"github.com/marshalbench/marshalbench/internal/measure"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// costs is what the stage measureCosts returns.
type costs struct {
	startup  []result.Startup
	binaries []result.BinarySize
	memory   []result.Memory
	streams  []result.Stream
	profiles []result.Profile
	findings []candidateFinding
	warnings []result.Warning
}

// measureCosts measures first calls and the workers' sizes, and memory and profiles
// if they are wanted, for what w has timings of. With an error it returns what was finished.
func (s stages) measureCosts(
	ctx context.Context, p plan, w *result.Workload, candidates []checkedCandidate,
	conditions []measure.Condition, documents []sample.Document,
) (out costs, err error) {
	m := &cost.Meter{
		Documents: sample.Contents(documents), Timed: w,
		Begin: func(title string, steps int) { s.beginQuietly(title, int64(steps), 0) },
		Done:  func() { s.Progress.Advance(1) },
	}
	for _, c := range candidates {
		if c.binary != nil {
			m.Candidates = append(m.Candidates, cost.Candidate{
				ID: c.id, Program: c.program, CPP: c.isCPP(), OtherFormat: c.class.IsOtherFormat(),
			})
		}
	}
	defer func() { out.addFailures(m.Failures, w) }()

	out.startup, err = m.Startup(ctx)
	if err != nil {
		return out, err
	}
	out.binaries, err = binarySizes(w, candidates)
	if err != nil {
		return out, err
	}
	if s.Memory {
		out.memory, err = m.Memory(ctx, conditions, s.Time)
		if err != nil {
			return out, err
		}
		out.warnings = platformWarnings(out.memory)
		out.streams, err = m.Streams(ctx)
		if err != nil {
			return out, err
		}
	}
	if s.Profile != "" {
		out.profiles, err = m.Profiles(ctx, s.profiling(p, w, conditions))
	}
	return out, err
}

// binarySizes returns how much larger each Go candidate's worker is than the baseline's.
func binarySizes(w *result.Workload, candidates []checkedCandidate) ([]result.BinarySize, error) {
	baseline, err := os.Stat(find(candidates, w.Baseline).binary.Path)
	if err != nil {
		return nil, err
	}
	var sizes []result.BinarySize
	for _, c := range candidates {
		if c.isCPP() || c.id != w.Baseline && !w.Check(c.id).Compared() {
			continue
		}
		own, err := os.Stat(c.binary.Path)
		if err != nil {
			return nil, err
		}
		sizes = append(sizes, result.BinarySize{Candidate: c.id, AddedBytes: own.Size() - baseline.Size()})
	}
	return sizes, nil
}

// platformWarnings names the figures of memory that this system cannot give.
func platformWarnings(all []result.Memory) []result.Warning {
	var warnings []result.Warning
	missing := func(figure result.Figure) {
		warnings = append(warnings, result.Warning{Code: result.NotMeasured, Args: &result.WarningArgs{Figure: figure}})
	}
	if slices.ContainsFunc(all, func(m result.Memory) bool { return m.PeakRSSBytes == nil }) {
		missing(result.FigurePeakRSS)
	}
	if slices.ContainsFunc(all, func(m result.Memory) bool { return m.Collections != nil && m.GCShare == nil }) {
		missing(result.FigureGCShare)
	}
	return warnings
}

// profiling says where a workload's profiles go, and whose code counts as the user's in them.
func (s stages) profiling(p plan, w *result.Workload, conditions []measure.Condition) cost.Profiling {
	shown := s.Profile
	if len(s.Workloads) > 1 {
		shown = filepath.Join(shown, cost.FileName(w.Name))
	}
	own := append(s.builder.Modules(), "main")
	switch pkg := p.target.Package; {
	case pkg != nil && p.BuiltIn != nil:
		own = append(own, pkg.ImportPath)
	case pkg != nil && pkg.Module != nil:
		own = append(own, pkg.Module.Path)
	}
	main := slices.IndexFunc(conditions, func(c measure.Condition) bool { return c.Condition == w.MainCondition() })
	return cost.Profiling{Dir: sample.Resolve(s.Dir, shown), Shown: shown, Condition: conditions[main], Time: s.Time, Own: own}
}

// addFailures adds one warning for each figure and fault, which names the rows that lack the figure.
func (c *costs) addFailures(failures []cost.Failure, w *result.Workload) {
	// They were recorded in the order in which workers happened to fail.
	position := func(f cost.Failure) int {
		return slices.IndexFunc(w.Checks, func(c result.Check) bool { return c.Candidate == f.Candidate })
	}
	slices.SortStableFunc(failures, func(a, b cost.Failure) int { return position(a) - position(b) })

	type reason struct {
		figure result.Figure
		fault  process.Fault
	}
	var reasons []reason
	rows := map[reason][]result.Row{}
	for _, f := range failures {
		why := reason{f.Figure, *f.Fault}
		if rows[why] == nil {
			reasons = append(reasons, why)
		}
		rows[why] = append(rows[why], f.Row)
		// Memory is measured in a plain pass over the samples, so a crash there is also a finding.
		if f.Figure == result.FigureMemory && !f.Fault.Limit && f.Candidate != w.Baseline {
			finding := check.FindingOf(f.Op, f.Fault, phase(cause.MeasuringMemory, f.Condition))
			c.findings = append(c.findings, candidateFinding{f.Candidate, finding})
		}
	}
	for _, why := range reasons {
		c.warnings = append(c.warnings, notMeasured(why.figure, rows[why], &why.fault))
	}
}
