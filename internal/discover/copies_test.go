package discover_test

import (
	"maps"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/discover"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/swap"
	"github.com/marshalbench/marshalbench/internal/target"
)

func TestAWorkerHasTheEditsInItsCopies(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a worker")
	}
	f := find(t, `-- shop.go --
package shop

func create() {
	type names []string
	type line struct{ Count int 'json:"count,omitempty"' }
	type request struct {
		names
		Lines []line  'json:"lines"'
		Kept  int     'json:"kept,omitempty"'
		Meta  struct{ Rank, Size int 'json:",omitempty"' } 'json:"meta,"'
		Empty struct{} 'json:",omitempty"'
	}
	var reply struct{ OK bool 'json:"ok,omitempty"' }
	_ = reply
}

func wrap[T any]() {
	type envelope struct{ Data T; Total int 'json:"total,omitempty"' }
}

var _ = wrap[string]
`)
	edits := f.tagEdits("jsonv2", swap.Selection{Keep: []swap.Place{{Path: f.dir + "/shop.go", Line: 9}}})
	binary, err := f.builder.Worker(t.Context(), build.Recipe{
		Candidate: parseCandidate(t, "std"),
		Targets:   lists.Map(f.Types(), func(t *discover.Type) target.Symbol { return t.Symbol }),
		Switch:    f.builder.EditTags(t.Context(), f.code, edits),
	})
	must(t, err)

	// Each has the options of the keys within a type.
	for name, want := range map[string]map[string]string{
		"shop.request": {
			"lines": "", "count": "omitzero", "kept": "omitempty", "meta": "", "Rank": "omitzero", "Size": "omitzero", "Empty": "",
		},
		"shop.create.reply":     {"ok": "omitzero"},
		"shop.envelope[string]": {"Data": "", "total": "omitzero"},
	} {
		limits := process.Limits{Timeout: time.Minute, Memory: 1 << 30}
		worker, err := process.Program{Path: binary.Path, Target: f.typeNamed(name).Name, Limits: limits}.Start(t.Context())
		must(t, err)
		shape, err := worker.Describe(t.Context())
		worker.Close()
		must(t, err)
		got := map[string]string{}
		for _, described := range shape {
			for _, field := range described.Fields {
				got[field.Key] = field.Options
			}
		}
		if !maps.Equal(got, want) {
			t.Errorf("%s has the options %q, want %q", name, got, want)
		}
	}
}
