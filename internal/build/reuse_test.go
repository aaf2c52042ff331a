package build

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/target"
)

func TestAReusedWorkerHasTodaysCode(t *testing.T) {
	t.Setenv(EnvCache, t.TempDir())
	dir := t.TempDir()
	check := func(errs ...error) {
		t.Helper()
		if err := errors.Join(errs...); err != nil {
			t.Fatal(err)
		}
	}
	save := func(name, content string, at time.Time) {
		path := filepath.Join(dir, name)
		check(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644), os.Chtimes(path, at, at))
	}
	// The key is in a package that the target only imports.
	saveKey := func(key string, at time.Time) {
		save("part/part.go", "package part\n\ntype Part struct{ A int `json:\""+key+"\"` }\n", at)
	}
	longAgo := time.Unix(1e9, 0)
	save("go.mod", "module example.com/app\n\ngo 1.26\n", longAgo)
	save("app.go", "package app\n\nimport \"example.com/app/part\"\n\ntype Item struct{ part.Part }\n", longAgo)

	goMod, err1 := os.ReadFile("../../go.mod")
	goSum, err2 := os.ReadFile("../../go.sum")
	pins, err3 := ParsePins(goMod, goSum)
	candidates, err4 := catalog.Select([]string{"segmentio"})
	check(err1, err2, err3, err4)

	run := func(name, wantKey string, wantBuilt bool, afterBaseline func()) {
		b, err := Open(t.Context(), dir, "", pins)
		check(err)
		defer b.Close()
		symbol, err := b.Resolver(dir).Type(t.Context(), target.Spec{Expr: "Item"})
		check(err)
		baseline, err := b.Worker(t.Context(), Recipe{Targets: []target.Symbol{symbol}, Candidate: candidates[0]})
		check(err)
		afterBaseline()
		reuse, err := b.NewReuse(baseline)
		check(err)
		worker, err := b.Worker(t.Context(), Recipe{Targets: []target.Symbol{symbol}, Candidate: candidates[1], Reuse: reuse})
		check(err)
		content, err := os.ReadFile(worker.Path)
		check(err, b.Keep(t.Context(), reuse, symbol))
		if has, built := bytes.Contains(content, []byte(wantKey)), len(reuse.fresh) > 0; !has || built != wantBuilt {
			t.Errorf("%s: has %s: %t; was built: %t, want %t", name, wantKey, has, built, wantBuilt)
		}
	}

	saveKey("first-key", longAgo)
	run("an edit during the run", "other-key", true, func() { saveKey("other-key", time.Now()) })
	saveKey("first-key", longAgo)
	run("that edit undone", "first-key", true, func() {})
	run("no change", "first-key", false, func() {})
	saveKey("other-key", longAgo)
	run("an edit that keeps the size and the time", "other-key", true, func() {})
}
