package storytest

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/gofrs/flock"
)

// WorkDir returns an empty directory that belongs to the test until it ends.
//
// Unlike that of t.TempDir, its path is the same from one run to the next. Go's build cache knows a package
// by its content and its path, so under a new path the kit and every story's code would be compiled again.
// Nothing else carries over from an earlier run. If the test fails, the directory stays until the next one.
func WorkDir(t *testing.T) string {
	dir := lockFreePath(t)
	if err := removeAll(dir); err != nil {
		t.Fatal(err)
	}
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the test's files are in %s", dir)
		} else if err := removeAll(dir); err != nil {
			t.Error(err)
		}
	})
	return dir
}

// lockFreePath returns the first of the package's numbered paths that no other test is using, and locks it.
func lockFreePath(t *testing.T) string {
	for number := 1; ; number++ {
		name := fmt.Sprintf("marshalbench-test-%d-%s-%d", os.Getuid(), packageName(t), number)
		path := filepath.Join(os.TempDir(), name)
		lock := flock.New(path + ".lock")
		locked, err := lock.TryLock()
		if err != nil {
			t.Fatal(err)
		}
		if locked {
			t.Cleanup(func() { lock.Close() })
			return path
		}
	}
}

// removeAll is like os.RemoveAll, but also removes directories that a story has made read-only.
func removeAll(dir string) error {
	// What cannot be made writable shows in the error of RemoveAll.
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700)
		}
		return nil
	})
	return os.RemoveAll(dir)
}
