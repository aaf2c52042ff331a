package compose

import (
	"fmt"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// isWorthASwitch is true without a profile, since nothing then speaks against one.
func (a audit) isWorthASwitch(c auditCandidate) bool {
	return a.Profile == nil || c.ProgramSaving == nil || a.Baseline.Name != a.InUse().Name ||
		decide.WorthASwitch(*c.ProgramSaving)
}

// profileSentences say how much of the user's program is JSON, and what a switch would save of it.
func (a audit) profileSentences() []string {
	p := a.Profile
	if p == nil {
		return nil
	}
	var parts []string
	for _, op := range auditOps() {
		parts = append(parts, string(op)+" "+smallPercent(p.Shares[op]))
	}
	library := candidate.ID{Name: a.Baseline.Name}
	text := fmt.Sprintf("In %s (%s), %s takes %s of the CPU time: %s.",
		p.File, units.Count(int(p.Samples), "sample"), library.Title(), smallPercent(p.Share()), strings.Join(parts, ", "))
	if p.OtherLibraries > 0 {
		text += " Other JSON libraries take " + smallPercent(p.OtherLibraries) + ", which a switch leaves."
	}
	if a.Baseline.Name != a.InUse().Name {
		return []string{text + " Your code is not on " + library.Title() + ", so that says nothing of a switch from where it is."}
	}

	best := a.recommended()
	everything := result.Interval{Value: p.Share(), Low: p.Share(), High: p.Share()}
	switch {
	case best != nil && best.ProgramSaving != nil && a.isWorthASwitch(*best):
		return []string{text, "By that profile, " + best.saving() + "."}
	case !decide.WorthASwitch(everything):
		return []string{text + " That is too little for any library to be worth a switch."}
	}
	return []string{text}
}

// saving returns a clause about its ProgramSaving, which must be set.
func (c auditCandidate) saving() string {
	s := c.ProgramSaving
	if s.Value <= 0 {
		return c.ID.String() + " would save none of your program's CPU time"
	}
	return fmt.Sprintf("%s should save about %s (%s to %s) of your program's CPU time",
		c.ID, smallPercent(s.Value), smallPercent(s.Low), smallPercent(s.High))
}
