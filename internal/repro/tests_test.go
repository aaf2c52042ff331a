package repro

import (
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/target"
)

// Inside the copy of the user's package, the tests' imports would clash with common
// declarations such as var json = jsoniter.ConfigFastest.
func TestOnlyTheSubjectIsInsideTheCopyOfAPackage(t *testing.T) {
	goccy, err := catalog.Parse("goccy")
	if err != nil {
		t.Fatal(err)
	}
	unexported := target.Symbol{
		Name:       "model.line",
		Expr:       "line",
		Package:    &gotool.Package{Name: "model"},
		Imports:    map[string]string{},
		Unexported: true,
	}
	c := Case{
		ID:       "goccy",
		Recipe:   build.Recipe{Targets: []target.Symbol{unexported}, Candidate: goccy},
		Binary:   new(build.Binary),
		Findings: []Finding{{Finding: result.Finding{Op: wire.Decode, Recipe: &probe.Probe{Input: []byte("{}")}}, number: 1}},
	}
	m := &module{path: "example.com/repro", files: map[string]string{}}
	if err := m.addTests("goccy", c); err != nil {
		t.Fatal(err)
	}
	wantPackage := map[string]string{
		"repro_subject_test.go": "model",
		"repro_helpers_test.go": "model_test",
		"finding_01_test.go":    "model_test",
	}
	for name, want := range wantPackage {
		if clause, _, _ := strings.Cut(m.files["goccy/"+name], "\n"); clause != "package "+want {
			t.Errorf("%s: got %q, want package %s", name, clause, want)
		}
	}
}
