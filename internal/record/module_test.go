package record_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/record"
)

// openModule writes an archive from testdata into a new directory, with some files
// changed or added, and opens a builder with an empty cache there.
func openModule(t testing.TB, name string, changed ...txtar.File) (builder *build.Builder, dir string) {
	t.Helper()
	if testing.Short() {
		t.Skip("it builds tests")
	}
	t.Setenv(build.EnvCache, t.TempDir())
	archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar"))
	must(t, err)
	dir = t.TempDir()
	must(t, txtar.Write(archive, dir))
	for _, file := range changed {
		path := filepath.Join(dir, file.Name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, file.Data, 0o644))
	}
	builder, err = build.Open(t.Context(), dir, "", build.Pins{})
	must(t, err)
	t.Cleanup(func() { builder.Close() })
	return builder, dir
}

// summarize returns a line for each use and each of its documents, with the module's path left out.
func summarize(uses []record.Use, module, dir string) string {
	var b strings.Builder
	for _, use := range uses {
		from := "nowhere"
		if use.Caller != (record.Caller{}) {
			file, _ := filepath.Rel(dir, use.Caller.File)
			from = fmt.Sprintf("%s:%d", filepath.ToSlash(file), use.Caller.Line)
		}
		fmt.Fprintf(&b, "%s %s from %s: %d calls, %d bytes\n", use.Op, use.Type.Name, from, use.TotalWork().Calls, use.TotalWork().Bytes)
		for _, document := range use.Documents {
			fmt.Fprintf(&b, "\t%s", document.Data)
			if document.Failed {
				b.WriteString(" failed")
			}
			for _, held := range document.Held {
				fmt.Fprintf(&b, " holds %s at %q", held.Type.Name, held.Pointer)
			}
			b.WriteString("\n")
		}
	}
	return strings.ReplaceAll(b.String(), module, "")
}

// checkNoLogs fails if recorded data is still in the cache.
func checkNoLogs(t *testing.T) {
	t.Helper()
	logs, err := filepath.Glob(filepath.Join(os.Getenv(build.EnvCache), "tmp", "*", "record*"))
	must(t, err)
	if len(logs) > 0 {
		t.Errorf("left behind: %v", logs)
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
