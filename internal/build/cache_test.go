package build

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"sync"
	"testing"
)

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newTestCache(t *testing.T) cache {
	t.Helper()
	t.Setenv(EnvCache, t.TempDir())
	c, err := openCache()
	noError(t, err)
	return c
}

// damages returns the ways in which a file in the cache comes to harm.
func damages() map[string]func(path string) error {
	return map[string]func(string) error{
		"deleted": os.Remove,
		"emptied": func(path string) error { return os.Truncate(path, 0) },
		"cut short": func(path string) error {
			info, err := os.Stat(path)
			if err != nil {
				return err
			}
			return os.Truncate(path, info.Size()-1)
		},
	}
}

func expectFiles(t *testing.T, dir string, want files) {
	t.Helper()
	got, err := readFiles(os.DirFS(dir), func(string) bool { return true })
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("got the files %q, %v; want %q", got, err, want)
	}
}

func TestDamagedEntryIsMadeAgainOnce(t *testing.T) {
	content := files{"go.mod": "module a\n", "deep/a.go": "package a\n", "empty": ""}
	for how, damage := range damages() {
		for _, name := range []string{"files/go.mod", "files/deep/a.go", "files.manifest"} {
			t.Run(how+" "+name, func(t *testing.T) {
				c := newTestCache(t)
				fills := 0
				use := func(wantFills int) {
					t.Helper()
					dir, err := c.ensure(moduleKind, content.key(), func(dir string) error {
						fills++
						return content.write(dir)
					})
					noError(t, err)
					expectFiles(t, dir, content)
					if fills != wantFills {
						t.Errorf("the entry was filled %d times, want %d", fills, wantFills)
					}
				}
				use(1)
				use(1)
				noError(t, damage(filepath.Join(c.entry(moduleKind, content.key()), name)))
				use(2)
				use(2)
			})
		}
	}
}

func TestRepairsAtOnceLeaveTheOtherFilesInPlace(t *testing.T) {
	c := newTestCache(t)
	content := files{"kept": "text", "a/b/lost": "text"}
	dir, err := c.ensure(kitKind, content.key(), content.write)
	noError(t, err)
	before, err := os.Stat(filepath.Join(dir, "kept"))
	noError(t, err)
	noError(t, os.RemoveAll(filepath.Join(dir, "a")))

	// All the runs see the damage before any repairs it.
	const count = 8
	var filling, runs sync.WaitGroup
	filling.Add(count)
	for range count {
		runs.Go(func() {
			_, err := c.ensure(kitKind, content.key(), func(dir string) error {
				filling.Done()
				filling.Wait()
				return content.write(dir)
			})
			if err != nil {
				t.Error(err)
			}
			expectFiles(t, dir, content)
		})
	}
	runs.Wait()
	after, err := os.Stat(filepath.Join(dir, "kept"))
	if err != nil || !os.SameFile(before, after) {
		t.Errorf("a file that other runs may be reading was replaced: %v", err)
	}
}

func TestWorkspaceDropsChecksumsThatAreCutShort(t *testing.T) {
	c := newTestCache(t)
	w := &workspace{own: files{}}
	dir, err := w.write(c)
	noError(t, err)
	for sums, kept := range map[string]bool{"a v1.0.0 h1:abc=\n": true, "a v1.0.0 h1:a": false} {
		noError(t, files{"go.work.sum": sums}.write(dir))
		_, err := w.write(c)
		noError(t, err)
		expectKept(t, sums, map[string]bool{filepath.Join(dir, "go.work.sum"): kept})
	}
}

func TestAwaitAdmitsOneAtATime(t *testing.T) {
	c := newTestCache(t)
	key := files{}.key()
	first, err := c.lockEntry(t.Context(), key)
	noError(t, err)

	ctx, cancel := context.WithTimeout(t.Context(), 2*retryDelay)
	defer cancel()
	if _, err := c.lockEntry(ctx, key); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("while the lock is taken, got %v", err)
	}
	noError(t, first.Close())
	second, err := c.lockEntry(t.Context(), key)
	noError(t, err)
	noError(t, second.Close())
}
