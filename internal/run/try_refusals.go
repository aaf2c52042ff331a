package run

import (
	"errors"
	"fmt"
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
	"github.com/marshalbench/marshalbench/internal/wording"
)

// refuseEmptySwitch returns an error for a switch that would change nothing. Its tests would pass, and show nothing.
func (a *preparedTrial) refuseEmptySwitch(t TryOptions) error {
	if a.change.OnlyForwards() {
		return fmt.Errorf("%s would change nothing: with this toolchain it only forwards to encoding/json, which "+
			"already runs on json/v2; stay on encoding/json, or try jsonv2 for the new behaviour", t.Candidate.ID())
	}
	if a.trial.HasChange() || a.trial.HasFramework(result.NeedsSetting) {
		return nil
	}
	return a.nothingToSwap(t)
}

// nothingToSwap says which calls were left, and what the user could try instead.
func (a *preparedTrial) nothingToSwap(t TryOptions) error {
	const mostLines = 10
	lines := []string{fmt.Sprintf("there is nothing to swap: your code has no call of %s that %s can take over",
		wording.Libraries(t.From, "or"), t.Candidate.ID().Title())}
	for _, site := range a.change.Stayed {
		lines = append(lines, fmt.Sprintf("%s:%d: %s: %s", site.File, site.Line, site.Name, site.Reason))
	}
	lines = []string{firstLines(strings.Join(lines, "\n"), mostLines)}

	for _, f := range a.trial.Frameworks {
		lines = append(lines, wording.Framework(f, t.Candidate.ID()))
	}
	if len(a.trial.Dependencies) > 0 {
		lines = append(lines, "dependencies are not swapped: "+units.List(a.trial.Dependencies, 4)+
			"; bench on one of their types measures that")
	}
	return errors.New(strings.Join(lines, "\n"))
}
