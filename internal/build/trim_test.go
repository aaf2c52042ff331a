package build

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// expectKept checks which paths still exist.
func expectKept(t *testing.T, when string, want map[string]bool) {
	t.Helper()
	for path, kept := range want {
		if _, err := os.Stat(path); (err == nil) != kept {
			t.Errorf("%s: %s: got %v, want it kept: %t", when, path, err, kept)
		}
	}
}

func TestCacheKeepsWhatWasUsedLast(t *testing.T) {
	c := newTestCache(t)
	t.Setenv(EnvCacheLimit, "25kB")
	use := func(name string) (entry string) {
		content := files{name: strings.Repeat("x", 10_000)}
		dir, err := c.ensure(workKind, content.key(), content.write)
		noError(t, err)
		return filepath.Dir(dir)
	}
	first, err := c.hold(t.Context())
	noError(t, err)
	second, err := c.hold(t.Context())
	noError(t, err)
	leftover, err := c.temp()
	noError(t, err)
	a := use("a")
	b := use("b")
	d := use("d")
	noError(t, os.Chtimes(a, time.Time{}, time.Unix(1, 0)))
	noError(t, os.Chtimes(b, time.Time{}, time.Unix(2, 0)))
	use("a")

	noError(t, first.release())
	if _, _, err := Clean(); !errors.Is(err, errInUse) {
		t.Errorf("cleaning during a run gives %v", err)
	}
	expectKept(t, "while a run goes on", map[string]bool{a: true, b: true, d: true, leftover: true})

	noError(t, second.release())
	expectKept(t, "after the last run", map[string]bool{a: true, b: false, d: true, leftover: false})

	manifest, err := os.Stat(manifestPath(filepath.Join(a, contentDir)))
	noError(t, err)
	if _, freed, err := Clean(); freed != 2*(10_000+manifest.Size()) || err != nil {
		t.Errorf("cleaning frees %d bytes, %v", freed, err)
	}
	expectKept(t, "after cleaning", map[string]bool{a: false, d: false})
}

func TestCleanRemovesDamagedEntries(t *testing.T) {
	for name, damage := range damages() {
		c := newTestCache(t)
		content := files{"a/b": "text"}
		dir, err := c.ensure(kitKind, content.key(), content.write)
		noError(t, err)
		noError(t, damage(filepath.Join(dir, "a", "b")))
		noError(t, damage(manifestPath(dir)))
		_, _, err = Clean()
		noError(t, err)
		expectKept(t, name, map[string]bool{filepath.Dir(dir): false})
	}
}

func TestCleanRemovesOnlyItsOwnFolders(t *testing.T) {
	c := newTestCache(t)
	const key = "0123456789abcdef01234567"
	want := map[string]bool{}
	for name, kept := range map[string]bool{
		"notes":                                 true,
		"work/project/go.mod":                   true,
		"work/" + key + "0/notes":               true,
		"work/marshalbench-fork/go.mod":         true,
		"tmp/12345/notes":                       true,
		"tmp/" + key + "/notes":                 true,
		"tmp/marshalbench-fork/notes":           true,
		"tmp/marshalbench-/notes":               true,
		"objects/" + key + "/data":              true,
		"objects/marshalbench-" + key + "/data": true,
		"tmp/mbench-" + key[:16] + "/lock":      false,
		// These have the names that older releases give.
		"worker/" + key + "/" + workerFile:    false,
		"revision/" + key + "/service/go.mod": false,
		"kit/" + key + "/go.mod":              false,
		"tmp/marshalbench-123456/worker.exe":  false,
		"tmp/marshalbench-" + key + "/go.mod": false,
	} {
		noError(t, files{name: "text"}.write(string(c)))
		want[filepath.Join(string(c), name)] = kept
	}
	_, _, err := Clean()
	noError(t, err)
	expectKept(t, "after cleaning", want)
}

func TestRunThatAddsNothingStillTidies(t *testing.T) {
	c := newTestCache(t)
	content := files{"a": strings.Repeat("x", 10_000)}
	entry, err := c.ensure(workKind, content.key(), content.write)
	noError(t, err)
	leftover, err := c.temp()
	noError(t, err)
	run := func(limit string) {
		t.Setenv(EnvCacheLimit, limit)
		h, err := c.hold(t.Context())
		noError(t, err)
		noError(t, h.release())
	}

	run("")
	expectKept(t, "under the default limit", map[string]bool{entry: true, leftover: false})
	run("1kB")
	expectKept(t, "under a lower limit", map[string]bool{entry: false})
}
