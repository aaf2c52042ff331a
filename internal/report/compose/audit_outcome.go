package compose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// outcome starts with the headline.
func (a audit) outcome() []string {
	wasCompared := func(c auditCandidate) bool { return c.Compared > 0 || len(c.causes) > 0 }
	switch {
	case len(a.Types) == 0:
		return []string{"There is no recommendation: no type was found that reaches JSON."}
	case a.HasOnlyMessages():
		return []string{"There is nothing to switch: all types are generated protobuf messages, and none was seen to reach a JSON library."}
	case len(a.checked) == 0:
		return []string{"There is no recommendation: no type was checked."}
	case !slices.ContainsFunc(a.candidates, wasCompared):
		return []string{"There is no recommendation: no candidate could be compared with " + a.Baseline.Title() + "."}
	case a.isAboutUpgrade():
		return a.upgradeOutcome()
	case len(a.documented) == 0:
		return a.outcomeOfProbes()
	case a.Recommendation == nil:
		return a.untimedOutcome()
	case a.recommends(a.Baseline):
		return a.adviceToStay()
	}
	return a.adviceToSwitch(*a.recommended())
}

func (a audit) whyNoDocuments() string {
	switch {
	case a.Recording == nil:
		return "no tests were run"
	case a.Recording.Packages == 0 && !a.result.Interrupted:
		return "there are no tests"
	}
	return "your tests gave no documents for the checked types"
}

func (a audit) outcomeOfProbes() []string {
	sentences := []string{"There is no recommendation: " + a.whyNoDocuments() + ", so only probes made from your types ran."}
	clean := lists.Filter(a.candidates, func(c auditCandidate) bool {
		return c.isComplete() && len(c.within(result.OnSamples))+len(c.within(result.OnOrdinaryData)) == 0
	})
	if len(clean) > 0 {
		sentences = append(sentences, "Only exotic hazards, or none, were found for "+candidateNames(clean)+".")
	}
	return sentences
}

func (a audit) untimedOutcome() []string {
	untimed := "Nothing was timed, so none is recommended as the fastest."
	if len(a.timedWorkloads()) > 0 {
		untimed = "Too little was timed for a recommendation."
	}
	clean := a.clean()
	if len(clean) == 0 {
		return []string{a.whyNoneIsClean(), untimed}
	}
	headline := "Changes nothing on your data" + butForAccepted(clean...) + ": " + candidateNames(clean) + ". "
	return slices.Concat([]string{headline + a.nextStep(clean[0].ID)}, a.nextStepNotes(clean[0].ID), []string{untimed})
}

// clean returns the candidates that can take over, and change nothing on the recorded documents.
func (a audit) clean() []auditCandidate {
	return lists.Filter(a.candidates, func(c auditCandidate) bool {
		return decide.CanTakeOver(a.result, c.ID) && len(c.open(result.OnSamples)) == 0
	})
}

// leadsTo reports whether the answer's next step is to try a candidate.
func (a audit) leadsTo(id candidate.ID) bool {
	if best := a.recommended(); best != nil {
		return best.ID == id && a.isWorthASwitch(*best)
	}
	clean := a.clean()
	return a.Recommendation == nil && len(a.documented) > 0 && len(clean) > 0 && clean[0].ID == id
}

func (a audit) adviceToStay() []string {
	sentences := []string{
		"Stay with " + a.Baseline.Title() + ": no candidate that changes nothing on your data is clearly faster.",
	}
	if !a.isOnBaseline() {
		sentences[0] = "No candidate that changes nothing on your data is clearly faster than " + a.Baseline.Title() + "."
	}
	// The candidates are sorted so that the first of these has the fewest causes.
	faster := lists.Filter(a.candidates, func(c auditCandidate) bool { return c.Speedup != nil && c.Speedup.Low > 1 })
	for _, c := range faster {
		n := len(c.open(result.OnSamples))
		if n > 0 {
			return append(sentences, fmt.Sprintf("%s is faster, with %s to fix first.", c.describe(), units.Count(n, "cause")))
		}
		if !c.isComplete() {
			return append(sentences, c.describe()+" is faster, but was not compared on every type.")
		}
	}
	return sentences
}

func (a audit) adviceToSwitch(best auditCandidate) []string {
	fastest := fastestOf("that changes nothing on your data"+butForAccepted(best), a.Recommendation, candidate.ID.String) + "."
	sentences := slices.Concat(
		[]string{fastest + " " + a.nextStep(best.ID)}, adviceOnTie(a.Recommendation), a.nextStepNotes(best.ID),
	)
	isInUse := best.ID == a.InUse()
	if !isInUse && !a.isWorthASwitch(best) {
		sentences = []string{"Not worth a switch: " + best.saving() + ".", fastest}
	}
	if best.Search != nil {
		sentences = append(sentences, searchSentence(best.ID, best.Search))
	}
	cautious := a.Recommendation.Cautious
	if cautious != nil {
		risk := "Ordinary data can make " + best.ID.String() + " crash or silently change data."
		if slices.ContainsFunc(best.causes, func(c result.AuditCause) bool { return !c.Exotic && c.Declaration != "" }) {
			risk = best.ID.String() + " refuses a type that your tests do not cover."
		}
		return append(sentences, risk, a.cautiousAdvice(cautious))
	}
	n := len(best.open(result.OnOrdinaryData))
	switch {
	case n > 0 && isInUse:
		sentences = append(sentences, "Read its "+units.Count(n, "hazard")+".")
	case n > 0:
		sentences = append(sentences, "Before you switch, read its "+units.Count(n, "hazard")+".")
	}
	return sentences
}

// cautiousAdvice names the choice for a user who cannot accept the recommended candidate's hazards.
func (a audit) cautiousAdvice(cautious *result.Recommendation) string {
	switch {
	case cautious.Candidate == a.Baseline && a.isOnBaseline():
		return "If you cannot rule that out, stay with " + a.Baseline.Title() + "."
	case cautious.Candidate == a.Baseline:
		return "If you cannot rule that out, switch to " + a.Baseline.Outer().Title() + "."
	}
	describe := func(id candidate.ID) string { return a.candidate(id).describe() }
	return fastestOf("with no such hazard", cautious, describe) + "."
}

// describe returns a text such as "goccy (decode 5.67×, encode 2.22×)".
func (c auditCandidate) describe() string {
	var gains []string
	for _, op := range auditOps() {
		speedup := c.speedupIn(op)
		if speedup != nil {
			gains = append(gains, string(op)+" "+times(speedup.Value))
		}
	}
	if len(gains) == 0 {
		return c.ID.String()
	}
	return c.ID.String() + " (" + strings.Join(gains, ", ") + ")"
}

func (a audit) whyNoneIsClean() string {
	subject := "Every candidate"
	if len(a.candidates) == 1 {
		subject = a.candidates[0].ID.String()
	}
	changing := lists.Filter(a.candidates, func(c auditCandidate) bool { return len(c.open(result.OnSamples)) > 0 })
	switch {
	case len(changing) == len(a.candidates):
		return subject + " changes something on your data."
	case len(a.candidates) == 1:
		return subject + " was not compared on every type."
	}
	return subject + " changes something on your data, or was not compared on every type."
}

// butForAccepted qualifies "changes nothing" if one of the candidates has a cause on the recorded documents.
func butForAccepted(all ...auditCandidate) string {
	if slices.ContainsFunc(all, func(c auditCandidate) bool { return len(c.within(result.OnSamples)) > 0 }) {
		return " but what you have accepted"
	}
	return ""
}
