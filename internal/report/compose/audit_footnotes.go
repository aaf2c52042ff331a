package compose

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// The marks that lead from a row of the overview to a note below it.
const (
	uncomparedMark = "*"
	fewerTimedMark = "†"
)

// timedShare returns the largest share of the recorded bytes that any candidate's figures cover.
func (a audit) timedShare() float64 {
	most := 0.0
	for _, c := range a.candidates {
		most = max(most, c.TimedShare)
	}
	return most
}

// hasFewerTimed reports whether a candidate's figures leave out types that another's cover.
func (a audit) hasFewerTimed(c auditCandidate) bool {
	const rounding = 1e-9
	return len(c.Speedups) > 0 && c.TimedShare < a.timedShare()-rounding
}

func (a audit) overviewNotes() []outline.Paragraph {
	var uncompared, fewerTimed, lacking []string
	for _, c := range a.candidates {
		n := len(c.Uncompared)
		if c.Compared == 0 {
			uncompared = append(uncompared, c.ID.String()+" on any type")
		} else if n > 0 {
			uncompared = append(uncompared, c.ID.String()+" on "+units.Count(n, "type"))
		}
		if a.hasFewerTimed(c) {
			fewerTimed = append(fewerTimed, c.ID.String()+" "+smallPercent(c.TimedShare))
		}
		for _, op := range a.opsNotOffered(c) {
			lacking = append(lacking, c.ID.String()+" has no "+string(op))
		}
	}
	var notes []outline.Paragraph
	if len(uncompared) > 0 {
		notes = append(notes, caution(uncomparedMark+" Not compared, or only in part: "+strings.Join(uncompared, ", ")+"."))
	}
	if len(fewerTimed) > 0 {
		notes = append(notes, caution(
			fewerTimedMark+" Timed on fewer types, with this share of the recorded bytes: "+strings.Join(fewerTimed, ", ")+"."))
	}
	if len(lacking) > 0 {
		notes = append(notes, note(strings.Join(lacking, "; ")+"."))
	}
	return append(notes, a.editedTypesNotes()...)
}

// opsNotOffered returns the operations that a candidate's library does not have.
func (a audit) opsNotOffered(c auditCandidate) []result.Op {
	return lists.Filter(auditOps(), func(op result.Op) bool {
		return slices.ContainsFunc(a.checked, func(t result.AuditType) bool {
			check := a.workloads[t.Name].CheckInAnyForm(c.ID)
			return check != nil && check.Ops[op].Probes == result.NotOffered
		})
	})
}
