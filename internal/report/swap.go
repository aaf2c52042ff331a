package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

func swapNotes(swaps []result.Swap) []string {
	var notes []string
	for _, s := range swaps {
		if len(s.Dependencies) > 0 {
			notes = append(notes, "Deep also changes the dependency "+units.List(s.Dependencies, 4)+
				". That cannot be in the patch from try --patch: it takes a fork, or a change by its authors.")
		}
		if s.GoLine != "" {
			notes = append(notes, goLineNote(libraryOf(s.Candidate.String()), s.GoLine))
		}
	}
	slices.Sort(notes)
	return slices.Compact(notes)
}

func goLineNote(library, line string) string {
	return fmt.Sprintf("%s raises your go line to %s, and the swapped code is built with that.", library, line)
}

// deepAdvice says what it takes to get a deep candidate's figures.
func deepAdvice(w *result.Workload, id string) []string {
	s := w.Swap(candidate.Parse(id))
	if s == nil {
		return nil
	}
	advice := "That takes a change at " + units.Count(s.Sites, "call site")
	if len(s.Dependencies) > 0 {
		return []string{advice + ", and in the dependency " + units.List(s.Dependencies, 4) + ", which no patch of yours can make."}
	}
	return []string{advice + ". marshalbench try " + strings.TrimSuffix(id, candidate.DeepSuffix) + " runs a module's tests with it, and --patch prints it."}
}
