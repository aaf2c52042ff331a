package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// costlyStarts has a sentence for each candidate whose first call is costly.
func costlyStarts(w *result.Workload) []string {
	var sentences []string
	for _, c := range w.Checks {
		if costly := costlyStart(w, c.Candidate.String()); costly != "" {
			sentences = append(sentences, c.Candidate.String()+": "+costly+".")
		}
	}
	return sentences
}

func costlyStart(w *result.Workload, id string) string {
	var clauses []string
	for _, s := range w.Startup {
		if s.Candidate.String() != id || !s.Costly {
			continue
		}
		clause := fmt.Sprintf("the first %s in a process takes %s", s.Op, units.Time(s.FirstCallNs))
		if base := startupOf(w, candidate.Std().String(), s.Op); base != nil {
			clause += " (std: " + units.Time(base.FirstCallNs) + ")"
		}
		if s.RepaidAfter != nil {
			clause += " and is repaid after " + repaid(w, s)
		}
		clauses = append(clauses, clause)
	}
	return strings.Join(clauses, "; ")
}

// starters returns the candidates that have a first call or a binary's size.
func starters(w *result.Workload) []string {
	return where(candidatesOf(w), func(id string) bool {
		return binaryOf(w, id) != nil || slices.ContainsFunc(w.Startup, func(s result.Startup) bool { return s.Candidate.String() == id })
	})
}

// repaid keeps two digits, since it rests on a few calls.
func repaid(w *result.Workload, s result.Startup) string {
	switch t := w.Timing(s.Candidate, s.Op); {
	case s.Candidate == candidate.Std():
		return ""
	case s.RepaidAfter == nil && t != nil && t.Speedup.High < 1:
		return "never"
	case s.RepaidAfter == nil:
		return "unclear"
	case *s.RepaidAfter == 0:
		return "at once"
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(float64(*s.RepaidAfter), 'g', 2, 64), 64)
	return units.Count(int(rounded), "document")
}

// startupCells returns the first call, and when it is repaid.
func startupCells(w *result.Workload, id string, op result.Op) []outline.Cell {
	s := startupOf(w, id, op)
	if s == nil {
		return make([]outline.Cell, 2)
	}
	call, after := figureCell(s.FirstCallNs, units.Time), outline.Cell{Text: repaid(w, *s)}
	if call.Aside = spreadOf(s.LowNs, s.FirstCallNs, s.HighNs); s.Costly {
		call.Tone = outline.Caution
	}
	if s.RepaidAfter != nil {
		after.Value = new(float64(*s.RepaidAfter))
	}
	return []outline.Cell{call, after}
}

func binaryCell(w *result.Workload, id string) outline.Cell {
	if b := binaryOf(w, id); b != nil && id != candidate.Std().String() {
		return figureCell(float64(b.AddedBytes), signedSize)
	}
	return outline.Cell{}
}
