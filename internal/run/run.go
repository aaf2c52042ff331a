// Package run is the pipeline, top to bottom:
//
//	target + samples → build → check → measure → result
package run

import (
	"cmp"
	"context"
	"os"
	"time"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/progress"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/target"
	"github.com/marshalbench/marshalbench/internal/units"
)

// Options say what to run.
type Options struct {
	// Run is recorded in the result. If its Time is zero, nothing is timed.
	result.Run
	// Dir is the absolute path of the directory that the user stands in.
	Dir     string
	Target  target.Spec
	Samples sample.Set
	// Candidates starts with the baseline.
	Candidates []catalog.Candidate
	Codecs     []target.Spec
	Tags       string
	Limits     process.Limits
	Pins       build.Pins
	Progress   *progress.Meter
}

// Run checks the candidates and times them. If ctx ends once the checking has
// begun, the result holds what was finished and is marked as interrupted.
func Run(ctx context.Context, o Options) (*result.Result, error) {
	defer o.Progress.End()
	builder, err := build.Open(ctx, moduleDir(o), o.Tags, o.Pins)
	if err != nil {
		return nil, err
	}
	defer builder.Close()

	p := &pipeline{Options: o, builder: builder}
	// The baseline goes first, to show a wrong type or sample before a long build.
	for _, step := range []func(context.Context) error{p.resolve, p.buildBaseline, p.checkFit, p.buildOthers} {
		if err := step(ctx); err != nil {
			return nil, cmp.Or(ctx.Err(), err)
		}
	}
	err = p.check(ctx)
	if err == nil && o.Time > 0 {
		err = p.measure(ctx)
	}
	if err != nil && ctx.Err() == nil {
		return nil, err
	}
	return p.result(err != nil), nil
}

// moduleDir returns where to look for go.mod. A target that is named by its
// directory may be in another module than the one that the user stands in.
func moduleDir(o Options) string {
	dir := o.Target.Dir(o.Dir)
	if info, err := os.Stat(dir); err == nil && info.IsDir() && !build.SameModule(o.Dir, dir) {
		return dir
	}
	return o.Dir
}

// A pipeline holds what each step hands to the next.
type pipeline struct {
	Options
	builder  *build.Builder
	target   target.Symbol
	entries  []*entry // the baseline first
	workload result.Workload
}

// An entry is a candidate on its way through the pipeline.
type entry struct {
	id     string
	recipe build.Recipe
	// binary is nil if it could not be built, and unavailable says why.
	binary      *build.Binary
	unavailable string
	engine      string
	sizes       map[result.Op]int64
}

func (p *pipeline) program(e *entry) process.Program {
	return process.Program{Path: e.binary.Path, Config: e.recipe.Candidate.Config.Name, Dir: p.Dir, Limits: p.Limits}
}

func (p *pipeline) warn(warnings ...result.Warning) {
	for _, w := range warnings {
		p.workload.Warnings = append(p.workload.Warnings, w)
		p.Progress.Warn(w.Message)
	}
}

// measuringTime is the estimate before there is a plan. The control is one more.
func (p *pipeline) measuringTime() time.Duration {
	return p.Time * time.Duration((len(p.entries)+1)*len(p.Ops))
}

func (p *pipeline) startWorkload() {
	p.workload = result.Workload{
		Name: p.target.Name, Documents: len(p.Samples.Documents), Bytes: p.Samples.Bytes(),
		Warnings: []result.Warning{}, Checks: []result.Check{}, Timings: []result.Timing{},
	}
	if skipped := p.Samples.Skipped; len(skipped) > 0 {
		p.warn(result.Warning{Code: result.SkippedFiles, Message: "left out " + units.Count(len(skipped), "file") +
			" without the ending .json, .jsonl or .ndjson; name any that is a sample: " + units.List(skipped, 3)})
	}
}
