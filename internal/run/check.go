package run

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/repro"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

func (p *pipeline) checkFit(ctx context.Context) error {
	if p.generated {
		return nil
	}
	keys, warnings, err := check.Fit(ctx, p.program(p.entries[0]), p.Target, p.symbol.Name, p.Samples.Documents)
	if p.Source == "" { // an inferred type has its keys from the samples
		p.found.Keys = keys
	}
	p.warn(warnings...)
	return err
}

func (p *pipeline) check(ctx context.Context) error {
	job := check.Job{
		Documents: p.Samples.Documents, Ops: p.Ops,
		Probe: p.Probes, Seed: p.Seed,
		Probing: func(total int) { p.begin("running "+units.Count(total, "probe"), total) },
		Done:    func(n int) { p.Progress.Advance(int64(n)) },
	}
	for _, e := range p.entries {
		if e.binary != nil {
			job.Subjects = append(job.Subjects, check.Subject{ID: e.id, Class: p.class(e), Program: p.program(e), Siblings: p.siblings(e)})
		}
	}
	p.begin("checking "+units.Count(len(job.Documents), "document"), len(job.Documents)*len(job.Ops))
	report, err := check.Run(ctx, job)
	p.warn(report.Warnings...)
	p.found.Probing = report.Probing
	outcomes := report.Outcomes

	for _, e := range p.entries {
		c := result.NewCheck(e.id, p.class(e), p.Ops, result.Unavailable)
		if c.Reason = e.unavailable; e.binary != nil {
			c, e.checked, outcomes = outcomes[0].Check, outcomes[0], outcomes[1:]
		}
		p.found.Checks = append(p.found.Checks, c)
	}
	if p.entries[0].checked.WritesInput {
		p.warn(result.Warning{Code: result.WritesInput, Message: "an UnmarshalJSON method writes into the bytes that it is given, " +
			"which belong to its caller; decoding is timed on a copy, and the times include making it"})
	}
	if err == nil && len(p.found.Checks) > 1 && !p.found.AnyCompared() {
		p.warn(result.Warning{Code: result.Uncompared, Message: "no candidate could be compared with encoding/json; the report says why"})
	}
	return err
}

func (p *pipeline) class(e *entry) result.Class {
	switch {
	case e.recipe.Candidate.Library.Binary:
		return result.Binary
	case p.symbol.Untyped():
		return result.Tree
	}
	return result.Typed
}

// siblings returns the other configurations of an entry's library and version
// that some binary of this run can serve, whether they were asked for or not.
func (p *pipeline) siblings(e *entry) []check.Subject {
	var siblings []check.Subject
	own := e.recipe.Candidate
	for _, config := range own.Library.Configs {
		sibling := build.Recipe{Candidate: own}
		sibling.Candidate.Config = config
		i := slices.IndexFunc(p.entries, func(other *entry) bool { return other.binary != nil && other.recipe.Key() == sibling.Key() })
		if i >= 0 && config.Name != own.Config.Name {
			program := p.program(p.entries[i])
			program.Config = config.Name
			siblings = append(siblings, check.Subject{ID: sibling.Candidate.ID(), Program: program})
		}
	}
	return siblings
}

func (p *pipeline) writeRepros(ctx context.Context) error {
	var cases []repro.Case
	for _, e := range p.entries {
		if findings := p.found.Check(e.id).Findings; len(findings) > 0 {
			cases = append(cases, repro.Case{ID: e.id.String(), Recipe: e.recipe, Binary: e.binary, Findings: findings})
		}
	}
	dir := p.Repro
	if len(p.Workloads) > 1 {
		dir = filepath.Join(dir, p.name())
	}
	notes, err := repro.Write(ctx, p.builder, dir, cases)
	for _, note := range notes {
		p.Progress.Warn(note)
	}
	return err
}
