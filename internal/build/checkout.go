package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/marshalbench/marshalbench/internal/revision"
)

// Checkout returns a directory in the cache that has a revision of the user's repository.
//
// From a partial clone it copies only the builder's modules and what they need.
// otherDirs are directories of the working tree whose modules will be built too.
func (b *Builder) Checkout(ctx context.Context, r revision.Revision, otherDirs ...string) (string, error) {
	build := revision.Build{
		Dirs:    slices.Concat([]string{b.dir}, b.project.dirs, otherDirs),
		GoWork:  b.tool.GoWork,
		AnyFile: b.flagsMayNameFiles(),
	}
	if build.GoWork != "" && os.Getenv("GOWORK") != "" {
		return "", errors.New("GOWORK is set, and would build the revision from the working tree; " +
			"unset it, and let the go command find go.work")
	}
	tree, err := r.List(ctx, b.scratch)
	if err != nil {
		return "", err
	}

	inputs := files{"root": r.Root, "commit": r.Commit, "submodules": fmt.Sprintf("%q", tree.Submodules)}
	if tree.Partial() {
		inputs["needed"] = fmt.Sprintf("%q %t", build.Dirs, build.AnyFile)
	}
	if build.GoWork != "" {
		content, err := os.ReadFile(build.GoWork)
		if err != nil {
			return "", err
		}
		inputs[build.GoWork] = string(content)
	}
	return b.cache.ensure(revisionKind, inputs.key(), func(dir string) error {
		return tree.Extract(ctx, dir, build)
	})
}

// flagsMayNameFiles reports whether GOFLAGS has a flag that can make the build read a further file.
func (b *Builder) flagsMayNameFiles() bool {
	pgo := b.tool.Flag("pgo")
	return pgo != "" && pgo != pgoOff || b.tool.Flag("gcflags") != "" || b.tool.Flag("ldflags") != ""
}
