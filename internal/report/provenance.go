package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

func platform(env result.Environment) string { return env.Go + " " + env.OS + "/" + env.Arch }

func samplesOf(w *result.Workload) string {
	return units.Count(w.Documents, "document") + ", " + units.Size(float64(w.Bytes))
}

// factsOf says what a workload's figures are for, and how noisy they are.
func factsOf(w *result.Workload) []string {
	facts := []string{samplesOf(w)}
	if c := w.Main(); c != result.Plain() {
		facts = append(facts, c.String())
	}
	if e, ok := w.ControlError(); ok {
		facts = append(facts, fmt.Sprintf("control ±%.1f%%", 100*e))
	}
	return facts
}

func libraryOf(id string) string {
	return id[:strings.IndexAny(id+"/", "/@+")]
}

func origin(c result.Candidate, env result.Environment) string {
	var notes []string
	if c.Required {
		notes = append(notes, "your version")
	}
	if c.Replacement != "" {
		notes = append(notes, "from "+c.Replacement)
	}
	if c.Compiler != "" {
		notes = append(notes, "C++")
	}
	if c.Go != "" && c.Go != env.Go && c.Go != c.Version {
		notes = append(notes, c.Go)
	}
	if c.Engine != "" {
		notes = append(notes, c.Engine)
	}
	text := libraryOf(c.ID.String())
	if c.Version != "(devel)" {
		text += " " + c.Version
	}
	if len(notes) > 0 {
		text += " (" + strings.Join(notes, ", ") + ")"
	}
	return text
}

// whatRan is like origin, with a C++ library's compiler and flags. It is empty for a candidate that did not run.
func whatRan(r *result.Result, c result.Candidate) string {
	if !slices.ContainsFunc(r.Workloads, func(w result.Workload) bool { return ranIn(&w, c.ID.String()) }) {
		return ""
	}
	return strings.Join(strings.Fields(origin(c, r.Environment)+" "+c.Compiler+" "+c.Flags), " ")
}

func moveNote(id string, m result.Move) string {
	return fmt.Sprintf("%s moves your %s from %s to %s", libraryOf(id), m.Module, m.From, m.To)
}

func coverage(w *result.Workload) string {
	parts := []string{fmt.Sprintf("%d ran", w.Probing.Ran)}
	if n := w.Probing.SetAside; n > 0 {
		parts = append(parts, fmt.Sprintf("%d were set aside, because encoding/json itself fails or varies on them or their like", n))
	}
	for _, c := range w.Checks {
		if c.ProbesSkipped > 0 {
			parts = append(parts, fmt.Sprintf("%d were skipped for %s after others like them had ended it", c.ProbesSkipped, c.Candidate))
		}
	}
	if unreached := w.Probing.Unreached; len(unreached) > 0 {
		return strings.Join(append(parts, "none reached "+units.List(unreached, 6)), "; ")
	}
	return strings.Join(append(parts, "they reached every field"), "; ")
}
