package swap

import (
	"flag"
	"fmt"
	"go/format"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/kit"
	"github.com/marshalbench/marshalbench/internal/target"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// modulePath lets the fixture import the adapters.
const modulePath = kit.ImportPath + "/fixture"

// A fixture is a module in a workspace with this one, whose libraries it can use.
type fixture struct {
	dir      string
	tool     gotool.Toolchain
	packages []*gotool.Package
}

func TestSwap(t *testing.T) {
	f := newFixture(t)
	t.Run("Golden", f.testGolden)
	t.Run("Reach", f.testReach)
	t.Run("EveryConfigurationCompilesAndDoesWhatItsAdapterDoes", f.testConfigurations)
}

func newFixture(t *testing.T) *fixture {
	f := &fixture{dir: t.TempDir()}
	repository, err := filepath.Abs("../..")
	must(t, err)
	f.tool, err = gotool.Find(t.Context(), ".", "")
	must(t, err)
	archive, err := txtar.ParseFile("testdata/shop.txtar")
	must(t, err)
	files := mixes(len(snippets()))
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	files["go.mod"] = "module MODULE\n\ngo 1.26\n"
	files["go.work"] = fmt.Sprintf("go 1.26.0\n\nuse .\nuse %q\n", repository)
	for name, content := range files {
		f.write(t, name, strings.ReplaceAll(content, "MODULE", modulePath))
	}
	f.packages, err = gotool.Packages(f.goCommand(t, "list", "-deps", "-test", gotool.PackageFields, "./..."))
	must(t, err)
	return f
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (f *fixture) write(t *testing.T, name, content string) {
	path := filepath.Join(f.dir, name)
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(content), 0o644))
}

func (f *fixture) goCommand(t *testing.T, args ...string) []byte {
	out, err := f.tool.Run(t.Context(), f.dir, []string{"GOWORK=" + filepath.Join(f.dir, "go.work")}, args...)
	must(t, err)
	return out
}

func (f *fixture) name(path string) string { return filepath.ToSlash(path[len(f.dir)+1:]) }

func (f *fixture) load(t *testing.T, swapped ...string) *Program {
	p, err := Load(t.Context(), Scope{
		Packages: f.packages, Name: f.name, Unbuilt: []string{filepath.Join(f.dir, "shop", "other_plan9.go")},
		Swapped: func(p *gotool.Package) bool { return slices.Contains(swapped, p.Name) },
	})
	must(t, err)
	return p
}

func standIn(t *testing.T, id string) catalog.RewriteRules {
	c, err := catalog.Parse(id)
	must(t, err)
	to, err := c.RewriteRules(false)
	must(t, err)
	return to
}

func (f *fixture) testGolden(t *testing.T) {
	program := f.load(t, "shop")
	for _, id := range []string{"goccy/fast", "jsoniter/compat", "jsonv2", "sonic/std"} {
		to := standIn(t, id)
		rewrite := program.Rewrite(to)
		var got strings.Builder
		for _, s := range rewrite.Sites {
			fmt.Fprintf(&got, "swapped %s:%d: %s\n", s.File, s.Line, s.Name)
		}
		for _, s := range rewrite.Stayed {
			fmt.Fprintf(&got, "stayed %s:%d: %s: %s\n", s.File, s.Line, s.Name, s.Reason)
		}
		for _, r := range program.Risks(to, Versions{}) {
			fmt.Fprintf(&got, "%s %s:%d: %s: %s\n", r.Kind, r.File, r.Line, r.Name, r.Reason)
		}
		for i, c := range rewrite.Changes {
			var err error
			rewrite.Changes[i].New, err = format.Source(c.New)
			must(t, err)
		}
		patch, err := Patch(f.dir, rewrite.Changes)
		must(t, err)
		got.Write(patch)

		golden := "testdata/" + strings.ReplaceAll(id, "/", "-") + ".txt"
		if *update {
			must(t, os.WriteFile(golden, []byte(got.String()), 0o644))
		}
		want, err := os.ReadFile(golden)
		if diff := cmp.Diff(string(want), got.String()); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", id, err, diff)
		}
	}
}

func (f *fixture) testReach(t *testing.T) {
	program := f.load(t, "reach")
	for expr, want := range map[string]bool{
		"Flat": false, "ByHand": false, "Cycle": false, "Holder[ByHand]": false,
		"Direct": true, "[]Holder[Direct]": true, "Indirect": true,
	} {
		symbol := target.Symbol{Expr: expr, Package: &gotool.Package{ImportPath: modulePath + "/reach"}}
		if got := program.Reach(symbol).Calls; got != want {
			t.Errorf("the marshalers of %s call encoding/json: got %t, want %t", expr, got, want)
		}
	}
}

// testConfigurations builds one program from a copy of the packages for each configuration.
func (f *fixture) testConfigurations(t *testing.T) {
	program := f.load(t, "shop", "mixed", "calls")
	var imports, calls strings.Builder
	for i, c := range catalog.All() {
		if !c.CanRewrite() {
			continue
		}
		folder := strings.ReplaceAll(c.ID(), "/", "-")
		for path, file := range program.own {
			f.write(t, folder+"/"+f.name(path), string(file.source))
		}
		for _, change := range program.Rewrite(standIn(t, c.ID())).Changes {
			f.write(t, folder+"/"+f.name(change.Path), string(change.Located))
			if _, err := format.Source(change.New); err != nil {
				t.Errorf("%s: %s: %v", c.ID(), change.Path, err)
			}
		}
		fmt.Fprintf(&imports, "_ \"%s/shop\"\n_ \"%[1]s/mixed\"\ncalls%d \"%[1]s/calls\"\nadapter%[2]d \"%s/codec/%s\"\n",
			modulePath+"/"+folder, i, kit.ImportPath, c.Adapter())
		fmt.Fprintf(&calls, "compare(%q, adapter%d.Library().Configs[%q], calls%[2]d.Marshal, calls%[2]d.Unmarshal, calls%[2]d.Encode, calls%[2]d.Decode)\n",
			c.ID(), i, c.Config.Name)
	}
	main, err := os.ReadFile("testdata/compare.go.txt")
	must(t, err)
	f.write(t, "compare/main.go", strings.NewReplacer("IMPORTS", imports.String(), "CALLS", calls.String()).Replace(string(main)))
	if differences := f.goCommand(t, "run", "-ldflags=-w", "./compare"); len(differences) > 0 {
		t.Errorf("%s", differences)
	}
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
