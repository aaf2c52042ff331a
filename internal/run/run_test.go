package run

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/measure"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/progress"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/target"
)

// optionsIn returns options that check the types of a new module on one document each, with real builds.
func optionsIn(t *testing.T, source string, typesAndDocuments ...[2]string) Options {
	t.Helper()
	if testing.Short() {
		t.Skip("it builds workers")
	}
	dir := t.TempDir()
	t.Setenv(build.EnvCache, t.TempDir())
	for name, content := range map[string]string{"go.mod": "module example.com/app\n\ngo 1.26\n", "app.go": source} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	goMod, modErr := os.ReadFile("../../go.mod")
	goSum, sumErr := os.ReadFile("../../go.sum")
	pins, err := build.ParsePins(goMod, goSum)
	if err := errors.Join(modErr, sumErr, err); err != nil {
		t.Fatal(err)
	}
	o := Options{
		Dir: dir, Pins: pins, Progress: progress.New(io.Discard),
		Conditions: []measure.Condition{{Condition: result.DefaultCondition()}},
		Limits:     process.Limits{Timeout: time.Minute, Memory: 1e9},
	}
	for _, pair := range typesAndDocuments {
		o.Workloads = append(o.Workloads, Workload{
			Target:   target.Spec{Expr: pair[0]},
			Samples:  sample.Set{Documents: []sample.Document{{Data: []byte(pair[1]), Sample: "one.json", Line: 1}}},
			Baseline: catalog.Baseline(), Candidates: selected(t, "std/noescape"), Ops: []result.Op{wire.Decode, wire.Encode},
		})
	}
	return o
}

const twoTypes = "package app\n\ntype A struct{ N int }\n\ntype B struct{ S string }\n"

func TestAnErrorCostsOnlyItsWorkload(t *testing.T) {
	o := optionsIn(t, twoTypes,
		[2]string{"Missing", `{}`},
		[2]string{"A", `{"N":"not a number"}`},
		[2]string{"B", `{"S":"&"}`},
		// This one does not compile, and was to share its workers with the next.
		[2]string{"[-1]B", `[]`},
		[2]string{"any", `{}`})
	r, err := Run(t.Context(), o)
	if r == nil || err == nil || r.Interrupted {
		t.Fatalf("got %+v, %v; want an error, and a result that is not interrupted", r, err)
	}

	var failed, finished []string
	for _, f := range r.Failures {
		failed = append(failed, f.Workload)
		if !strings.Contains(err.Error(), f.Message) {
			t.Errorf("the error lacks %q: %v", f.Message, err)
		}
	}
	for _, w := range r.Workloads {
		finished = append(finished, w.Target)
	}
	if got := strings.Join(failed, " "); got != "Missing A [-1]B" {
		t.Errorf("these failed: %s", got)
	}
	if got := strings.Join(finished, " "); got != "example.com/app.B any" {
		t.Fatalf("these finished: %s", got)
	}
	findings := r.Workloads[0].Check(candidate.Parse("std/noescape")).Findings
	if len(findings) != 1 || findings[0].Cause != cause.HTMLNotEscaped || findings[0].Explanation == "" {
		t.Errorf("got %+v", findings)
	}
}

// A cancelOn is an output that cancels a run when a text is written to it.
type cancelOn struct {
	text   string
	cancel context.CancelFunc
}

func (c cancelOn) Write(p []byte) (int, error) {
	if bytes.Contains(p, []byte(c.text)) {
		c.cancel()
	}
	return len(p), nil
}

func TestAnInterruptionKeepsFinishedWorkloadsAndIsNoFailure(t *testing.T) {
	o := optionsIn(t, twoTypes, [2]string{"A", `{"N":1}`}, [2]string{"B", `{"S":"a"}`})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o.Progress = progress.New(cancelOn{"(2 of 2)", cancel})
	r, err := Run(ctx, o)
	if !errors.Is(err, context.Canceled) || r == nil || !r.Interrupted || len(r.Workloads) != 1 || len(r.Failures) != 0 {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestAnErrorThatAllWorkloadsShareIsReportedOnce(t *testing.T) {
	workloads := []Workload{{Target: target.Spec{Expr: "A"}}, {Target: target.Spec{Expr: "B"}}, {Target: target.Spec{Expr: "C"}}}
	err := joinErrors(workloads, []error{errors.New("bad flag"), errors.New("bad flag"), errors.New("bad sample")})
	if want := "A (1 of 3): bad flag\nC (3 of 3): bad sample"; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestTheBaselineCanBeAnyCandidate(t *testing.T) {
	o := optionsIn(t, twoTypes, [2]string{"B", `{"S":"&"}`}, [2]string{"B", `{}`})
	o.Time = 8 * time.Millisecond
	o.Workloads[0].Baseline = selected(t, "std/noescape")[0]
	o.Workloads[0].Candidates = selected(t, "std")
	o.Workloads[1].Baseline = selected(t, "gojay")[0]
	r, err := Run(t.Context(), o)
	if r == nil || err == nil || !strings.Contains(err.Error(), "the baseline gojay does not apply") {
		t.Fatalf("got %+v, %v", r, err)
	}

	w := r.Workloads[0]
	if w.Baseline.String() != "std/noescape" || w.Timing(w.Baseline, wire.Encode).Speedup.Value != 1 {
		t.Errorf("the baseline is %s, with the timing %+v", w.Baseline, w.Timing(w.Baseline, wire.Encode))
	}
	if findings := w.Check(candidate.Std()).Findings; len(findings) != 1 || findings[0].Want != `"&"` {
		t.Errorf("std has the findings %+v, want one against the unescaped &", findings)
	}
	if control := w.Timing(candidate.Control(), wire.Encode); control.EncodedBytes != int64(len(`{"S":"&"}`)) {
		t.Errorf("the control writes %d bytes", control.EncodedBytes)
	}
}
