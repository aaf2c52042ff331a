package run

import (
	"context"
	"time"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/progress"
	"github.com/marshalbench/marshalbench/internal/redact"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/target"
)

// A pipeline takes one workload through the steps, and holds what each hands to the next.
type pipeline struct {
	Options
	Workload
	builder *build.Builder
	// label goes before every message in a run of several workloads.
	label string

	symbol    target.Symbol
	generated bool        // whether the documents are
	entries   []*entry    // the baseline first
	code      *build.Code // the target's, once a deep swap is in question
	found     result.Workload
}

// An entry is a candidate on its way through the pipeline.
type entry struct {
	id     candidate.ID
	recipe build.Recipe
	// binary is nil if there is none, and unavailable says why.
	binary      *build.Binary
	unavailable string
	checked     check.Outcome
}

func (e *entry) isCPP() bool { return e.recipe.Candidate.Library.Kind == catalog.CPP }

func (p *pipeline) run(ctx context.Context) error {
	// The baseline goes first, to show a wrong type or sample before a long build.
	steps := []func(context.Context) error{p.addSource, p.resolve, p.buildBaseline, p.load, p.checkFit, p.addDeep, p.buildOthers, p.check, p.proveSwaps}
	if p.Repro != "" {
		steps = append(steps, p.writeRepros)
	}
	steps = append(steps, p.checkConcurrently)
	if p.Time > 0 {
		steps = append(steps, p.measure, p.measureCosts)
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (p *pipeline) addSource(context.Context) error {
	if p.Source == "" {
		return nil
	}
	return p.builder.AddInferred(p.Source)
}

func (p *pipeline) program(e *entry) process.Program {
	return process.Program{
		Path: e.binary.Path, Config: e.recipe.Candidate.Config.Name, Target: p.symbol.ID(), Dir: p.Dir, Limits: p.Limits,
		// If the user's own code needs the copy, all pay for it alike.
		CopyInput: e.checked.WritesInput || p.entries[0].checked.WritesInput,
	}
}

func (p *pipeline) warn(warnings ...result.Warning) {
	for _, w := range warnings {
		p.found.Warnings = append(p.found.Warnings, w)
		if p.Redact {
			w = redact.Warning(w, p.found.Keys)
		}
		p.Progress.Warn(p.label + w.Message)
	}
}

// begin starts a stage that comes before the measuring. The control is one entry more.
func (p *pipeline) begin(title string, total int) {
	p.Progress.Begin(progress.Stage{
		Title: p.label + title, Total: int64(total), Then: p.Time * time.Duration((len(p.entries)+1)*len(p.Ops)*len(p.Conditions)),
	})
}
