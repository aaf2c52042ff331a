package swap

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/kit"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/target"
)

func TestSwapFromOtherLibraries(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds every library")
	}
	f := newFixture(t, "testdata/sources.txtar", map[string]string{})
	t.Run("Golden", f.testSourcesGolden)
	t.Run("OnlyTheNamedLibrariesChange", f.testFrom)
	t.Run("AKeptVariableKeepsItsCalls", f.testKeptVariable)
	t.Run("AnExtensionKeepsItsPresetEverywhere", f.testExtension)
	t.Run("Calls", f.testCalls)
	t.Run("EveryCandidateCompilesAndKeepsTheSettings", f.testSourcesBehave)
}

func (f *fixture) testSourcesGolden(t *testing.T) {
	program := f.load(t, "functions", "variable", "codec", "fields", "frozen", "stays")
	for _, id := range []string{"std", "sonic/std", "jsoniter/compat"} {
		checkGolden(t, "to-"+id, f.describeRewrite(t, program, rulesFor(t, id), Selection{}))
	}
}

func (f *fixture) testFrom(t *testing.T) {
	rewrite := f.load(t, "functions").Rewrite(rulesFor(t, "goccy"), Selection{From: []string{"sonic"}})
	changed := lists.Map(rewrite.Changes, func(c Change) string { return f.name(c.Path) })
	if want := []string{"functions/jsoncodec.go", "functions/sonic.go"}; !slices.Equal(changed, want) {
		t.Errorf("changed %v, want %v", changed, want)
	}
	// The calls of goccy are not listed, since they are what was asked for.
	reasons := lists.Distinct(lists.Map(rewrite.Stayed, func(s Site) string { return s.Reason }))
	want := []string{"it uses jsoniter; --from jsoniter rewrites it", "it uses segmentio; --from segmentio rewrites it"}
	if !slices.Equal(reasons, want) {
		t.Errorf("got the reasons %q, want %q", reasons, want)
	}
}

func (f *fixture) testKeptVariable(t *testing.T) {
	program := f.load(t, "variable")
	swappedIn := func(kept Place) []string {
		rewrite := program.Rewrite(rulesFor(t, "goccy"), Selection{Keep: []Place{kept}})
		return lists.Map(rewrite.Sites, func(s Site) string { return fmt.Sprint(s.File, ":", s.Line) })
	}
	declaration := Place{Path: f.path("variable/variable.go"), Line: 6}
	want := []string{"variable/variable.go:11", "variable/variable.go:17"}
	if got := swappedIn(declaration); !slices.Equal(got, want) {
		t.Errorf("with the declaration kept, swapped %v, want %v", got, want)
	}
	oneCall := Place{Path: f.path("variable/run.go"), Line: 11}
	if got := swappedIn(oneCall); !slices.Contains(got, "variable/run.go:12") || slices.Contains(got, "variable/run.go:11") {
		t.Errorf("with line 11 of run.go kept, swapped %v", got)
	}
}

func (f *fixture) testExtension(t *testing.T) {
	program := f.load(t, "extended")
	for _, id := range []string{"std", "jsoniter/compat"} {
		rewrite := program.Rewrite(rulesFor(t, id), Selection{})
		if len(rewrite.Sites) != 1 || rewrite.Sites[0].Line != 15 {
			t.Errorf("%s: swapped %v, want only the call of ConfigFastest", id, rewrite.Sites)
		}
		const want = "its configuration has an extension, which a switch would lose (extended/extended.go:11)"
		if stayed := lists.Find(rewrite.Stayed, func(s Site) bool { return s.Line == 13 }); stayed == nil || stayed.Reason != want {
			t.Errorf("%s: these stayed: %v", id, rewrite.Stayed)
		}
	}
}

func describeCall(c Call) string {
	text := fmt.Sprintf("%s:%d %s %s", c.File, c.Line, c.Op, c.From)
	if c.Custom {
		text += " custom"
	}
	return text
}

func (f *fixture) testCalls(t *testing.T) {
	got := lists.Map(f.load(t, "variable", "frozen", "codec", "fields").Calls(), describeCall)
	slices.Sort(got)
	want := []string{
		"fields/fields.go:19 encode jsoniter/compat custom",
		"fields/fields.go:24 encode jsoniter/compat custom",
		"frozen/frozen.go:21 decode jsoniter custom",
		"frozen/frozen.go:23 decode jsoniter custom",
		"frozen/frozen.go:24 encode jsoniter custom",
		"variable/run.go:11 decode jsoniter/compat",
		"variable/run.go:12 encode jsoniter/compat",
		"variable/variable.go:11 encode jsoniter/fastest",
		"variable/variable.go:17 decode jsoniter",
		"variable/variable.go:18 decode jsoniter",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}

	reach := f.load(t, "odd").Reach(target.Symbol{Expr: "Order", Package: &gotool.Package{ImportPath: modulePath + "/odd"}})
	want = []string{"odd/odd.go:17 encode jsoniter", "odd/odd.go:54 decode sonic/fastest"}
	if got := lists.Map(reach.Reached, describeCall); !reach.Calls || !slices.Equal(got, want) {
		t.Errorf("the marshalers of Order reach %q (Calls is %t), want %q", got, reach.Calls, want)
	}
}

// testSourcesBehave links a rewritten copy of the fixture for each candidate into one program, which
// prints where a copy's Run returns something else than the original's. One more copy counts its calls.
func (f *fixture) testSourcesBehave(t *testing.T) {
	run := []string{"functions", "variable", "fields", "frozen", "settings"}
	onlyCompiled := []string{"codec", "stays", "odd"}
	program := f.load(t, slices.Concat(run, onlyCompiled)...)

	var imports, checks strings.Builder
	for _, name := range run {
		fmt.Fprintf(&imports, "%q\n", modulePath+"/"+name)
	}
	add := func(folder string, rewrite Rewrite) {
		copyPath := f.writeCopy(t, program, folder, rewrite)
		for _, name := range onlyCompiled {
			fmt.Fprintf(&imports, "_ %q\n", copyPath+"/"+name)
		}
		for _, name := range run {
			// Before Go 1.27, goccy/v2 reads no number into a json.Number, and it has no such type of its own.
			if folder == "goccy-v2" && name == "functions" {
				fmt.Fprintf(&imports, "_ %q\n", copyPath+"/"+name)
				continue
			}
			alias := strings.ReplaceAll(folder, "-", "_") + "_" + name
			fmt.Fprintf(&imports, "%s %q\n", alias, copyPath+"/"+name)
			fmt.Fprintf(&checks, "if got, want := %s.Run(), %s.Run(); got != want {\n", alias, name)
			fmt.Fprintf(&checks, "fmt.Printf(\"%s:\\n got %%q\\nwant %%q\\n\", got, want)\n}\n", alias)
		}
	}
	for _, c := range lists.Filter(catalog.All(), catalog.Candidate.CanRewrite) {
		id := c.ID().String()
		add(strings.ReplaceAll(id, "/", "-"), program.Rewrite(rulesFor(t, id), Selection{}))
	}
	for _, id := range []string{"goccy", "sonic"} {
		add("counting-"+id, program.Counting(rulesFor(t, id), Selection{}, kit.ImportPath+"/sites"))
	}
	source := fmt.Sprintf("package main\n\nimport (\n\"fmt\"\n%s)\n\nfunc main() {\n%s}\n", &imports, &checks)
	f.write(t, "compare/main.go", source)
	if differences := f.runComparison(t); len(differences) > 0 {
		t.Errorf("%s", differences)
	}
}
