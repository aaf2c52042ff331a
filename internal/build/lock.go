package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/marshalbench/marshalbench/internal/units"
)

// retry is how often a lock that another run has is tried again.
const retry = 50 * time.Millisecond

// A hold keeps entries from being removed while a run may use them.
type hold struct {
	cache cache
	lock  *flock.Flock
	limit int64
}

func (c cache) lock() *flock.Flock { return flock.New(filepath.Join(string(c), "marshalbench.lock")) }

func (c cache) hold(ctx context.Context) (*hold, error) {
	limit, err := units.ParseSize(cmp.Or(os.Getenv(EnvCacheLimit), "2GB"))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", EnvCacheLimit, err)
	}
	h := &hold{c, c.lock(), limit}
	if _, err := h.lock.TryRLockContext(ctx, retry); err != nil {
		return nil, cmp.Or(ctx.Err(), cacheError(err))
	}
	return h, nil
}

// release also trims the cache, if no other run holds it.
func (h *hold) release() error {
	if err := h.lock.Close(); err != nil {
		return err
	}
	_, err := h.cache.trim(h.limit)
	if errors.Is(err, errInUse) {
		return nil
	}
	return err
}

// await is for an entry that takes so long to make that a second run had better wait for the first.
func (c cache) await(ctx context.Context, key string) (*flock.Flock, error) {
	return lockFile(ctx, filepath.Join(string(c), "marshalbench-"+key[:2]+".lock"))
}

// lockFile waits until it has a lock to itself. The caller closes it.
func lockFile(ctx context.Context, path string) (*flock.Flock, error) {
	lock := flock.New(path)
	if _, err := lock.TryLockContext(ctx, retry); err != nil {
		return nil, cmp.Or(ctx.Err(), cacheError(err))
	}
	return lock, nil
}
