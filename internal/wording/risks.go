package wording

import (
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/result"
)

// ExplainRisksFrom sets the reason of each risk that package reliance has returned, and explains its findings.
func ExplainRisksFrom(risks []result.Risk, id, baseline candidate.ID) {
	for i := range risks {
		risk := &risks[i]
		if len(risk.Findings) == 0 {
			risk.Reason = "no probe brings this error out, so it is not known whether " + id.String() + " returns it"
			continue
		}
		var clauses []string
		for j := range risk.Findings {
			f := &risk.Findings[j]
			f.Explanation = riskExplanation(risk.Kind, f.Op, f.FullCause(), baseline)
			if f.Recipe != nil {
				f.With = With(f.Op, *f.Recipe)
			}
			clauses = append(clauses, f.Explanation)
		}
		risk.Reason = id.String() + " " + strings.Join(clauses, "; ")
		if consequence := RiskConsequence(risk.Kind); consequence != "" {
			risk.Reason += "; " + consequence
		}
	}
}

// RiskConsequence returns what all the findings of a risk lead to, or "" if each says that itself.
func RiskConsequence(kind result.RiskKind) string {
	switch kind {
	case result.PublicError:
		return "so the public error type changes, and callers that check for it stop finding it"
	case result.MixedErrorCheck:
		return "so this check misses the errors of one of the two; check for both types"
	default:
		return ""
	}
}

// riskExplanation is like [Explanation], for code that has been rewritten.
func riskExplanation(kind result.RiskKind, op result.Op, c cause.Cause, baseline candidate.ID) string {
	const consequence = ", so errors.Is and errors.As stop finding it"
	explanation := Explanation(c, baseline)
	switch {
	case c.Code == cause.OwnErrorType && kind == result.ErrorCheck:
		return explanation + ", so the rewritten check misses an error if other code, such as a caller, still gets it from " +
			baseline.Title()
	case c.Code == cause.ErrorNotPassedOn && op.Decodes():
		return "does not pass on an unmarshaler's error" + consequence
	case c.Code == cause.ErrorNotPassedOn:
		return "does not pass on a marshaler's error" + consequence
	}
	return explanation
}

// RisksNotMeasured returns the warning that a candidate could not be probed for a trial.
func RisksNotMeasured(id candidate.ID) string {
	return "risks were not measured, so " + id.String() +
		" may treat errors, streams, tags and indenting otherwise than your code does now; the report says why"
}
