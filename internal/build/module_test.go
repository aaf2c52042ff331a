package build_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/target"
)

var generousLimits = process.Limits{Timeout: time.Minute, Memory: 1 << 30}

// A userModule is a module in a temporary directory, for tests with real builds.
type userModule struct {
	t       testing.TB
	dir     string
	builder *build.Builder
}

// newModule writes a txtar archive into a new directory, and opens a builder with an empty cache there.
func newModule(t testing.TB, archive string) *userModule {
	t.Helper()
	if testing.Short() {
		t.Skip("it builds workers")
	}
	t.Setenv(build.EnvCache, t.TempDir())
	m := &userModule{t: t, dir: t.TempDir()}
	for _, file := range txtar.Parse([]byte(archive)).Files {
		m.write(file.Name, file.Data)
	}
	m.reopen()
	return m
}

// write dates a file long ago, so that it does not look like an edit during a build.
func (m *userModule) write(name string, content []byte) {
	m.t.Helper()
	path := filepath.Join(m.dir, name)
	longAgo := time.Unix(1e9, 0)
	must(m.t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(m.t, os.WriteFile(path, content, 0o644))
	must(m.t, os.Chtimes(path, longAgo, longAgo))
}

// reopen takes a new builder, as a new run does.
func (m *userModule) reopen() {
	m.t.Helper()
	goMod, err := os.ReadFile("../../go.mod")
	must(m.t, err)
	goSum, err := os.ReadFile("../../go.sum")
	must(m.t, err)
	pins, err := build.ParsePins(goMod, goSum)
	must(m.t, err)
	builder, err := build.Open(m.t.Context(), m.dir, "", pins)
	must(m.t, err)
	m.t.Cleanup(func() { builder.Close() })
	m.builder = builder
}

// recipe returns the recipe for a library and for types as a user types them.
func (m *userModule) recipe(library string, types ...string) build.Recipe {
	m.t.Helper()
	candidates, err := catalog.Select([]string{library})
	must(m.t, err)
	// The baseline comes first, and the library last.
	r := build.Recipe{Candidate: candidates[len(candidates)-1], Limits: generousLimits}
	for _, typed := range types {
		spec, err := target.Parse(typed)
		must(m.t, err)
		symbol, err := m.builder.Resolver(m.dir).Type(m.t.Context(), spec)
		must(m.t, err)
		r.Targets = append(r.Targets, symbol)
	}
	return r
}

// codecRecipe is like recipe, for a codec of the user's.
func (m *userModule) codecRecipe(name string, types ...string) build.Recipe {
	m.t.Helper()
	spec, err := target.ParseCodec(name)
	must(m.t, err)
	codec, err := m.builder.Resolver(m.dir).Codec(m.t.Context(), spec)
	must(m.t, err)
	return build.Recipe{Targets: m.recipe("std", types...).Targets, Codec: &codec}
}

func (m *userModule) build(r build.Recipe) *build.Binary {
	m.t.Helper()
	binary, err := m.builder.Worker(m.t.Context(), r)
	must(m.t, err)
	return binary
}

// start builds a recipe, and starts its worker for the first target.
func (m *userModule) start(r build.Recipe) *process.Worker {
	m.t.Helper()
	program := process.Program{Path: m.build(r).Path, Target: r.Targets[0].ID(), Limits: generousLimits}
	w, err := program.Start(m.t.Context())
	must(m.t, err)
	m.t.Cleanup(w.Close)
	return w
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
