package swap

import (
	"slices"
	"testing"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/reliance"
	"github.com/marshalbench/marshalbench/internal/result"
)

func TestPatchedCode(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds several libraries")
	}
	f := newFixture(t, "testdata/helpers.txtar", map[string]string{})
	t.Run("ReliesOnNothingNew", f.testNoNewReliance)
	t.Run("ASecondPatchUsesTheHelpersOfTheFirst", f.testSecondPatch)
	t.Run("RisksOfErrors", f.testRisksOfErrors)
}

func (f *fixture) testNoNewReliance(t *testing.T) {
	program := f.load(t, "store")
	before := program.Reliance()
	f.apply(t, program.Rewrite(rulesFor(t, "goccy"), Selection{}))
	after := f.load(t, "store").Reliance()
	for use, sites := range after {
		if len(sites) > 0 && len(before[use]) == 0 {
			t.Errorf("only the patched code relies on %s: %v", use, sites)
		}
	}
	for _, use := range []reliance.Use{"UseNumber", "SetEscapeHTML", "SetIndent"} {
		if len(after[use]) == 0 {
			t.Errorf("the helpers' call of %s does not count", use)
		}
	}
}

func (f *fixture) testSecondPatch(t *testing.T) {
	rules := rulesFor(t, "goccy")
	f.apply(t, f.load(t, "twice").Rewrite(rules, Selection{From: []string{"jsoniter"}}))
	second := f.load(t, "twice").Rewrite(rules, Selection{From: []string{"sonic"}})
	changed := lists.Map(second.Changes, func(c Change) string { return f.name(c.Path) })
	if want := []string{"twice/second.go"}; !slices.Equal(changed, want) {
		t.Errorf("changed %v, want %v", changed, want)
	}
	f.compileWith(t, second.Changes)
}

func (f *fixture) testRisksOfErrors(t *testing.T) {
	places := f.load(t, "checks").RelianceAfter(rulesFor(t, "std"), Selection{ForMerging: true})
	// The check in IsSyntax gets its error from a caller, which may stay on goccy.
	switched := lists.Map(places[reliance.SwitchedCheck("SyntaxError")], func(s result.Site) int { return s.Line })
	if want := []int{10}; !slices.Equal(switched, want) {
		t.Errorf("the checks that are switched with their calls are on the lines %v, want %v", switched, want)
	}
	if public := places[reliance.PublicError]; len(public) != 1 {
		t.Errorf("got the public errors %v, want Either once", public)
	}
}

// apply writes a rewrite into the fixture.
func (f *fixture) apply(t *testing.T, rewrite Rewrite) {
	for _, change := range rewrite.Changes {
		f.write(t, f.name(change.Path), string(change.New))
	}
	f.list(t)
}
