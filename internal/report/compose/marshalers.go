package compose

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/wording"
)

// This file words what follows from marshalers that call another library than encoding/json.

// otherLibraries returns the libraries that the marshalers call, apart from encoding/json and a candidate's own.
func (w workload) otherLibraries(id candidate.ID) []result.LibraryUse {
	return lists.Filter(w.MarshalersUse, func(use result.LibraryUse) bool { return use.IsOfOtherLibrary() && !use.IsOf(id) })
}

// uncomparedMarshalers returns a sentence if another library runs in the baseline and in a candidate alike.
func (w workload) uncomparedMarshalers() []string {
	onBothSides := lists.Filter(w.otherLibraries(w.Baseline), func(use result.LibraryUse) bool {
		runsIn := func(c result.Check) bool { return c.Compared() && use.RunsIn(c.Candidate) }
		return use.RunsIn(w.Baseline) && slices.ContainsFunc(w.OtherChecks(), runsIn)
	})
	if len(onBothSides) == 0 {
		return nil
	}
	return []string{"Inside your marshalers, " + workOf(onBothSides) + " in the baseline too, so that part was not compared with " +
		w.Baseline.Title() + ". Mind the warnings."}
}

// workOf returns a clause such as "jsoniter decodes, and goccy encodes".
func workOf(uses []result.LibraryUse) string {
	return strings.Join(lists.Distinct(lists.Map(uses, wording.LibraryWork)), ", and ")
}

// limitsOf returns a sentence for each part of the work that a candidate's figures do not stand for.
func (w workload) limitsOf(id candidate.ID) []string {
	var sentences []string
	remaining := lists.Filter(w.otherLibraries(id), func(use result.LibraryUse) bool { return use.RunsIn(id) })
	if len(remaining) > 0 {
		sentences = append(sentences, "Inside your marshalers, "+workOf(remaining)+
			" in that row, so that part of the time is not "+id.Name+"'s.")
	}
	isEncoding := func(op result.Op) bool { return !op.Decodes() }
	switch {
	case !w.EncodingDropsData():
	case slices.ContainsFunc(w.DecisiveOps(), isEncoding):
		sentences = append(sentences, "Encoding drops nearly all the data, so its speed says little.")
	default:
		sentences = append(sentences, "Encoding does not count here, since it drops nearly all the data.")
	}
	return sentences
}
