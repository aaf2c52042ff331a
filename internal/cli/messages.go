package cli

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/run"
)

// lineupForMessage returns what runs if the target is a generated message. It is nil
// if --baseline names anything but protojson. The message is then a Go struct.
func (f runFlags) lineupForMessage(baseline baselineChoice, candidates []catalog.Candidate) *run.Lineup {
	lineup := &run.Lineup{Baseline: catalog.MessageBaseline(), Candidates: candidates}
	switch {
	case isProtojson(baseline.library):
		lineup.Baseline = baseline.library
	case f.baseline != "":
		return nil
	}
	if len(f.libs) == 0 {
		lineup.Candidates = slices.Concat(catalog.MessageDefaults(), candidates)
	}
	return lineup
}

// lineupForGate is like [runFlags.lineupForMessage]. A gate is for the libraries that a program
// uses. So if those include an ordinary JSON library, the program treats the message as a struct.
func lineupForGate(named []catalog.Candidate) *run.Lineup {
	if len(named) == 0 {
		named = []catalog.Candidate{catalog.MessageBaseline()}
	}
	if slices.ContainsFunc(named, func(c catalog.Candidate) bool { return !c.Library.Binary && !isProtojson(c) }) {
		return nil
	}
	return &run.Lineup{Baseline: catalog.MessageBaseline(), Candidates: named}
}

func isProtojson(c catalog.Candidate) bool { return c.Library.Name == candidate.Protojson().Name }
