package build

import (
	"context"
	"errors"

	"github.com/marshalbench/marshalbench/internal/gotool"
)

// NotCompiling returns those of the user's packages that do not compile.
func (b *Builder) NotCompiling(ctx context.Context, importPaths []string) ([]string, error) {
	if len(importPaths) == 0 {
		return nil, nil
	}
	w := b.newWorkspace(b.tool)
	dir, err := w.write(b.cache)
	if err != nil {
		return nil, err
	}
	var failed []string
	for _, path := range importPaths {
		// With -export, go list compiles a package, and links nothing.
		_, err := b.run(ctx, w, dir, "list", "-export", path)
		if _, isRefused := errors.AsType[*gotool.Error](err); isRefused && ctx.Err() == nil {
			failed = append(failed, path)
		} else if err != nil {
			return nil, err
		}
	}
	return failed, nil
}
