package build

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"
)

// EnvCache names the variable that moves the cache.
const EnvCache = "MARSHALBENCH_CACHE"

// A cache is the directory that holds everything that is built. An entry is
//
//	KIND/marshalbench-KEY/files/
//	KIND/marshalbench-KEY/files.manifest
//
// The key is a hash of all that the files are made from, so runs can share them.
// An entry counts only while its files match the manifest, and is made again otherwise.
type cache string

// entryPrefix tells this program's folders from others, since the cache may be a
// directory that is shared. It is part of the name so that it outlasts any damage.
const entryPrefix = "marshalbench-"

// A temporary entry has a shorter name. The user's tests make their temporary files
// beneath one, and the path of a Unix socket is limited to about 100 bytes.
const (
	tempPrefix = "mbench-"
	tempDigits = 16
)

// contentDir is the folder in an entry that has its files.
const contentDir = "files"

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
	answerKind   kind = "answer"
	// tempKind is for what is of no use once all runs have ended. It has no manifests.
	tempKind kind = "tmp"
)

func allKinds() []kind {
	return []kind{kitKind, workKind, workerKind, moduleKind, inferredKind, revisionKind, cppKind, answerKind, tempKind}
}

func openCache() (cache, error) {
	dir := os.Getenv(EnvCache)
	if dir == "" {
		userCache, err := os.UserCacheDir()
		if err != nil {
			return "", cacheError(err)
		}
		dir = filepath.Join(userCache, "marshalbench")
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", cacheError(err)
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", cacheError(err)
	}
	return cache(dir), nil
}

func cacheError(err error) error {
	return fmt.Errorf("cannot use the cache: %w; set %s to a directory that you can write to", err, EnvCache)
}

// entry returns an entry's folder.
func (c cache) entry(k kind, key string) string {
	name := entryPrefix + key
	if k == tempKind {
		name = tempPrefix + key[:tempDigits]
	}
	return filepath.Join(string(c), string(k), name)
}

// path returns the directory that has an entry's files.
func (c cache) path(k kind, key string) string { return filepath.Join(c.entry(k, key), contentDir) }

// keyOf returns the key of the entry whose files are in dir.
func keyOf(dir string) string { return filepath.Base(filepath.Dir(dir))[len(entryPrefix):] }

// temp makes a directory that the caller removes.
func (c cache) temp() (string, error) {
	dir := c.entry(tempKind, fmt.Sprintf("%016x", rand.Uint64()))
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return "", cacheError(err)
	}
	// Other users of the machine may not read what is built from this user's code.
	if err := os.Mkdir(dir, 0o700); err != nil {
		return "", cacheError(err)
	}
	return dir, nil
}

// find returns the directory of an entry's files, and whether they are all there.
func (c cache) find(k kind, key string) (dir string, ok bool) {
	dir = c.path(k, key)
	if !intact(dir) {
		return dir, false
	}
	// Trimming goes by this time. If it cannot be set, the entry is only removed sooner.
	_ = os.Chtimes(c.entry(k, key), time.Time{}, time.Now())
	return dir, true
}

// ensure returns the directory of an entry's files. If the entry is new or
// damaged, it first calls fill to write them into a temporary directory.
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
	fresh := filepath.Join(temp, contentDir)
	if err := os.Mkdir(fresh, 0o755); err != nil {
		return "", cacheError(err)
	}
	if err := fill(fresh); err != nil {
		return "", err
	}
	if err := install(fresh, dir); err != nil {
		return "", cacheError(err)
	}
	return dir, nil
}

// install moves the files of an entry from the directory fresh to their place in dir.
func install(fresh, dir string) error {
	m, err := writeManifest(fresh)
	if err != nil {
		return err
	}
	entry := filepath.Dir(dir)
	if err := os.MkdirAll(filepath.Dir(entry), 0o755); err != nil {
		return err
	}
	if err := os.Rename(filepath.Dir(fresh), entry); err == nil {
		return nil
	}
	// The entry exists. It is damaged, or another run has just made it.
	return m.repair(dir, fresh)
}
