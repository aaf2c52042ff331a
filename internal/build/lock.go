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

// retryDelay is the time between attempts to take a lock that another run has.
const retryDelay = 50 * time.Millisecond

// A hold keeps entries from being removed while a run may use them. It is a
// shared lock on the whole cache, and trimming needs that lock to itself.
type hold struct {
	cache cache
	lock  *flock.Flock
	limit int64 // the bytes that the cache may keep afterwards
	// changeBeforeRun is what [cache.lastChange] returned when the run began.
	changeBeforeRun time.Time
}

func (c cache) lock() *flock.Flock { return flock.New(filepath.Join(string(c), "marshalbench.lock")) }

func (c cache) hold(ctx context.Context) (*hold, error) {
	limit, err := units.ParseSize(cmp.Or(os.Getenv(EnvCacheLimit), "3GB"))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", EnvCacheLimit, err)
	}
	h := &hold{cache: c, lock: c.lock(), limit: limit, changeBeforeRun: c.lastChange()}
	if _, err := h.lock.TryRLockContext(ctx, retryDelay); err != nil {
		return nil, lockError(ctx, err)
	}
	return h, nil
}

// release ends the hold, and trims the cache if no other run holds it.
func (h *hold) release() error {
	if err := h.lock.Close(); err != nil {
		return err
	}
	// Adding up the sizes in a full cache takes a good part of a second. That is skipped if the cache has
	// gained no entry, unless the user sets the limit, which may then be lower than in the last run.
	trimmed := allKinds()
	if h.cache.lastChange().Equal(h.changeBeforeRun) && os.Getenv(EnvCacheLimit) == "" {
		trimmed = []kind{tempKind}
	}
	_, err := h.cache.trim(trimmed, h.limit)
	if errors.Is(err, errInUse) {
		return nil
	}
	return err
}

// lockEntry takes the lock for compiling the entry with this key. It waits while
// another run or goroutine has it. The caller closes the lock.
func (c cache) lockEntry(ctx context.Context, key string) (*flock.Flock, error) {
	// As a temporary entry, the lock's file is removed once no run holds the cache.
	dir := c.entry(tempKind, key)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, cacheError(err)
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	if _, err := lock.TryLockContext(ctx, retryDelay); err != nil {
		return nil, lockError(ctx, err)
	}
	return lock, nil
}

// lockError does not blame the cache for a wait that was interrupted.
func lockError(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return cacheError(err)
}
