package build

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestCacheKeepsWhatWasUsedLast(t *testing.T) {
	t.Setenv(EnvCache, t.TempDir())
	t.Setenv(EnvCacheLimit, "2500B")
	c, err := openCache()
	if err != nil {
		t.Fatal(err)
	}
	use := func(name string) string {
		entry := files{name: strings.Repeat("x", 1000)}
		dir, err := c.ensure(workKind, entry.key(), entry.write)
		if err != nil {
			t.Fatal(err)
		}
		return dir
	}
	expect := func(when string, want map[string]bool) {
		t.Helper()
		for dir, kept := range want {
			if _, err := os.Stat(dir); (err == nil) != kept {
				t.Errorf("%s: %s: got %v, want it kept: %t", when, dir, err, kept)
			}
		}
	}
	first, err1 := c.hold(t.Context())
	second, err2 := c.hold(t.Context())
	leftover, err3 := c.temp()
	a, b, d := use("a"), use("b"), use("d")
	foreign := filepath.Join(string(c), "tmp", "12345", "notes")
	lookalike := filepath.Join(string(c), "objects", filepath.Base(a))
	if err := errors.Join(err1, err2, err3, os.MkdirAll(foreign, 0o755), os.MkdirAll(lookalike, 0o755),
		os.Chtimes(a, time.Time{}, time.Unix(1, 0)), os.Chtimes(b, time.Time{}, time.Unix(2, 0))); err != nil {
		t.Fatal(err)
	}
	use("a")

	if err := first.release(); err != nil {
		t.Fatal(err)
	}
	if _, _, err := Clean(); !errors.Is(err, errInUse) {
		t.Errorf("cleaning during a run gives %v", err)
	}
	expect("while a run goes on", map[string]bool{a: true, b: true, d: true, leftover: true})

	if err := second.release(); err != nil {
		t.Fatal(err)
	}
	expect("after the last run", map[string]bool{a: true, b: false, d: true, leftover: false, foreign: true})

	if _, freed, err := Clean(); freed != 2000 || err != nil {
		t.Errorf("cleaning frees %d bytes, %v", freed, err)
	}
	expect("after cleaning", map[string]bool{a: false, d: false, foreign: true, lookalike: true})
}
