package build

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/target"
)

// findAllRefused completes an error with the other targets that the compiler refuses.
//
// The go command does not compile a package whose imports failed, so one build may not
// show them all. This builds without the known ones until no more turn up. The last
// of these builds is the one that the caller needs next, and will find in the cache.
func (b *Builder) findAllRefused(ctx context.Context, r Recipe, refused *SymbolError) error {
	for {
		remaining := slices.DeleteFunc(slices.Clone(r.Targets), func(t target.Symbol) bool {
			_, isRefused := refused.Targets[t.ID()]
			return isRefused
		})
		if len(remaining) == 0 || len(remaining) == len(r.Targets) {
			return refused
		}
		r.Targets = remaining
		_, err := b.buildWorker(ctx, r)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		more, ok := errors.AsType[*SymbolError](err)
		if !ok {
			return refused
		}
		refused = refused.join(more)
	}
}

// withAllErrors returns the whole output of a failed build, if the compiler stopped
// after its ten errors for a package. Only the packages that failed are compiled
// again without that limit, so all others stay in the go command's cache.
func (b *Builder) withAllErrors(ctx context.Context, w *workspace, buildErr error) error {
	failure, ok := errors.AsType[*gotool.Error](buildErr)
	if !ok || !strings.Contains(failure.Output, ": too many errors") {
		return buildErr
	}
	dir, err := w.write(b.cache)
	if err != nil {
		return err
	}
	flags := []string{"-o", os.DevNull, "-pgo=off"}
	var packages []string
	for _, heading := range packageHeading.FindAllStringSubmatch(failure.Output, -1) {
		flags = append(flags, "-gcflags="+heading[1]+"=-e")
		packages = append(packages, heading[1])
	}
	if _, err := b.run(ctx, w, dir, "build", append(flags, packages...)...); err != nil {
		return err
	}
	return buildErr
}
