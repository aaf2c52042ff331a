package run

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/cost"
	"github.com/marshalbench/marshalbench/internal/measure"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/progress"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/units"
	"github.com/marshalbench/marshalbench/internal/wording"
)

// measureCosts adds start-up to the timings, and memory and profiles if they are wanted.
func (p *pipeline) measureCosts(ctx context.Context) (err error) {
	w := &p.found
	m := &cost.Meter{
		Documents: sample.Contents(p.Samples.Documents), Timed: w, Done: func() { p.Progress.Advance(1) },
		Begin: func(title string, steps int) {
			p.Progress.Begin(progress.Stage{Title: p.label + title, Total: int64(steps), Quiet: true})
		},
	}
	for _, e := range p.entries {
		if e.binary != nil {
			m.Subjects = append(m.Subjects, cost.Subject{ID: e.id, Program: p.program(e), CPP: e.isCPP(), Binary: p.class(e) == result.Binary})
		}
	}
	defer func() { p.reportFailures(m.Failures) }()

	if w.Startup, err = m.Startup(ctx); err != nil {
		return err
	}
	if w.Binaries, err = p.binarySizes(); err != nil {
		return err
	}
	if p.Memory {
		if w.Memory, err = m.Memory(ctx, p.Conditions, p.Time); err != nil {
			return err
		}
		if slices.ContainsFunc(w.Memory, func(m result.Memory) bool { return m.PeakRSSBytes == nil }) {
			p.warn(result.Warning{Code: result.NotMeasured, Message: "peak resident memory is left out, because this system cannot tell it for one pass"})
		}
		if slices.ContainsFunc(w.Memory, func(m result.Memory) bool { return m.Collections != nil && m.GCShare == nil }) {
			p.warn(result.Warning{Code: result.NotMeasured, Message: "the collector's share is left out, because this system's processor clock is too coarse"})
		}
		if w.Streams, err = m.Streams(ctx); err != nil {
			return err
		}
	}
	if p.Profile != "" {
		w.Profiles, err = m.Profiles(ctx, p.profiling())
	}
	return err
}

func (p *pipeline) binarySizes() ([]result.BinarySize, error) {
	var sizes []result.BinarySize
	var baseline int64
	for _, e := range p.entries {
		if e.isCPP() || !p.found.Check(e.id).Compared() && e != p.entries[0] {
			continue
		}
		info, err := os.Stat(e.binary.Path)
		if err != nil {
			return nil, err
		}
		if e == p.entries[0] {
			baseline = info.Size()
		}
		sizes = append(sizes, result.BinarySize{Candidate: e.id, AddedBytes: info.Size() - baseline})
	}
	return sizes, nil
}

func (p *pipeline) profiling() cost.Profiling {
	shown := p.Profile
	if len(p.Workloads) > 1 {
		shown = filepath.Join(shown, cost.FileName(p.found.Name))
	}
	own := append(p.builder.Modules(), "main")
	if pkg := p.symbol.Package; pkg != nil && p.BuiltIn != nil {
		own = append(own, pkg.ImportPath)
	} else if pkg != nil && pkg.Module != nil {
		own = append(own, pkg.Module.Path)
	}
	main := slices.IndexFunc(p.Conditions, func(c measure.Condition) bool { return c.Condition == p.found.Main() })
	return cost.Profiling{Dir: sample.Resolve(p.Dir, shown), Shown: shown, Condition: p.Conditions[main], Time: p.Time, Own: own}
}

// reportFailures says once for each cause which figures are missing. A crash
// in a plain pass over the samples is also a finding.
func (p *pipeline) reportFailures(failures []cost.Failure) {
	slices.SortStableFunc(failures, func(a, b cost.Failure) int {
		return slices.Index(p.entries, p.entry(a.ID)) - slices.Index(p.entries, p.entry(b.ID))
	})
	for len(failures) > 0 {
		first := failures[0]
		var names []string
		failures = slices.DeleteFunc(failures, func(f cost.Failure) bool {
			if f.Figure != first.Figure || *f.Fault != *first.Fault {
				return false
			}
			if names = append(names, f.Label(f.ID.String()+" "+string(f.Op))); f.Figure == "memory" && !f.Fault.Limit && f.ID != candidate.Std() {
				p.found.Check(f.ID).Add(check.FindingOf(f.Op, f.Fault, f.Label("while its memory is measured")))
			}
			return true
		})
		p.warnMissing(first.Figure, names, first.Fault)
	}
}

func (p *pipeline) warnMissing(figure string, names []string, fault *process.Fault) {
	cause := wording.Fault(fault.Cause)
	// The detail of any other fault may quote the samples, which only findings do.
	if fault.Limit {
		cause = fault.Error()
	}
	p.warn(result.Warning{Code: result.NotMeasured, Message: fmt.Sprintf("the %s of %s was not measured: it %s", figure, units.List(names, 6), cause)})
}
