package build_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/marshalbench/marshalbench/internal/build"
)

const app = `
-- go.mod --
module example.com/app

go 1.26
-- app.go --
package app

import "example.com/app/part"

type Item struct{ part.Part }
-- plain/plain.go --
package plain

type Plain struct{ N int }
`

// partWithKey is the source of a package that the target Item only imports.
func partWithKey(key string) []byte {
	return []byte("package part\n\ntype Part struct{ A int `json:\"" + key + "\"` }\n")
}

// A reuseRun builds a baseline and then one more worker, as a run of the command does.
type reuseRun struct {
	baseline, worker build.Recipe
	// afterBaseline, if set, is called between the two builds.
	afterBaseline func()
}

// expect checks that the worker has a JSON key in it, and whether it had to be built.
func (r reuseRun) expect(m *userModule, when, wantKey string, wantBuilt bool) {
	t := m.t
	t.Helper()
	m.reopen()
	baseline := m.build(r.baseline)
	if r.afterBaseline != nil {
		r.afterBaseline()
	}
	reuse, err := m.builder.NewReuse(baseline)
	must(t, err)
	r.worker.Reuse = reuse
	content, err := os.ReadFile(m.build(r.worker).Path)
	must(t, err)
	must(t, m.builder.KeepWorkers(t.Context(), reuse))

	if !bytes.Contains(content, []byte(wantKey)) {
		t.Errorf("%s: the worker lacks %s", when, wantKey)
	}
	if built := reuse.Built() > 0; built != wantBuilt {
		t.Errorf("%s: the worker was built for reuse: %t, want %t", when, built, wantBuilt)
	}
}

func TestAReusedWorkerHasTodaysCode(t *testing.T) {
	m := newModule(t, app)
	m.write("part/part.go", partWithKey("first-key"))
	run := reuseRun{baseline: m.recipe("std", "Item"), worker: m.recipe("segmentio", "Item")}

	edited := run
	edited.afterBaseline = func() {
		must(t, os.WriteFile(filepath.Join(m.dir, "part", "part.go"), partWithKey("other-key"), 0o644))
	}
	edited.expect(m, "an edit during the run", "other-key", true)
	m.write("part/part.go", partWithKey("first-key"))
	run.expect(m, "that edit undone", "first-key", true)
	run.expect(m, "no change", "first-key", false)
	m.write("part/part.go", partWithKey("other-key"))
	run.expect(m, "an edit that keeps the size and the time", "other-key", true)
}

func TestAWorkerWithATargetThatTheBaselineLacksIsNotReused(t *testing.T) {
	m := newModule(t, app)
	m.write("part/part.go", partWithKey("first-key"))
	run := reuseRun{baseline: m.recipe("std", "./plain.Plain"), worker: m.recipe("std", "./plain.Plain", "Item")}
	run.expect(m, "at first", "first-key", false)
	m.write("part/part.go", partWithKey("other-key"))
	run.expect(m, "after an edit", "other-key", false)
}
