// Package run is the pipeline, top to bottom:
//
//	target + samples → build → check → measure → result
//
// A built-in workload takes the same path as a user's type.
package run

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/measure"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/progress"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/target"
)

// Options say what to run.
type Options struct {
	// Run is recorded in the result. If its Time is zero, nothing is timed.
	result.Run
	// Dir is the absolute path of the directory that the user stands in.
	Dir       string
	Workloads []Workload
	Codecs    []target.Spec
	Probes    bool
	Swap      Swap
	// Conditions starts with the one that the recommendation goes by.
	Conditions []measure.Condition
	// Latency and Memory add those measurements.
	Latency, Memory bool
	// Profile is the directory for profiles as the user typed it, if they are wanted.
	Profile string
	// Redact keeps the samples' keys out of the warnings that are shown on the way.
	Redact bool
	// Repro is the directory for a test of each finding, if they are wanted.
	Repro    string
	Tags     string
	Limits   process.Limits
	Pins     build.Pins
	Progress *progress.Meter
}

// A Workload is a target with documents, and what to run on them.
type Workload struct {
	Target target.Spec
	// Source declares the target, if that was inferred from the samples.
	Source string
	// Samples has the documents, unless they are to be generated.
	Samples sample.Set
	// BuiltIn is nil for a user's own type.
	BuiltIn *catalog.Workload
	// Candidates starts with the baseline.
	Candidates []catalog.Candidate
	Ops        []result.Op
}

func (w Workload) name() string {
	switch {
	case w.BuiltIn != nil:
		return w.BuiltIn.Name
	case w.Source != "":
		return path.Base(w.Target.Package) + "." + w.Target.Expr
	}
	return w.Target.Expr
}

// Run checks the candidates and times them, a workload at a time. If it has to
// stop early, the result holds what was finished, or is nil if nothing was.
func Run(ctx context.Context, o Options) (*result.Result, error) {
	defer o.Progress.End()
	builder, err := build.Open(ctx, moduleDir(o), o.Tags, o.Pins)
	if err != nil {
		return nil, err
	}
	defer builder.Close()

	r := &result.Result{Format: result.Format, Run: o.Run}
	for i, w := range o.Workloads {
		p := &pipeline{Options: o, Workload: w, builder: builder}
		if len(o.Workloads) > 1 {
			p.label = fmt.Sprintf("%s (%d of %d): ", w.name(), i+1, len(o.Workloads))
		}
		err = p.run(ctx)
		// An interruption leaves a workload in part, and any other error leaves none.
		if err == nil || ctx.Err() != nil && len(p.found.Checks) > 0 {
			p.record(r)
			decide.Rank(r, &r.Workloads[len(r.Workloads)-1])
		}
		if err != nil {
			r.Interrupted, err = true, fmt.Errorf("%s%w", p.label, cmp.Or(ctx.Err(), err))
			break
		}
	}
	if len(r.Workloads) == 0 {
		return nil, err
	}
	return r, err
}

// moduleDir returns where to look for go.mod.
func moduleDir(o Options) string {
	first := o.Workloads[0]
	// The suite gives the same results wherever it runs, unless it needs the user's code.
	if first.BuiltIn != nil {
		if len(o.Codecs) == 0 {
			return ""
		}
		return o.Dir
	}
	// A target that is named by its directory may be in another module.
	dir := first.Target.Dir(o.Dir)
	if info, err := os.Stat(dir); err == nil && info.IsDir() && !build.SameModule(o.Dir, dir) {
		return dir
	}
	return o.Dir
}
