package build

import (
	"context"
	"errors"
	"os"

	"github.com/marshalbench/marshalbench/internal/revision"
)

// Checkout returns a directory in the cache that has a revision of the user's repository.
func (b *Builder) Checkout(ctx context.Context, r revision.Revision) (string, error) {
	key := files{"root": r.Root, "commit": r.Commit}
	if work := b.tool.GoWork; work != "" {
		if os.Getenv("GOWORK") != "" {
			return "", errors.New("GOWORK is set, and would build the revision from the working tree; unset it, and let the go command find go.work")
		}
		content, err := os.ReadFile(work)
		if err != nil {
			return "", err
		}
		key[work] = string(content)
	}
	return b.cache.ensure(revisionKind, key.key(), func(dir string) error {
		if err := r.Extract(ctx, dir); err != nil {
			return err
		}
		return r.Relink(dir, b.tool.GoWork)
	})
}
