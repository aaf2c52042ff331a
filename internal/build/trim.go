package build

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"
)

// EnvCacheLimit names the variable that says how much the cache may keep.
const EnvCacheLimit = "MARSHALBENCH_CACHE_LIMIT"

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
	own := regexp.MustCompile(`^(?:(?:` + kinds + `)/[0-9a-f]{24}|(tmp/` + tempPrefix + `[0-9a-f]+))$`)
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
