package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/marshalbench/marshalbench/internal/units"
)

// EnvCacheLimit names the variable that says how much the cache may keep.
const EnvCacheLimit = "MARSHALBENCH_CACHE_LIMIT"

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
	if _, err := h.lock.TryRLockContext(ctx, 50*time.Millisecond); err != nil {
		return nil, cmp.Or(ctx.Err(), cacheError(err))
	}
	return h, nil
}

// await is for an entry that takes so long to make that a second run had better wait for the first.
func (c cache) await(ctx context.Context, key string) (*flock.Flock, error) {
	lock := flock.New(filepath.Join(string(c), "marshalbench-"+key[:2]+".lock"))
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return nil, cmp.Or(ctx.Err(), cacheError(err))
	}
	return lock, nil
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

var errInUse = errors.New("another marshalbench is using the cache; try again when it has ended")

// Clean empties the cache, and returns where it is and the bytes that it held.
func Clean() (dir string, freed int64, err error) {
	c, err := openCache()
	if err != nil {
		return "", 0, err
	}
	freed, err = c.trim(0)
	return string(c), freed, err
}

// trim removes what killed runs have left, and the entries that were used
// longest ago until at most limit bytes remain.
func (c cache) trim(limit int64) (freed int64, err error) {
	lock := c.lock()
	if alone, err := lock.TryLock(); err != nil {
		return 0, cacheError(err)
	} else if !alone {
		return 0, errInUse
	}
	defer lock.Close()

	var total int64
	for _, e := range c.entries() {
		if !e.temporary {
			total += e.size
		}
		if !e.temporary && total <= limit {
			continue
		}
		// An entry that exists counts as whole, so it has to vanish in one step.
		aside := filepath.Join(string(c), "tmp", tempPrefix+filepath.Base(e.dir))
		if e.temporary {
			aside = e.dir
		} else if err := os.Rename(e.dir, aside); err != nil {
			return freed, cacheError(err)
		}
		if err := os.RemoveAll(aside); err != nil {
			return freed, cacheError(err)
		}
		freed += e.size
	}
	return freed, nil
}

type cacheEntry struct {
	dir       string
	size      int64
	used      time.Time
	temporary bool
}

// entries returns the latest used first. It goes by the names that this program
// gives, since the cache may have been put into a directory that has other things.
func (c cache) entries() []cacheEntry {
	own := regexp.MustCompile(`^(?:[a-z]+/[0-9a-f]{24}|(tmp/` + tempPrefix + `[0-9a-f]+))$`)
	names, _ := fs.Glob(os.DirFS(string(c)), "*/*") // the pattern is well-formed
	var entries []cacheEntry
	for _, name := range names {
		match, dir := own.FindStringSubmatch(name), filepath.Join(string(c), name)
		if info, err := os.Lstat(dir); match != nil && err == nil && info.IsDir() {
			entries = append(entries, cacheEntry{dir, sizeOf(dir), info.ModTime(), match[1] != ""})
		}
	}
	slices.SortFunc(entries, func(a, b cacheEntry) int { return b.used.Compare(a.used) })
	return entries
}

// sizeOf counts what can be read.
func sizeOf(dir string) (size int64) {
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			if info, err := entry.Info(); err == nil {
				size += info.Size()
			}
		}
		return nil
	})
	return size
}
