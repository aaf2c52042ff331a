package gotool_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/gotool"
)

// newModule makes a module with a file for each of the build tags one and two,
// and shields the test from this machine's settings.
func newModule(t *testing.T) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("GOENV", filepath.Join(dir, "goenv"))
	t.Setenv("GOFLAGS", "")
	t.Setenv("GOWORK", "")
	t.Setenv("GOPROXY", "off")
	write(t, dir, "go.mod", "module example.com/app\n\ngo 1.26\n")
	write(t, dir, "always.go", "package app\n")
	write(t, dir, "one.go", "//go:build one\n\npackage app\n")
	write(t, dir, "two.go", "//go:build two\n\npackage app\n")
	return dir
}

func write(t *testing.T, dir, name, content string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

func find(t *testing.T, dir string) gotool.Toolchain {
	t.Helper()
	tool, err := gotool.Find(t.Context(), dir, "")
	if err != nil {
		t.Fatal(err)
	}
	return tool
}

// activeTags returns the tags whose files the go command compiles.
func activeTags(t *testing.T, tool gotool.Toolchain, dir string) []string {
	t.Helper()
	out, err := tool.Run(t.Context(), dir, nil, "list", gotool.PackageFields, ".")
	if err != nil {
		t.Fatal(err)
	}
	packages, err := gotool.Packages(out)
	if err != nil {
		t.Fatal(err)
	}
	var tags []string
	for _, name := range packages[0].Files() {
		if name != "always.go" {
			tags = append(tags, strings.TrimSuffix(name, ".go"))
		}
	}
	return tags
}

func TestTagsAreThoseThatTheGoCommandUses(t *testing.T) {
	dir := newModule(t)
	for goflags, want := range map[string][]string{
		``:                               nil,
		`-tags=one,two`:                  {"one", "two"},
		`--tags=one`:                     {"one"},
		`"-tags=one,two"`:                {"one", "two"},
		`'-tags=one two'`:                {"one", "two"},
		`"-tags='one' 'two'"`:            {"one", "two"},
		`'-tags=one,other two'`:          {"two"},
		`-tags=,one,`:                    {"one"},
		"-tags=one\t\n--tags=two":        {"two"},
		`-tags=one -tags=`:               nil,
		`-tags=one '-ldflags=-tags=two'`: {"one"},
		`-tags=one '-ldflags=-X "a.b=c -tags=two"' -mod=mod`: {"one"},
	} {
		t.Setenv("GOFLAGS", goflags)
		tool := find(t, dir)
		if got := tool.Tags(); !slices.Equal(got, want) {
			t.Errorf("GOFLAGS=%s: got the tags %q, want %q", goflags, got, want)
		}
		if got := activeTags(t, tool, dir); !slices.Equal(got, want) {
			t.Errorf("GOFLAGS=%s: the go command uses the tags %q, want %q", goflags, got, want)
		}
	}
}

func TestFlagsFromGoEnvWApplyUnlessTheVariableIsSet(t *testing.T) {
	dir := newModule(t)
	if _, err := find(t, dir).Run(t.Context(), dir, nil, "env", "-w", "GOFLAGS='-tags=one two' -mod=vendor"); err != nil {
		t.Fatal(err)
	}
	tool := find(t, dir)
	if got := activeTags(t, tool, dir); !slices.Equal(got, []string{"one", "two"}) || tool.ModFlag != "vendor" {
		t.Errorf("got the tags %q and -mod=%s, want one, two and vendor", got, tool.ModFlag)
	}
	t.Setenv("GOFLAGS", "-tags=two")
	if got := find(t, dir).Tags(); !slices.Equal(got, []string{"two"}) {
		t.Errorf("with the variable set, got the tags %q, want two", got)
	}
}

func TestModIsRecordedAndOverridden(t *testing.T) {
	dir := newModule(t)
	t.Setenv("GOFLAGS", `-mod=vendor "--mod=mod" '-ldflags=-X "a.b=c -mod=vendor"'`)
	tool := find(t, dir)
	if tool.ModFlag != "mod" {
		t.Errorf("got -mod=%s, want mod", tool.ModFlag)
	}
	got, err := tool.FlagsEnv()
	want := `GOFLAGS=-mod=readonly '-ldflags=-X "a.b=c -mod=vendor"'`
	if got != want || err != nil {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
	if _, err := gotool.JoinQuoted([]string{`-overlay=/it's "here"`}); err == nil {
		t.Error("a flag that cannot be quoted gives no error")
	}
}

func TestFlagsThatCannotWorkAreRefused(t *testing.T) {
	dir := newModule(t)
	for goflags, want := range map[string]string{
		`-modfile=other.mod`:      "GOFLAGS has -modfile=other.mod",
		`"--overlay=a b.json"`:    "GOFLAGS has -overlay=a b.json",
		`'-tags=one`:              "is never closed",
		`-tags one`:               `"one", which is not a flag`,
		`-modfile=a -modfile=`:    "",
		`'-ldflags=a -overlay=b'`: "",
	} {
		t.Setenv("GOFLAGS", goflags)
		_, err := gotool.Find(t.Context(), dir, "")
		if want == "" && err != nil {
			t.Errorf("GOFLAGS=%s: %v", goflags, err)
		}
		if want != "" && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("GOFLAGS=%s: got the error %v, want %q", goflags, err, want)
		}
	}
}

func TestCoverFlag(t *testing.T) {
	for flags, want := range map[string]string{
		"-race":                        "",
		"--cover":                      "--cover",
		"-cover=true -race":            "-cover=true",
		"-cover -cover=false":          "",
		"-cover=false -coverpkg=./...": "-coverpkg=./...",
	} {
		tool := gotool.Toolchain{Flags: strings.Fields(flags)}
		if got := tool.CoverFlag(); got != want {
			t.Errorf("%s: got %q, want %q", flags, got, want)
		}
	}
}

func TestFindReportsTheFilesInForce(t *testing.T) {
	dir := newModule(t)
	expect := func(when, dir, goMod, goWork string) {
		t.Helper()
		if tool := find(t, dir); tool.GoMod != goMod || tool.GoWork != goWork {
			t.Errorf("%s: got %q and %q, want %q and %q", when, tool.GoMod, tool.GoWork, goMod, goWork)
		}
	}
	goMod := filepath.Join(dir, "go.mod")
	expect("outside a module", t.TempDir(), "", "")
	expect("in a module", dir, goMod, "")
	write(t, dir, "go.work", "go 1.26\n\nuse .\n")
	expect("in a workspace", dir, goMod, filepath.Join(dir, "go.work"))
	t.Setenv("GOWORK", "off")
	expect("with GOWORK=off", dir, goMod, "")
}

func TestCommandsBuildForThisMachine(t *testing.T) {
	dir := newModule(t)
	t.Setenv("GOOS", "plan9")
	write(t, dir, "other_plan9.go", "package app\n")
	if got := activeTags(t, find(t, dir), dir); len(got) > 0 {
		t.Errorf("the go command compiles %q", got)
	}
}

func TestFailuresSayWhy(t *testing.T) {
	dir := newModule(t)
	tool := find(t, dir)
	expect := func(err error, want string) {
		t.Helper()
		failure, ok := errors.AsType[*gotool.Error](err)
		if !ok || !strings.Contains(failure.Output, want) {
			t.Errorf("got the error %#v, want the go command's with %q", err, want)
		}
	}
	_, err := tool.Run(t.Context(), dir, nil, "list", "./nowhere")
	expect(err, "nowhere")
	_, err = tool.Download(t.Context(), t.TempDir(), "example.com/absent", "v1.0.0")
	expect(err, "GOPROXY=off")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := tool.Run(ctx, dir, nil, "version"); !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupted command gives %v", err)
	}

	t.Setenv("PATH", t.TempDir())
	if _, err := gotool.Find(t.Context(), dir, ""); err == nil || !strings.Contains(err.Error(), "Install Go") {
		t.Errorf("without a go command, got the error %v", err)
	}
}

func TestFormat(t *testing.T) {
	tool := find(t, newModule(t))
	got, err := tool.Format(t.Context(), []byte("package a\nvar  x=1"))
	if string(got) != "package a\n\nvar x = 1\n" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	if _, err := tool.Format(t.Context(), []byte("package a\nvar {")); err == nil {
		t.Error("a syntax error is not reported")
	}
}
