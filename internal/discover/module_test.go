package discover_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/discover"
)

// A fixture is a module called example.com/shop in a temporary directory.
type fixture struct {
	*discover.Module
	t       testing.TB
	dir     string
	builder *build.Builder
	// code is nil until it has been read.
	code *build.Code
}

// open writes a txtar archive, in which ' stands for a backquote. It adds a go.mod if there is none.
func open(t testing.TB, archive string) *fixture {
	t.Helper()
	t.Setenv(build.EnvCache, t.TempDir())
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	archive = "-- go.mod --\nmodule example.com/shop\n\ngo 1.24\n" + strings.ReplaceAll(archive, "'", "`")
	for _, file := range txtar.Parse([]byte(archive)).Files {
		path := filepath.Join(dir, file.Name)
		longAgo := time.Unix(1e9, 0) // so that it does not look like an edit during a build
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, file.Data, 0o644))
		must(t, os.Chtimes(path, longAgo, longAgo))
	}
	pins, err := build.ParsePins([]byte(read(t, "../../go.mod")), []byte(read(t, "../../go.sum")))
	must(t, err)
	builder, err := build.Open(t.Context(), dir, "", pins)
	must(t, err)
	t.Cleanup(func() { builder.Close() })
	return &fixture{t: t, dir: dir, builder: builder}
}

// find discovers the types in an archive.
func find(t testing.TB, archive string, patterns ...string) *fixture {
	t.Helper()
	f := open(t, archive)
	var err error
	f.Module, f.code, err = f.builder.Discover(t.Context(), patterns)
	must(t, err)
	return f
}

// short leaves the start of the module's path out of a name.
func short(name string) string { return strings.ReplaceAll(name, "example.com/", "") }

// wantTypes compares the short names of all types, each followed by its reason to be skipped.
func (f *fixture) wantTypes(want ...string) {
	f.t.Helper()
	var got []string
	for _, t := range f.Types() {
		got = append(got, strings.TrimSpace(short(t.Name)+" "+string(t.Skip)))
		if t.Skip == "" && t.Symbol.ID() != t.Name {
			f.t.Errorf("the symbol of %s has the ID %s", t.Name, t.Symbol.ID())
		}
	}
	if !cmp.Equal(want, got) {
		f.t.Errorf("types (-want +got):\n%s", cmp.Diff(want, got))
	}
}

func (f *fixture) typeNamed(shortName string) *discover.Type {
	f.t.Helper()
	for _, t := range f.Types() {
		if short(t.Name) == shortName {
			return t
		}
	}
	f.t.Fatalf("%s was not found", shortName)
	return nil
}

// read returns a file's text, without the comment at the start of an archive.
func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	if filepath.Ext(path) == ".txtar" {
		data = data[len(txtar.Parse(data).Comment):]
	}
	return string(data)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
