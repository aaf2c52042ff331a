package build

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// EnvCache names the variable that moves the cache.
const EnvCache = "MARSHALBENCH_CACHE"

// A cache is the directory that holds everything that is built. Its entries are
// named after their content and appear whole, so runs can share it.
type cache string

// A kind is a folder of entries in the cache.
type kind string

const (
	kitKind      kind = "kit"
	workKind     kind = "work"
	workerKind   kind = "worker"
	moduleKind   kind = "module"
	inferredKind kind = "inferred"
	revisionKind kind = "revision"
	cppKind      kind = "cpp"

	// kinds is a pattern for all of them.
	kinds = string(kitKind + "|" + workKind + "|" + workerKind + "|" + moduleKind + "|" + inferredKind + "|" + revisionKind + "|" + cppKind)
)

func openCache() (cache, error) {
	dir := os.Getenv(EnvCache)
	var err error
	if dir == "" {
		dir, err = os.UserCacheDir()
		dir = filepath.Join(dir, "marshalbench")
	}
	if err == nil {
		dir, err = filepath.Abs(dir)
	}
	if err == nil {
		err = os.MkdirAll(filepath.Join(dir, "tmp"), 0o755)
	}
	if err != nil {
		return "", cacheError(err)
	}
	return cache(dir), nil
}

func cacheError(err error) error {
	return fmt.Errorf("cannot use the cache: %w; set %s to a directory that you can write to", err, EnvCache)
}

const tempPrefix = "marshalbench-"

// temp makes a directory that the caller removes.
func (c cache) temp() (string, error) {
	dir, err := os.MkdirTemp(filepath.Join(string(c), "tmp"), tempPrefix)
	if err != nil {
		return "", cacheError(err)
	}
	return dir, nil
}

func (c cache) path(k kind, key string) string { return filepath.Join(string(c), string(k), key) }

// find returns an entry's directory, and whether it exists.
func (c cache) find(k kind, key string) (dir string, ok bool) {
	dir = c.path(k, key)
	if _, err := os.Stat(dir); err != nil || key == "" {
		return dir, false
	}
	_ = os.Chtimes(dir, time.Time{}, time.Now()) // without that it is only trimmed sooner
	return dir, true
}

// ensure returns an entry's directory, and has it filled if it is new.
func (c cache) ensure(k kind, key string, fill func(dir string) error) (string, error) {
	dir, ok := c.find(k, key)
	if ok {
		return dir, nil
	}
	temp, err := c.temp()
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(temp)
	if err := fill(temp); err != nil {
		return "", err
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return "", cacheError(err)
	}
	if err := os.Rename(temp, dir); err != nil {
		// Another run may have been quicker, with the same content.
		if _, statErr := os.Stat(dir); statErr != nil {
			return "", cacheError(err)
		}
	}
	return dir, nil
}

// files maps paths to content.
type files map[string]string

func (f files) key() string {
	h := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(f)) {
		fmt.Fprintf(h, "%q %d\n%s", name, len(f[name]), f[name])
	}
	return hex.EncodeToString(h.Sum(nil)[:12])
}

// write writes files whose paths are relative to dir.
func (f files) write(dir string) error {
	for name, content := range f {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return cacheError(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			return cacheError(err)
		}
	}
	return nil
}

// readFiles reads the files in fsys that keep accepts.
func readFiles(fsys fs.FS, keep func(name string) bool) (files, error) {
	f := files{}
	return f, fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !keep(name) {
			return err
		}
		content, err := fs.ReadFile(fsys, name)
		f[name] = string(content)
		return err
	})
}
