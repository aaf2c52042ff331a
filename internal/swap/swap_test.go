package swap

import (
	"flag"
	"fmt"
	"go/format"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/kit"
	"github.com/marshalbench/marshalbench/internal/target"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// modulePath is beneath the kit's path, so that the fixture may import the internal adapters.
const modulePath = kit.ImportPath + "/fixture"

// A fixture is a module to rewrite. It shares a workspace with this repository,
// so that the rewritten code finds the libraries.
type fixture struct {
	dir      string
	tool     gotool.Toolchain
	packages []*gotool.Package
}

func TestSwap(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds every library")
	}
	f := newFixture(t, "testdata/shop.txtar", mixedFiles())
	t.Run("Golden", f.testGolden)
	t.Run("Reach", f.testReach)
	t.Run("EveryConfigurationCompilesAndDoesWhatItsAdapterDoes", f.testConfigurations)
}

// This is mainly for the race detector.
func TestAProgramCanBeRewrittenForSeveralLibrariesAtOnce(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs every library")
	}
	f := newFixture(t, "testdata/shop.txtar", mixedFiles())
	program := f.load(t, "shop")
	rules := []catalog.RewriteRules{rulesFor(t, "jsonv2"), rulesFor(t, "jsonv2"), rulesFor(t, "sonic/std"), rulesFor(t, "goccy")}
	atOnce := make([]Rewrite, len(rules))
	var rewriting sync.WaitGroup
	for i := range rules {
		rewriting.Go(func() { atOnce[i] = program.Counting(rules[i], Selection{}, "example.com/counter") })
	}
	rewriting.Wait()
	for i := range rules {
		if alone := program.Counting(rules[i], Selection{}, "example.com/counter"); !reflect.DeepEqual(atOnce[i], alone) {
			t.Errorf("the rewrite for %s is another when it is made beside others", rules[i].Library)
		}
	}
}

// newFixture makes a module of an archive and some more files, by name.
func newFixture(t *testing.T, archivePath string, files map[string]string) *fixture {
	f := &fixture{dir: t.TempDir()}
	repository, err := filepath.Abs("../..")
	must(t, err)
	f.tool, err = gotool.Find(t.Context(), ".", "")
	must(t, err)
	archive, err := txtar.ParseFile(archivePath)
	must(t, err)
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	files["go.mod"] = "module MODULE\n\ngo 1.26\n"
	files["go.work"] = fmt.Sprintf("go 1.26.0\n\nuse .\nuse %q\n", repository)
	for name, content := range files {
		f.write(t, name, strings.ReplaceAll(content, "MODULE", modulePath))
	}
	f.list(t)
	return f
}

// list finds the fixture's packages as they are on disk.
func (f *fixture) list(t *testing.T) {
	var err error
	f.packages, err = gotool.Packages(f.goCommand(t, "list", "-deps", "-test", gotool.PackageFields, "./..."))
	must(t, err)
	for _, p := range f.packages {
		p.DepOnly = true // each test then loads only its own packages
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (f *fixture) write(t *testing.T, name, content string) {
	path := f.path(name)
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(content), 0o644))
}

func (f *fixture) goCommand(t *testing.T, args ...string) []byte {
	out, err := f.tool.Run(t.Context(), f.dir, []string{"GOWORK=" + filepath.Join(f.dir, "go.work")}, args...)
	must(t, err)
	return out
}

func (f *fixture) path(name string) string { return filepath.Join(f.dir, name) }

// name returns a path relative to the fixture.
func (f *fixture) name(path string) string { return filepath.ToSlash(path[len(f.dir)+1:]) }

// load analyses the fixture, with the named packages as those to rewrite.
func (f *fixture) load(t *testing.T, swapped ...string) *Program {
	unbuilt, err := filepath.Glob(filepath.Join(f.dir, "*", "*_plan9.go"))
	must(t, err)
	p, err := Load(t.Context(), Scope{
		Packages: f.packages,
		Name:     f.name,
		Unbuilt:  unbuilt,
		Swapped:  func(p *gotool.Package) bool { return slices.Contains(swapped, p.Name) },
		Own:      func(*gotool.Package) bool { return true },
	})
	must(t, err)
	return p
}

func rulesFor(t *testing.T, id string) catalog.RewriteRules {
	c, err := catalog.Parse(id)
	must(t, err)
	rules, err := c.RewriteRules(false)
	must(t, err)
	return rules
}

func (f *fixture) testGolden(t *testing.T) {
	program := f.load(t, "shop")
	for _, id := range []string{"goccy/fast", "jsoniter/compat", "jsonv2", "sonic/std"} {
		checkGolden(t, id, f.describeRewrite(t, program, rulesFor(t, id), Selection{}))
	}
}

func checkGolden(t *testing.T, name, got string) {
	t.Helper()
	golden := "testdata/" + strings.ReplaceAll(name, "/", "-") + ".txt"
	if *update {
		must(t, os.WriteFile(golden, []byte(got), 0o644))
	}
	want, err := os.ReadFile(golden)
	must(t, err)
	if diff := cmp.Diff(string(want), got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", name, diff)
	}
}

// describeRewrite returns the sites, the risks and the patch of a rewrite as text.
func (f *fixture) describeRewrite(t *testing.T, program *Program, rules catalog.RewriteRules, selection Selection) string {
	rewrite := program.Rewrite(rules, selection)
	var text strings.Builder
	for _, site := range rewrite.Sites {
		fmt.Fprintf(&text, "swapped %s:%d: %s\n", site.File, site.Line, site.Name)
	}
	for _, site := range rewrite.Stayed {
		fmt.Fprintf(&text, "stayed %s:%d: %s: %s\n", site.File, site.Line, site.Name, site.Reason)
	}
	for _, risk := range program.Risks(rules, selection) {
		fmt.Fprintf(&text, "%s %s:%d: %s: %s\n", risk.Kind, risk.File, risk.Line, risk.Name, risk.Reason)
	}
	for i, change := range rewrite.Changes {
		formatted, err := format.Source(change.New)
		must(t, err)
		rewrite.Changes[i].New = formatted
	}
	patch, err := Patch(f.dir, rewrite.Changes)
	must(t, err)
	text.Write(patch)
	return text.String()
}

func (f *fixture) testReach(t *testing.T) {
	program := f.load(t, "reach")
	callsEncodingJSON := map[string]bool{
		"Flat":             false,
		"ByHand":           false,
		"Cycle":            false,
		"Holder[ByHand]":   false,
		"Direct":           true,
		"[]Holder[Direct]": true,
		"Indirect":         true,
	}
	for expr, want := range callsEncodingJSON {
		symbol := target.Symbol{Expr: expr, Package: &gotool.Package{ImportPath: modulePath + "/reach"}}
		if got := program.Reach(symbol).Calls; got != want {
			t.Errorf("the marshalers of %s call encoding/json: got %t, want %t", expr, got, want)
		}
	}
}

// testConfigurations rewrites a copy of the fixture for each candidate, and links
// all copies into one program. That program, testdata/compare.go.txt, prints where
// a rewritten call behaves differently from the candidate's adapter.
func (f *fixture) testConfigurations(t *testing.T) {
	program := f.load(t, "shop", "mixed", "calls")
	var imports, calls strings.Builder
	withOptions, err := catalog.Select([]string{
		"jsonv2:EscapeForHTML:MatchCaseInsensitiveNames:AllowInvalidUTF8:ReportErrorsWithLegacySemantics",
		"goccy:DecodeFieldPriorityFirstWin", "sonic/std:ValidateString=false:CaseSensitive", "jsoniter:EscapeHTML=false:CaseSensitive",
		"segmentio:EscapeHTML=false:DontMatchCaseInsensitiveStructFields", "jettison:NilSliceEmpty",
	})
	must(t, err)
	for i, candidate := range append(catalog.All(), withOptions...) {
		if !candidate.CanRewrite() {
			continue
		}
		id := candidate.ID().String()
		copyPath := f.writeCopy(t, program, fmt.Sprint("candidate", i), program.Rewrite(rulesFor(t, id), Selection{}))
		fmt.Fprintf(&imports, "_ %q\n", copyPath+"/shop")
		fmt.Fprintf(&imports, "_ %q\n", copyPath+"/mixed")
		fmt.Fprintf(&imports, "calls%d %q\n", i, copyPath+"/calls")
		fmt.Fprintf(&imports, "adapter%d %q\n", i, kit.ImportPath+"/codec/"+candidate.Adapter())

		adapter := fmt.Sprintf("adapter%d.Library().MustCodec(%q)", i, candidate.WorkerConfig())
		rewritten := fmt.Sprintf("calls%[1]d.Marshal, calls%[1]d.Unmarshal, calls%[1]d.Encode, calls%[1]d.Decode", i)
		fmt.Fprintf(&calls, "compare(%q, %s, %s)\n", candidate.ID(), adapter, rewritten)
	}
	template, err := os.ReadFile("testdata/compare.go.txt")
	must(t, err)
	placeholders := strings.NewReplacer("IMPORTS", imports.String(), "CALLS", calls.String())
	f.write(t, "compare/main.go", placeholders.Replace(string(template)))
	if differences := f.runComparison(t); len(differences) > 0 {
		t.Errorf("%s", differences)
	}
}

// runComparison runs the fixture's program compare. Its many copies of the fixture are not optimized, which saves time.
func (f *fixture) runComparison(t *testing.T) []byte {
	return f.goCommand(t, "run", "-gcflags=./...=-N -l -dwarf=false", "-ldflags=-w", "./compare")
}

// writeCopy writes the rewritten program into a folder of the fixture, where its
// packages import each other's copies. It returns the folder's import path.
func (f *fixture) writeCopy(t *testing.T, program *Program, folder string, rewrite Rewrite) string {
	copyPath := modulePath + "/" + folder
	const shared = "/internal/" + helperFileName + `"`
	renames := []string{modulePath + shared, copyPath + shared}
	for _, file := range program.files {
		path := file.pkg.types.Path()
		renames = append(renames, path+`"`, copyPath+strings.TrimPrefix(path, modulePath)+`"`)
	}
	toCopy := strings.NewReplacer(renames...)
	for _, file := range program.files {
		f.write(t, folder+"/"+f.name(file.path), toCopy.Replace(string(file.source)))
	}
	for _, change := range rewrite.Changes {
		f.write(t, folder+"/"+f.name(change.Path), toCopy.Replace(string(change.Located)))
		if _, err := format.Source(change.New); err != nil {
			t.Errorf("%s: %s: %v", folder, change.Path, err)
		}
	}
	return copyPath
}

func TestPatchQuotesPathsAsGitDoes(t *testing.T) {
	patch, err := Patch("/r", []Change{{Path: "/r/a b/é.go", New: []byte("x\n")}})
	must(t, err)
	want := `diff --git "a/a b/\303\251.go" "b/a b/\303\251.go"
new file mode 100644
--- /dev/null
+++ "b/a b/\303\251.go"
@@ -0,0 +1,1 @@
+x
`
	if diff := cmp.Diff(want, string(patch)); diff != "" {
		t.Error(diff)
	}
}
