package build

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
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
	freed, err = c.trim(allKinds(), 0)
	return string(c), freed, err
}

// lastChange returns when an entry was last added or removed, other than a temporary one.
func (c cache) lastChange() time.Time {
	var last time.Time
	for _, k := range allKinds() {
		folder, err := os.Stat(filepath.Join(string(c), string(k)))
		if k != tempKind && err == nil && folder.ModTime().After(last) {
			last = folder.ModTime()
		}
	}
	return last
}

// trim looks at some kinds of entries. It removes the temporary ones, which killed runs leave behind.
// Then it removes those that were used longest ago, until at most limit bytes remain.
func (c cache) trim(kinds []kind, limit int64) (freed int64, err error) {
	lock := c.lock()
	alone, err := lock.TryLock()
	if err != nil {
		return 0, cacheError(err)
	}
	if !alone {
		return 0, errInUse
	}
	defer lock.Close()

	var total int64
	for _, e := range c.entries(kinds) {
		// An entry without a single byte has lost its files, and is of no use under any limit.
		if e.kind != tempKind && e.size > 0 {
			total += e.size
			if total <= limit {
				continue
			}
		}
		// If this is cut short, the manifest tells the next run that files are missing.
		if err := os.RemoveAll(e.dir); err != nil {
			return freed, cacheError(err)
		}
		freed += e.size
	}
	return freed, nil
}

type cacheEntry struct {
	kind kind
	dir  string
	size int64
	used time.Time
}

// entries returns this program's entries of some kinds, with the most recently used first.
func (c cache) entries(kinds []kind) []cacheEntry {
	var entries []cacheEntry
	for _, k := range kinds {
		parent := filepath.Join(string(c), string(k))
		folders, _ := os.ReadDir(parent) // it does not exist before its first entry
		for _, folder := range folders {
			dir := filepath.Join(parent, folder.Name())
			if info, err := folder.Info(); err == nil && info.IsDir() && isEntry(k, folder.Name()) {
				entries = append(entries, cacheEntry{kind: k, dir: dir, size: sizeOf(dir), used: info.ModTime()})
			}
		}
	}
	slices.SortFunc(entries, func(a, b cacheEntry) int { return b.used.Compare(a.used) })
	return entries
}

// isEntry reports whether a folder has a name that this program gives, and so may be removed.
// Older releases name an entry by its key alone, and a temporary one by entryPrefix and a number or a key.
func isEntry(k kind, name string) bool {
	if k == tempKind {
		return hexDigitsAfter(tempPrefix, name) == tempDigits || hexDigitsAfter(entryPrefix, name) > 0
	}
	return hexDigitsAfter(entryPrefix, name) == keyDigits || hexDigitsAfter("", name) == keyDigits
}

// hexDigitsAfter returns how many hex digits follow the prefix, or 0 if the name has any other form.
func hexDigitsAfter(prefix, name string) int {
	digits, ok := strings.CutPrefix(name, prefix)
	if !ok || strings.Trim(digits, "0123456789abcdef") != "" {
		return 0
	}
	return len(digits)
}

// sizeOf returns the bytes in the files beneath dir, as far as they can be read.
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
