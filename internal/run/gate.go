package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/revision"
	"github.com/marshalbench/marshalbench/internal/target"
)

// GateOptions say what to compare the working tree with.
type GateOptions struct {
	// Base names the revision, and Target the type there.
	Base   string
	Target target.Spec
	// Threshold is the rise that fails, as a fraction.
	Threshold float64
	// Strict also fails the same JSON in other bytes.
	Strict bool
	// WithoutStd is set if the user named other candidates, and not the baseline.
	WithoutStd bool
}

// Gate compares each candidate of one workload with itself at a revision.
func Gate(ctx context.Context, o Options, g GateOptions) (*result.Result, error) {
	defer o.Progress.End()
	rev, err := revision.Find(ctx, moduleDir(o), g.Base)
	if err != nil {
		return nil, err
	}
	tree, err := openSide(ctx, o, "")
	if err != nil {
		return nil, err
	}
	defer tree.builder.Close()
	if o, err = optionsAt(ctx, tree, rev, g.Target); err != nil {
		return nil, err
	}
	base, err := openSide(ctx, o, "at "+g.Base+": ")
	if err != nil {
		return nil, errors.Join(ctx.Err(), fmt.Errorf("at %s: %w\nonly what was committed is there; if the type had another name, give that with --base-type", g.Base, err))
	}
	defer base.builder.Close()
	base.Dir = tree.Dir // only the code differs, and not where it runs

	r := &result.Result{Format: result.Format, Run: o.Run, Gate: &result.Gate{Base: g.Base, Commit: rev.Commit, Threshold: g.Threshold}}
	if err := tree.compareWith(ctx, base, g.WithoutStd); err != nil {
		return nil, err
	}
	if len(tree.Samples.Documents) > 0 {
		err = tree.measure(ctx)
	}
	if err != nil && ctx.Err() == nil {
		return nil, err
	}
	tree.record(r)
	for i := range r.Candidates {
		r.Candidates[i].Moved = nil // which would be against the revision's
	}
	r.Interrupted = err != nil
	decide.Gate(r.Gate, &r.Workloads[0], g.Strict)
	return r, err
}

// openSide builds all of one side's candidates. The caller closes its builder.
func openSide(ctx context.Context, o Options, label string) (*pipeline, error) {
	builder, err := build.Open(ctx, moduleDir(o), o.Tags, o.Pins)
	if err != nil {
		return nil, err
	}
	p := &pipeline{Options: o, Workload: o.Workloads[0], builder: builder, label: label}
	for _, step := range []func(context.Context) error{p.resolve, p.buildBaseline, p.buildOthers} {
		if err == nil {
			err = step(ctx)
		}
	}
	// A gate that passes over what it cannot build would pass anything.
	if i := slices.IndexFunc(p.entries, func(e *entry) bool { return e.binary == nil }); err == nil && i >= 0 {
		err = fmt.Errorf("%s cannot be compared: %s", p.entries[i].id, p.entries[i].unavailable)
	}
	if err != nil {
		return nil, errors.Join(err, builder.Close())
	}
	return p, nil
}

// optionsAt returns the options that name the same things in a copy of the revision.
func optionsAt(ctx context.Context, tree *pipeline, rev revision.Revision, renamed target.Spec) (Options, error) {
	o := tree.Options
	root, err := tree.builder.Checkout(ctx, rev)
	if err != nil {
		return o, err
	}
	there := func(dir string) string {
		if place, ok := rev.Within(dir); ok {
			return filepath.Join(root, place)
		}
		return dir
	}
	moved := func(spec target.Spec) target.Spec {
		if dir := spec.Dir(tree.Dir); dir != "" && spec.Package != "" {
			if _, ok := rev.Within(tree.Dir); !ok || filepath.IsAbs(spec.Package) || there(dir) == dir {
				spec.Package = there(dir)
			}
		}
		return spec
	}
	w := o.Workloads[0]
	w.Target = moved(cmp.Or(renamed, w.Target))
	o.Dir, o.Workloads, o.Codecs = there(o.Dir), []Workload{w}, nil
	for _, spec := range tree.Codecs {
		o.Codecs = append(o.Codecs, moved(spec))
	}
	// The user may stand in a directory that is newer than the revision.
	return o, os.MkdirAll(o.Dir, 0o755)
}
