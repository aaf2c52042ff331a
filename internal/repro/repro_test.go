package repro_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/repro"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/target"
)

// Every type in shop has a field Name. The two packages named model are in internal
// directories that may not import each other.
const shop = `
-- go.mod --
module example.com/shop

go 1.17
-- api/api.go --
package api

import "encoding/json"

type Order struct {
	Name string
	Line line
}

type line struct{ Name string }

// Lax accepts anything.
type Lax struct{}

func (Lax) Marshal(v interface{}) ([]byte, error) { return json.Marshal(v) }

func (Lax) Unmarshal(data []byte, v interface{}) error {
	_ = json.Unmarshal(data, v)
	return nil
}
-- one/internal/model/model.go --
package model

type Item struct{ Name string }
-- two/internal/deep/internal/model/model.go --
package model

import "example.com/shop/two/internal/deep/internal/part"

type Item struct {
	Name string
	Part part.Part
}

type item struct{ Item }
-- two/internal/deep/internal/part/part.go --
package part

type Part struct{ N int }
-- cmd/tool/main.go --
// Tool is a command.
package main

import _ "embed"

//go:embed usage.txt
var usage string

type config struct{ Name string }

func main() { panic(usage) }
-- cmd/tool/usage.txt --
usage
`

// A shopModule is shop in a temporary directory.
type shopModule struct {
	t       *testing.T
	builder *build.Builder
	// targets has one of each kind. The last is a type that a function declares.
	targets []target.Symbol
	lax     target.Symbol
}

// openModule writes an archive into a temporary directory, and returns that with a builder for it.
func openModule(t *testing.T, archive string) (*build.Builder, string) {
	t.Helper()
	if testing.Short() {
		t.Skip("it builds workers and runs tests")
	}
	t.Setenv(build.EnvCache, t.TempDir())
	dir := t.TempDir()
	must(t, txtar.Write(txtar.Parse([]byte(archive)), dir))
	goMod, err := os.ReadFile("../../go.mod")
	must(t, err)
	goSum, err := os.ReadFile("../../go.sum")
	must(t, err)
	pins, err := build.ParsePins(goMod, goSum)
	must(t, err)
	builder, err := build.Open(t.Context(), dir, "", pins)
	must(t, err)
	t.Cleanup(func() { builder.Close() })
	return builder, dir
}

func newShop(t *testing.T) shopModule {
	t.Helper()
	builder, dir := openModule(t, shop)
	s := shopModule{t: t, builder: builder}
	const deep = "./two/internal/deep/internal/model"
	for _, typed := range []string{
		"./api.Order", "./api.line", "./one/internal/model.Item", deep + ".Item", deep + ".item",
		"./cmd/tool.config", "struct{ Name string }",
	} {
		spec, err := target.Parse(typed)
		must(t, err)
		symbol, err := builder.Resolver(dir).Type(t.Context(), spec)
		must(t, err)
		s.targets = append(s.targets, symbol)
	}
	s.targets = append(s.targets, target.Symbol{
		Name: "api.reply", Expr: "copyOfReply", Package: s.targets[0].Package, Unexported: true,
		Copy: &target.Copy{
			ID:      "example.com/shop/api.handle.reply",
			Source:  "type copyOfReply struct{ Name string; Wait time.Duration; Line line; More any }",
			Imports: map[string]string{"time": "time"},
		},
	})
	lax, err := builder.Resolver(dir).Codec(t.Context(), target.Spec{Package: "./api", Expr: "Lax"})
	must(t, err)
	s.lax = lax
	return s
}

// cases builds one worker for all targets, and returns a case for each input and target.
func (s shopModule) cases(id string, r build.Recipe, kind result.Kind, inputs ...string) []repro.Case {
	s.t.Helper()
	r.Targets = s.targets
	r.Limits = process.Limits{Timeout: time.Minute, Memory: 1 << 30}
	binary, err := s.builder.Worker(s.t.Context(), r)
	must(s.t, err)
	var cases []repro.Case
	for _, input := range inputs {
		for _, symbol := range s.targets {
			r.Targets = []target.Symbol{symbol}
			finding := result.Finding{Op: wire.Decode, Kind: kind, Recipe: &probe.Probe{Input: []byte(input)}}
			cases = append(cases, repro.Case{ID: id, Recipe: r, Binary: binary, Findings: used(finding)})
		}
	}
	return cases
}

// run writes the tests and runs them. It returns their directory, and go test's output.
func (s shopModule) run(cases []repro.Case) (dir, output string) {
	s.t.Helper()
	dir = s.t.TempDir()
	notes, err := repro.Write(s.t.Context(), s.builder, dir, cases)
	must(s.t, err)
	if len(notes) > 0 {
		s.t.Errorf("got the notes %q", notes)
	}
	output, err = goTest(s.t, dir)
	if _, exited := errors.AsType[*exec.ExitError](err); !exited {
		s.t.Fatalf("go test: got the error %v, want failing tests\n%s", err, output)
	}
	return dir, output
}

func goTest(t *testing.T, dir string) (output string, err error) {
	cmd := exec.CommandContext(t.Context(), "go", "test", "-v", "./...")
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func used(findings ...result.Finding) []repro.Finding {
	return repro.FindingsOf(result.Check{Findings: findings})
}

func recipeFor(t *testing.T, id string) build.Recipe {
	t.Helper()
	candidate, err := catalog.Parse(id)
	must(t, err)
	return build.Recipe{Candidate: candidate}
}

// Each case gets two inputs: one on which the candidate differs, and then one on which it agrees.
const (
	agrees = `{"Name":"a"}`
	// lowerCase differs with easyjson, which minds the case of a key.
	lowerCase = `{"name":"a"}`
	// invalid differs with Lax. The baseline refuses it.
	invalid = "{\"Name\":\"\xff`\n"
)

func TestTheTestsForManyTargetsRunInOneModule(t *testing.T) {
	s := newShop(t)
	cases := slices.Concat(
		s.cases("easyjson", recipeFor(t, "easyjson"), result.Value, lowerCase, agrees),
		s.cases("api.Lax", build.Recipe{Codec: &s.lax}, result.Accepts, invalid, agrees),
	)
	n := len(s.targets)
	// easyjson writes a backspace as \u0008, and encoding/json as \b.
	backspace := probe.Edit{
		Steps: []probe.Step{{Kind: probe.Field, Text: "Name"}},
		Value: probe.Literal{Kind: probe.Constant, Text: `"\b"`},
	}
	for _, c := range cases[:n] {
		c.Findings = used(result.Finding{Op: wire.Encode, Recipe: &probe.Probe{Edits: []probe.Edit{backspace}}})
		cases = append(cases, c)
	}
	dir, output := s.run(cases)
	expectCounts(t, output, map[string]int{
		"--- FAIL: TestFinding01": 2 * n,
		"--- PASS: TestFinding02": 2 * n,
		"--- FAIL: TestFinding03": n,
		": the output":            n,
		": the decoded value":     n,
		"candidate:     true":     n,
	})
	for _, folder := range []string{"api-Order", "model-Item", "model-Item-2", "model-item-3", "main-config"} {
		if _, err := os.Stat(filepath.Join(dir, "easyjson", folder, "finding_02_test.go")); err != nil {
			t.Error(err)
		}
	}
	copies, err := filepath.Glob(filepath.Join(dir, "*", "*", "*", "api.go"))
	must(t, err)
	if len(copies) != 2 {
		t.Errorf("got the copies %q of package api, want one for each candidate", copies)
	}
}

func TestOneTargetOfAWorkerHasAFolderForEachCandidate(t *testing.T) {
	s := newShop(t)
	local := s.targets[len(s.targets)-1].ID()
	cases := s.cases("easyjson", recipeFor(t, "easyjson"), result.Value, lowerCase, agrees)
	cases = slices.DeleteFunc(cases, func(c repro.Case) bool { return c.Recipe.Targets[0].ID() != local })
	dir, output := s.run(cases)
	expectCounts(t, output, map[string]int{"--- FAIL: TestFinding01": 1, "--- PASS: TestFinding02": 1})

	generated, err := os.ReadFile(filepath.Join(dir, "easyjson", "repro_generated_test.go"))
	must(t, err)
	if strings.Count(string(generated), ") UnmarshalEasyJSON(") != 1 {
		t.Errorf("want the code for one target, got\n%s", generated)
	}
}

func TestAFindingWithoutATestGetsOneNote(t *testing.T) {
	held := probe.Edit{Steps: []probe.Step{{Kind: probe.Held, Text: "*other.shape"}}}
	findings := used(
		result.Finding{Op: wire.Decode, Explanation: "gives another result", Details: cause.Details{During: cause.ConcurrentCalls}},
		result.Finding{Op: wire.Decode, Explanation: "exits"},
		result.Finding{Op: wire.Encode, Explanation: "panics", Recipe: &probe.Probe{Edits: []probe.Edit{held}}},
		result.Finding{Op: wire.Encode, Explanation: "refuses", Recipe: new(probe.Probe), Type: "example.com/other.Shape"},
	)
	var cases []repro.Case
	for _, expr := range []string{"[]int", "[]string"} {
		r := recipeFor(t, "goccy")
		r.Targets = []target.Symbol{{Name: expr, Expr: expr}}
		cases = append(cases, repro.Case{ID: "goccy", Recipe: r, Findings: findings})
	}
	notes, err := repro.Write(t.Context(), nil, t.TempDir(), cases)
	must(t, err)
	want := []string{
		`--repro has no test for "goccy: decode gives another result": it takes several goroutines at once`,
		`--repro has no test for "goccy: decode exits": no single input brings it out`,
		`--repro has no test for "goccy: encode panics": a test cannot name other.shape`,
		`--repro has no test for "goccy: encode refuses": a test cannot name example.com/other.Shape`,
	}
	if !slices.Equal(notes, want) {
		t.Errorf("got the notes %q, want %q", notes, want)
	}
}

func expectCounts(t *testing.T, output string, want map[string]int) {
	t.Helper()
	for text, count := range want {
		if got := strings.Count(output, text); got != count {
			t.Fatalf("go test wrote %q %d times, want %d:\n%s", text, got, count, output)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
