package swap

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/marshalbench/marshalbench/internal/reliance"
)

func TestReliance(t *testing.T) {
	f := newFixture(t, "testdata/reliance.txtar", map[string]string{})
	for _, p := range f.packages {
		p.DepOnly = true // each test then loads only its own package
	}
	for _, name := range []string{"calls", "checks", "tags", "handed"} {
		t.Run(name, func(t *testing.T) {
			program := f.load(t, name)
			compareWithComments(t, program, program.Reliance())
		})
	}
	t.Run("ignored", func(t *testing.T) {
		program := f.load(t, "ignored")
		compareWithComments(t, program, reliance.Places{reliance.IgnoredError: program.Reliance()[reliance.IgnoredError]})
	})
	t.Run("switched", func(t *testing.T) {
		program := f.load(t, "switched")
		compareWithComments(t, program, program.RelianceAfter(rulesFor(t, "sonic"), Selection{From: []string{"std"}}))
	})
	t.Run("others", func(t *testing.T) {
		program := f.load(t, "others")
		compareWithComments(t, program, program.Reliance())
		fromOthers := Selection{From: []string{"jsoniter", "goccy"}}
		compareWithComments(t, program, program.RelianceAfter(rulesFor(t, "std"), fromOthers))
	})
}

// compareWithComments expects just the uses that comments such as "// uses: Valid; io.EOF" name on their lines.
func compareWithComments(t *testing.T, program *Program, places reliance.Places) {
	t.Helper()
	var want, got []string
	for _, f := range program.files {
		for i, line := range strings.Split(string(f.source), "\n") {
			_, uses, hasUses := strings.Cut(line, "// uses: ")
			if !hasUses {
				continue
			}
			for use := range strings.SplitSeq(uses, "; ") {
				want = append(want, fmt.Sprintf("%s:%d: %s", program.scope.Name(f.path), i+1, use))
			}
		}
	}
	for use, sites := range places {
		for _, site := range sites {
			got = append(got, fmt.Sprintf("%s:%d: %s", site.File, site.Line, use))
		}
	}
	slices.Sort(want)
	slices.Sort(got)
	if diff := cmp.Diff(want, slices.Compact(got)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}
