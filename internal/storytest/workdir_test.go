package storytest

import (
	"os"
	"path/filepath"
	"testing"
)

func TestWorkDirKeepsItsPathAndNothingElse(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	var first string
	t.Run("first", func(t *testing.T) { first = WorkDir(t) })

	// This is what a test leaves when it is killed.
	stale := filepath.Join(first, "cache")
	if err := os.MkdirAll(filepath.Join(stale, "worker"), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.Chmod(stale, 0o555); err != nil {
		t.Fatal(err)
	}

	second := WorkDir(t)
	if second != first {
		t.Errorf("the path changed from %s to %s", first, second)
	}
	if entries, err := os.ReadDir(second); err != nil || len(entries) > 0 {
		t.Errorf("the directory has %v, %v; want it empty", entries, err)
	}
	if third := WorkDir(t); third == second {
		t.Errorf("%s was given out while in use", third)
	}
}
