package record_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/record"
)

func TestRecordsEveryRouteToJSON(t *testing.T) {
	want, err := os.ReadFile("testdata/shop.txt")
	must(t, err)
	for name, env := range map[string]map[string]string{
		"installed toolchain":  {},
		"downloaded toolchain": {"GOTOOLCHAIN": "go1.27.3"},
		"json/v2 and trimpath": {"GOEXPERIMENT": "jsonv2", "GOFLAGS": "-trimpath"},
	} {
		t.Run(name, func(t *testing.T) {
			for key, value := range env {
				t.Setenv(key, value)
			}
			builder, dir := openModule(t, "shop")
			begun, done := 0, 0
			report, err := builder.Record(t.Context(), record.Job{
				Begin: func(packages int) { begun = packages },
				Done:  func() { done++ },
			})
			must(t, err)
			if report.Packages != 2 || begun != 2 || done != 2 || len(report.Failed) > 0 {
				t.Errorf("%d packages, %d begun, %d done, and %v failed", report.Packages, begun, done, report.Failed)
			}
			got := summarize(report.Uses, "example.com/shop.v2", dir)
			if got != string(want) {
				t.Errorf("got:\n%s\nwant:\n%s", got, want)
			}
			checkCallersAndFields(t, report.Uses)
			checkNoLogs(t)
		})
	}
}

func checkCallersAndFields(t *testing.T, uses []record.Use) {
	t.Helper()
	packages := map[string]string{
		"shop.go":      "example.com/shop.v2",
		"shop_test.go": "example.com/shop.v2",
		"main.go":      "example.com/shop.v2/cmd/server",
	}
	var localFields []string
	for _, use := range uses {
		file := filepath.Base(use.Caller.File)
		if use.Caller.Package != packages[file] || use.Caller.InTest != (file == "shop_test.go") {
			t.Errorf("%s has the caller %+v", use.Type.Name, use.Caller)
		}
		localFields = append(localFields, use.Type.Fields["example.com/shop.v2_test.local"]...)
	}
	if !slices.Equal(localFields, []string{`A json:"a"`, "B "}) {
		t.Errorf("the local types have the fields %q", localFields)
	}
}

func TestKeepsWhatFailingTestsDid(t *testing.T) {
	builder, dir := openModule(t, "failures")
	job := record.Job{
		Packages: []string{"./exits", "./fails", "./panics", "./typo", "./un...", "./tagged"},
		Args:     []string{"-tags", "extra", "-cover"},
	}
	report, err := builder.Record(t.Context(), job)
	must(t, err)
	failed := strings.ReplaceAll(strings.Join(report.Failed, " "), "example.com/bad/", "")
	if report.Packages != 7 || failed != "exits fails panics tagged typo unknown" {
		t.Errorf("of %d packages, these failed: %s", report.Packages, failed)
	}
	want := "encode exits.T from exits/a_test.go:12: 1 calls, 2 bytes\n\t{}\n" +
		"encode fails.T from fails/a_test.go:11: 1 calls, 2 bytes\n\t{}\n" +
		"encode panics.T from panics/a_test.go:11: 1 calls, 2 bytes\n\t{}\n"
	got := summarize(report.Uses, "example.com/bad/", dir)
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestKeepsWhatWasDoneBeforeATimeout(t *testing.T) {
	builder, _ := openModule(t, "failures")
	report, err := builder.Record(t.Context(), record.Job{Packages: []string{"./hangs"}, Args: []string{"-timeout=100ms"}})
	must(t, err)
	if len(report.Failed) != 1 || len(report.Uses) != 1 || len(report.Uses[0].Documents) != 1 {
		t.Errorf("got %+v", report)
	}
}

func TestNoTestsIsNoError(t *testing.T) {
	builder, _ := openModule(t, "failures")
	report, err := builder.Record(t.Context(), record.Job{Packages: []string{"./untested"}})
	if err != nil || report.Packages != 0 {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestInterruptionDeletesTheLogs(t *testing.T) {
	builder, _ := openModule(t, "failures")
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	_, err := builder.Record(ctx, record.Job{Packages: []string{"./fails", "./hangs"}, Done: interrupt})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	checkNoLogs(t)
}

func TestSaysWhyNothingWasRecorded(t *testing.T) {
	builder, _ := openModule(t, "failures")
	jobs := map[string]record.Job{
		"there is no package ./absent": {Packages: []string{"./absent"}},
		"audit sets -overlay":          {Args: []string{"-overlay=x.json"}},
		"go test runs no tests":        {Args: []string{"-list", "."}},
		`invalid value "soon"`:         {Args: []string{"-timeout=soon"}},
		"out of any -coverpkg":         {Packages: []string{"./fails"}, Args: []string{"-coverpkg=encoding/json"}},
	}
	if runtime.GOOS != "windows" {
		jobs["ran without the recorder"] = record.Job{Packages: []string{"./unvetted"}, Args: []string{"-exec=env -i"}}
	}
	for want, job := range jobs {
		_, err := builder.Record(t.Context(), job)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %s", job, err, want)
		}
	}
	checkNoLogs(t)
}

func TestOverlayRefusesUnknownSource(t *testing.T) {
	for want, source := range map[string]string{
		"no function Marshal":        "",
		"does not call Marshal":      "func MarshalIndent(v any) {}",
		"decodes in an unknown way":  "func (dec *Decoder) Decode(v any) error { return nil }",
		"writes in an unknown way":   "func (enc *Encoder) Encode(v any) error { return nil }",
		"upgrade marshalbench, or a": "syntax of the future",
	} {
		dir := t.TempDir()
		must(t, os.WriteFile(filepath.Join(dir, "json.go"), []byte("package json\n"+source), 0o644))
		_, err := record.Overlay(dir, []string{"json.go"})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
