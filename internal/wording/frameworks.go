package wording

import (
	"fmt"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/result"
)

// Framework says what a switch to a candidate does to a framework.
func Framework(f result.Framework, to candidate.ID) string {
	name := f.Name + " " + f.Version
	library := candidate.ID{Name: to.Name}.Title()
	switch f.Status {
	case result.SwitchedByTag:
		text := fmt.Sprintf("%s goes from %s to %s by a build tag, not by a patch: %s.",
			name, f.Before.Title(), f.After.Title(), TagChange(f))
		if to.IsAuto() || to.Options != "" {
			text += " A build tag cannot carry options, so its calls do not get those of your code."
		} else if f.After.Config != to.Config {
			text += fmt.Sprintf(" The tag gives no other configuration of %s.", library)
		}
		return text
	case result.NeedsSetting:
		return fmt.Sprintf("%s stays on %s until you set %s.", name, f.Before.Title(), f.Setting)
	case result.SetInCode:
		return fmt.Sprintf("%s calls what your code gives to %s, so it is switched only as far as that code is.",
			name, f.Setting)
	case result.AlreadyUses:
		if to.IsAuto() || to.Options != "" {
			return fmt.Sprintf("%s already uses %s, and its calls do not get the options of your code.", name, f.Before.Title())
		}
		return fmt.Sprintf("%s already uses %s.", name, f.Before.Title())
	case result.NotSelected:
		return fmt.Sprintf("%s stays on %s, which --from does not name.", name, f.Before.Title())
	case result.HasNoTag:
		text := fmt.Sprintf("%s stays on %s: it has no build tag for %s.", name, f.Before.Title(), library)
		if f.Setting != "" {
			text += fmt.Sprintf(" Your code can give it any library through %s.", f.Setting)
		}
		return text
	}
	return fmt.Sprintf("%s: %s.", name, f.Status) // a status from a later release
}

// TagChange says how to build so that a framework is switched.
func TagChange(f result.Framework) string {
	var parts []string
	if len(f.AddTags) > 0 {
		parts = append(parts, "with -tags "+strings.Join(f.AddTags, ","))
	}
	if len(f.RemoveTags) > 0 {
		parts = append(parts, "without -tags "+strings.Join(f.RemoveTags, ","))
	}
	return "build " + strings.Join(parts, " and ")
}

// ExplainFrameworkRisks is like [ExplainRisksFrom], for what a framework's calls bring about.
func ExplainFrameworkRisks(risks []result.Risk, f result.Framework) {
	for i := range risks {
		risk := &risks[i]
		var clauses []string
		for j := range risk.Findings {
			finding := &risk.Findings[j]
			finding.Explanation = Explanation(finding.FullCause(), f.Before)
			clauses = append(clauses, finding.Explanation)
		}
		risk.Reason = fmt.Sprintf("inside %s, %s %s", f.Name, f.After.Title(), strings.Join(clauses, "; "))
	}
}
