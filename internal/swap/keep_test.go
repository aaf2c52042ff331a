package swap

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/reliance"
	"github.com/marshalbench/marshalbench/internal/result"
)

func TestKeep(t *testing.T) {
	f := newFixture(t, "testdata/keep.txtar", map[string]string{})
	forMerging := Selection{ForMerging: true}
	t.Run("ChecksOfErrors", func(t *testing.T) { f.compareKept(t, f.load(t, "checks"), forMerging) })
	t.Run("ACheckOfADependencyIsNoRisk", func(t *testing.T) {
		// sonic has no error types, so it keeps every check. Only those that can get its errors are at risk.
		places := f.load(t, "checks").RelianceAfter(rulesFor(t, "sonic"), forMerging)
		lines := lists.Map(places["SyntaxError"], func(s result.Site) int { return s.Line })
		const ofDependency, ofOwnCall = 22, 28
		if slices.Contains(lines, ofDependency) || !slices.Contains(lines, ofOwnCall) {
			t.Errorf("the checks at risk are on the lines %v", lines)
		}
		if offsets := places["SyntaxError.Offset"]; slices.ContainsFunc(offsets, func(s result.Site) bool { return s.Line == ofDependency+1 }) {
			t.Errorf("the offset in a dependency's error is at risk: %v", offsets)
		}
	})
	t.Run("Tests", func(t *testing.T) { f.compareKept(t, f.load(t, "tested", "tested_test", "expect"), forMerging) })
	t.Run("Templates", func(t *testing.T) { f.compareKept(t, f.load(t, "templated"), forMerging) })
	t.Run("GeneratedFiles", func(t *testing.T) { f.compareKept(t, f.load(t, "generated"), forMerging) })
	t.Run("OtherLibrary", func(t *testing.T) { f.compareKept(t, f.load(t, "moved"), forMerging) })
	t.Run("ATestNamesTheOldConfiguration", func(t *testing.T) {
		program := f.load(t, "moved")
		for _, id := range []string{"std", "sonic", "jsoniter"} {
			changes := program.Rewrite(rulesFor(t, id), forMerging).Changes
			test := lists.Find(changes, func(c Change) bool { return c.Path == f.path("moved/variables_test.go") })
			if test == nil || !strings.Contains(string(test.New), "jsoniter.ConfigCompatibleWithStandardLibrary.Unmarshal(encode()") {
				t.Errorf("%s: the test does not stay on its configuration: %v", id, test)
			}
		}
	})
	t.Run("APrivateTypeFollowsInExternalTests", func(t *testing.T) { f.compareKept(t, f.load(t, "raw", "raw_test"), forMerging) })
	t.Run("APrivateTypeThatStaysKeepsItsCalls", func(t *testing.T) { f.compareKept(t, f.load(t, "pinned"), forMerging) })
	t.Run("APrivateTypeOfADependencyKeepsItsCalls", func(t *testing.T) { f.compareKept(t, f.load(t, "borrowed"), forMerging) })
	t.Run("AnUnportableFieldKeepsItsCalls", func(t *testing.T) { f.compareKept(t, f.load(t, "lazy"), forMerging) })
	t.Run("CallsOnlyInTests", func(t *testing.T) { f.compareKept(t, f.load(t, "onlytests"), forMerging) })

	named := f.load(t, "named", "outside")
	place := func(name string, line int) Place { return Place{Path: filepath.Join(f.dir, "named", name), Line: line} }
	t.Run("NamedPlaces", func(t *testing.T) {
		f.compareKept(t, named, Selection{
			ForMerging: true,
			Dirs:       []string{filepath.Join(f.dir, "named")},
			Keep:       []Place{place("named.go", 12), place("named.go", 18), place("whole.go", 0)},
		})
	})
	t.Run("APlaceMustMatch", func(t *testing.T) {
		must(t, named.CheckPlace(place("named.go", 12)))
		for bad, want := range map[Place]string{
			place("named.go", 14):  "these lines do: 8, 11, 12, 13, 17",
			place("nmaed.go", 0):   "did you mean named/named.go?",
			place("without.go", 0): "uses no JSON library",
		} {
			if err := named.CheckPlace(bad); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%v: got the error %v, want one with %q", bad, err, want)
			}
		}
	})
}

// compareKept expects what the comments in testdata/keep.txtar say, and that the rewritten code compiles.
func (f *fixture) compareKept(t *testing.T, program *Program, selection Selection) {
	rules := rulesFor(t, "goccy")
	r := program.newRewriter(rules, selection)
	rewrite := r.run()
	places := program.RelianceAfter(rules, selection)
	risks := map[string][]result.Site{
		"mixed":  slices.Concat(places[reliance.MixedCheck("SyntaxError")], places[reliance.MixedCheck("UnmarshalTypeError")]),
		"public": places[reliance.PublicError],
	}
	if len(program.allUses()) == 0 {
		t.Fatal("the packages have no use")
	}
	for _, file := range program.files {
		lines := strings.Split(string(file.source), "\n")
		for _, u := range file.uses {
			site := program.site(u.expr.Pos(), "")
			_, comment, _ := strings.Cut(lines[site.Line-1], "// ")
			marks := strings.Split(comment, "; ")
			fail := func(format string, args ...any) {
				t.Errorf("%s:%d: "+format, append([]any{site.File, site.Line}, args...)...)
			}

			if got := r.isSwapped(u); got != (marks[0] == "swapped") {
				fail("swapped is %t, want %q", got, marks[0])
			}
			if reason, isListed := strings.CutPrefix(marks[0], "kept: "); isListed {
				stayed := lists.Find(rewrite.Stayed, site.onSameLine)
				if stayed == nil || !strings.HasPrefix(stayed.Reason, reason) {
					fail("it is listed as %v, want the reason %q", stayed, reason)
				}
			}
			for mark, sites := range risks {
				got := slices.ContainsFunc(sites, func(s result.Site) bool { return s.Compare(site.Site) == 0 })
				if got != slices.Contains(marks, mark) {
					fail("%s is %t", mark, got)
				}
			}
		}
	}
	f.compileWith(t, rewrite.Changes)
}

// compileWith compiles the fixture and its tests with some changes, and then undoes them.
func (f *fixture) compileWith(t *testing.T, changes []Change) {
	if testing.Short() {
		return // it builds a library
	}
	for _, change := range changes {
		f.write(t, f.name(change.Path), string(change.New))
		if change.Old == nil {
			defer os.Remove(change.Path)
		} else {
			defer f.write(t, f.name(change.Path), string(change.Old))
		}
	}
	f.goCommand(t, "list", "-export", "-test", "./...")
}
