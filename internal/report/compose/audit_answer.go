package compose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// AuditConclusion answers the user's question about the module of an audit in a few sentences.
func AuditConclusion(r *result.Result) []string { return newAudit(r).answer().Sentences }

func (a audit) answer() outline.Answer {
	answer := outline.Answer{Sentences: slices.Concat(
		a.outcome(), a.upgradeNotes(), a.baselineSentences(), a.profileSentences(), a.messageSentences(), a.limits(),
	)}
	best := a.recommended()
	if best != nil && a.isWorthASwitch(*best) {
		answer.Figures = a.headlineFigures(*best)
		answer.Tone = outline.Good
		if a.Recommendation.Cautious != nil {
			answer.Tone = outline.Caution
		}
	}
	if a.result.Interrupted {
		answer.Tone = outline.Caution
		answer.Sentences = slices.Insert(answer.Sentences, 0, interrupted)
	}
	return answer
}

// recommended returns the recommended candidate, or nil if that is none or the baseline.
func (a audit) recommended() *auditCandidate {
	return lists.Find(a.candidates, func(c auditCandidate) bool { return a.recommends(c.ID) && len(a.documented) > 0 })
}

// limits says what the answer does not cover.
func (a audit) limits() []string {
	var sentences []string
	share := a.timedShare()
	best := a.recommended()
	if best != nil {
		share = best.TimedShare
	}
	switch {
	case len(a.timedOps()) > 0:
		sentences = append(sentences, "Tests are not production, where data may differ. "+
			"The timed types have "+smallPercent(share)+" of the recorded bytes.")
	case len(a.documented) > 0:
		sentences = append(sentences, "Tests are not production, where other data may show other differences.")
	}
	if gaps := a.gaps(); len(gaps) > 0 {
		sentences = append(sentences, "Incomplete: "+strings.Join(gaps, "; ")+".")
	}
	return sentences
}

// gaps has a clause for each kind of thing that was not checked.
func (a audit) gaps() []string {
	var gaps []string
	if !slices.ContainsFunc(a.Ops, result.Op.Decodes) {
		gaps = append(gaps, "decoding was not checked")
	}
	if !slices.ContainsFunc(a.Ops, func(op result.Op) bool { return !op.Decodes() }) {
		gaps = append(gaps, "encoding was not checked")
	}
	if n := len(lists.Filter(a.Types, result.AuditType.IsGap)); n > 0 {
		gaps = append(gaps, fmt.Sprintf("%d of %s went unchecked", n, units.Count(len(a.Types), "type")))
	}
	if n := len(a.BrokenPackages); n > 0 {
		gaps = append(gaps, units.Count(n, "package")+" did not compile")
	}
	if n := len(a.failedTests()); n > 0 {
		gaps = append(gaps, "the tests of "+units.Count(n, "package")+" failed")
	}
	for _, library := range a.unrecordedLibraries() {
		gaps = append(gaps, "the calls of "+library.Library+" could not be recorded")
	}
	incomplete := lists.Filter(a.Types, func(t result.AuditType) bool { return t.LeftOut.Total() > 0 })
	if n := len(incomplete); n > 0 {
		gaps = append(gaps, "documents of "+units.Count(n, "type")+" were left out")
	}
	return gaps
}

func (a audit) headlineFigures(c auditCandidate) []outline.Figure {
	var figures []outline.Figure
	for _, op := range auditOps() {
		speedup := c.speedupIn(op)
		if speedup != nil {
			figures = append(figures, outline.Figure{Label: string(op) + " vs " + a.Baseline.String(), Cell: ratioCell(speedup)})
		}
	}
	return append(figures,
		outline.Figure{Label: "breaks on your data", Cell: a.breaksCell(c)},
		outline.Figure{Label: "hazards that your code can meet", Cell: a.hazardsCell(c)},
	)
}
