package run

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/swap"
	"github.com/marshalbench/marshalbench/internal/units"
	"github.com/marshalbench/marshalbench/internal/wording"
)

// refuseEmptySwitch returns an error for a switch that would change nothing. Its tests would pass, and show nothing.
func (a *preparedTrial) refuseEmptySwitch(t TryOptions) error {
	if a.change.OnlyForwards() {
		return fmt.Errorf("%s would change nothing: with this toolchain it only forwards to encoding/json, which "+
			"already runs on json/v2; stay on encoding/json, or try jsonv2 for the new behaviour", t.Candidate.ID())
	}
	// The report has the lines for a framework, and the remedies for the types that a migration leaves.
	hasRemedies := a.migration != nil && len(a.migration.left) > 0
	if a.trial.HasChange() || a.trial.HasFramework(result.NeedsSetting) || hasRemedies {
		return nil
	}
	return a.nothingToSwap(t)
}

// nothingToSwap says which calls were left, and what the user could try instead.
func (a *preparedTrial) nothingToSwap(t TryOptions) error {
	const mostLines = 10
	sources := lists.Map(t.From, func(name string) string { return candidate.ID{Name: name}.Title() })
	lines := []string{fmt.Sprintf("there is nothing to swap: your code has no call of %s that %s can take over",
		strings.Join(sources, " or "), t.Candidate.ID().Title())}
	if t.Candidate.IsStandard() && !t.FromGiven {
		lines[0] = "there is nothing to swap: std is encoding/json, so name the library that you leave with --from"
	}
	for _, site := range a.change.Stayed {
		lines = append(lines, fmt.Sprintf("%s:%d: %s: %s", site.File, site.Line, site.Name, site.Reason))
	}
	lines = []string{firstLines(strings.Join(lines, "\n"), mostLines)}

	if len(a.trial.OtherSources) > 0 {
		lines = append(lines, wording.OtherSources(a.trial.OtherSources)+".")
	}
	for _, f := range a.trial.Frameworks {
		lines = append(lines, wording.Framework(f, t.Candidate.ID()))
	}
	if len(a.trial.Dependencies) > 0 {
		lines = append(lines, "dependencies are not swapped: "+units.List(a.trial.Dependencies, 4)+
			"; bench on one of their types measures that")
	}
	return errors.New(strings.Join(lines, "\n"))
}

// otherSources returns the libraries that --from could name, but does not: those that the code calls, except the candidate.
func (a *preparedTrial) otherSources(t TryOptions) []string {
	if t.isPlainUpgrade() {
		return nil
	}
	calls := a.code.Calls()
	return lists.Filter(catalog.SourceNames(), func(name string) bool {
		isCalled := slices.ContainsFunc(calls, func(call swap.Call) bool {
			return call.From.Name == name && call.From != t.Candidate.ID() && !call.InTest
		})
		return isCalled && !slices.Contains(t.From, name)
	})
}
