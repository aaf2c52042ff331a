package storytest

import (
	"io"

	"github.com/marshalbench/marshalbench/internal/result"
)

// printAudit prints the facts that only an audit has.
func printAudit(out io.Writer, a *result.Audit) {
	if a.Recording != nil {
		printLine(out, "tests of %d packages, failed in %v", a.Recording.Packages, a.Recording.Failed)
	}
	for _, t := range a.Types {
		state := "checked"
		if !t.Checked {
			state = "skipped as " + string(t.Skip.Code)
		}
		printLine(out, "type %s at %s:%d: %d calls, %d documents, %s", t.Name, t.File, t.Line, t.Calls, t.Documents, state)
	}
	for _, c := range a.Candidates {
		printLine(out, "compared %s: %d types, %d deep", c.ID, c.Compared, c.Deep)
		printSearch(out, c.ID, c.Search)
		for _, u := range c.Uncompared {
			printLine(out, "uncompared %s on %s: %s", c.ID, u.Type, u.Reason)
		}
	}
	for _, c := range a.Causes {
		printCause(out, c)
	}
	for _, c := range a.UnusedCauses {
		printLine(out, "unused cause %s %s %s %s: %s", c.Candidate, c.Op, c.Kind, c.Cause, c.Explanation)
	}
	if a.Recommendation != nil {
		printLine(out, "recommends %s for the module", a.Recommendation.Candidate)
	}
}

// printCause prints a line for the cause, and beneath it one for each place.
func printCause(out io.Writer, c result.AuditCause) {
	printLine(out, "cause %s %s %s %s from a %s: %s%s",
		c.Candidate, c.Op, c.Kind, c.Cause, c.Source, c.Explanation, callFacts(c.With, c.ReliedOn))
	for _, p := range c.Places {
		name := p.Type
		if p.Field != "" {
			name += "." + p.Field
		}
		marks := ""
		if p.Recorded {
			marks += " recorded"
		}
		if p.Accepted {
			marks += " accepted"
		}
		printLine(out, "at %s:%d %s%s", p.File, p.Line, name, marks)
	}
}
