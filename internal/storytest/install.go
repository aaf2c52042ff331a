package storytest

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Install builds marshalbench, and puts it first on the PATH until the test ends.
func Install(t testing.TB) {
	dependOnRepository(t)
	bin := t.TempDir()
	goCommand(t, "build", "-buildvcs=false", "-ldflags=-w", "-o", bin, Repository(t))
	t.Setenv("PATH", bin+string(filepath.ListSeparator)+os.Getenv("PATH"))
}

// dependOnRepository makes go test run the test again when any file of the repository changes. The go command
// reuses a passing result until the test binary changes, or a file or directory that the test itself has opened.
// It does not see what a child process reads, such as the go build in Install.
func dependOnRepository(t testing.TB) {
	repository := Repository(t)
	// Opening a directory makes the result depend on the size and time of each file in it.
	err := filepath.WalkDir(repository, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && path != repository && entry.IsDir() && strings.HasPrefix(entry.Name(), ".") {
			return filepath.SkipDir
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// Repository returns the root directory of this repository.
func Repository(t testing.TB) string {
	return filepath.Dir(goCommand(t, "env", "GOMOD"))
}

// packageName returns the name of the directory of the package under test.
func packageName(t testing.TB) string {
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	if dir == Repository(t) {
		return "root" // a checkout can have any name
	}
	return filepath.Base(dir)
}

// goCommand runs the go command and returns its output.
func goCommand(t testing.TB, args ...string) string {
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	return strings.TrimSpace(string(out))
}
