package wording

import (
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/result"
)

// ExplainRisks sets the reason of each risk that package reliance has returned, and explains its findings.
func ExplainRisks(risks []result.Risk, id candidate.ID) {
	for i := range risks {
		risk := &risks[i]
		if len(risk.Findings) == 0 {
			risk.Reason = "no probe brings this error out, so it is not known whether " + id.String() + " returns it"
			continue
		}
		var clauses []string
		for j := range risk.Findings {
			f := &risk.Findings[j]
			f.Explanation = riskExplanation(f.Op, f.FullCause())
			if f.Recipe != nil {
				f.With = With(f.Op, *f.Recipe)
			}
			clauses = append(clauses, f.Explanation)
		}
		risk.Reason = id.String() + " " + strings.Join(clauses, "; ")
	}
}

// riskExplanation is like [Explanation], for code that has been rewritten.
func riskExplanation(op result.Op, c cause.Cause) string {
	const consequence = ", so errors.Is and errors.As stop finding it"
	switch {
	case c.Code == cause.OwnErrorType:
		return Explanation(c, candidate.Std()) + ", so the rewritten check misses errors from code that stays on encoding/json"
	case c.Code == cause.ErrorNotPassedOn && op.Decodes():
		return "does not pass on an unmarshaler's error" + consequence
	case c.Code == cause.ErrorNotPassedOn:
		return "does not pass on a marshaler's error" + consequence
	}
	return Explanation(c, candidate.Std())
}

// RisksNotMeasured returns the warning that a candidate could not be probed for a trial.
func RisksNotMeasured(id candidate.ID) string {
	return "risks were not measured, so " + id.String() +
		" may treat errors, streams, tags and indenting otherwise than encoding/json; the report says why"
}
