package compose

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/report/lookup"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// startup shows what the first call in a process costs. Every run measures that, so a
// terminal gets the table only if memory was asked for, and otherwise only what is costly.
func (w workload) startup() outline.Section {
	if len(w.Startup) == 0 {
		return outline.Section{}
	}
	var table outline.Block = w.startupTable()
	if len(w.Memory) == 0 {
		table = outline.Detail{table}
	}
	blocks := []outline.Block{table}
	for _, c := range w.Checks {
		if costly := w.costlyStart(c.Candidate); costly != "" {
			text := c.Candidate.String() + ": " + costly + "."
			blocks = append(blocks, outline.Paragraph{Tone: outline.Caution, Label: "Start-up", Text: text})
		}
	}
	blocks = append(blocks, pageNote("The first call in a fresh process, and the number of documents "+
		"after which the candidate has taken less time than "+w.Baseline.Title()+"."))
	return w.section("startup", "Start-up", outline.Optional, blocks...)
}

func (w workload) startupTable() outline.Table {
	t := outline.Table{Columns: candidateColumn("start-up")}
	for _, op := range w.DecisiveOps() {
		t.Columns = append(t.Columns, figureColumns("first "+string(op), "repaid after")...)
	}
	t.Columns = append(t.Columns, figureColumns("binary")...)

	var rows []outline.Row
	for _, id := range lookup.Candidates(w.Workload) {
		binary := lookup.Binary(w.Workload, id)
		if binary == nil && !slices.ContainsFunc(w.Startup, func(s result.Startup) bool { return s.Candidate == id }) {
			continue
		}
		var cells []outline.Cell
		for _, op := range w.DecisiveOps() {
			if s := lookup.Startup(w.Workload, id, op); s != nil {
				cells = append(cells, firstCallCell(*s), w.repaidCell(*s))
			} else {
				cells = append(cells, missingFigure(), outline.Cell{})
			}
		}
		var added outline.Cell
		if binary != nil && id != w.Baseline {
			added = figureCell(float64(binary.AddedBytes), signedSize)
		}
		rows = append(rows, w.row(id, append(cells, added)...))
	}
	t.AddRows(rows...)
	return t
}

func firstCallCell(s result.Startup) outline.Cell {
	cell := figureCell(s.FirstCallNs, units.Time)
	cell.Aside = spreadOf(s.LowNs, s.FirstCallNs, s.HighNs)
	if s.Costly {
		cell.Tone = outline.Caution
	}
	return cell
}

// repaidCell says after how many documents a candidate has made up for its first call.
func (w workload) repaidCell(s result.Startup) outline.Cell {
	switch t := w.Timing(s.Candidate, s.Op); {
	case s.Candidate == w.Baseline:
		return outline.Cell{}
	case s.RepaidAfter == nil && t != nil && t.Speedup.High < 1:
		return outline.Cell{Text: "never"}
	case s.RepaidAfter == nil:
		return outline.Cell{Text: "unclear"}
	case *s.RepaidAfter == 0:
		return outline.Cell{Text: "at once", Value: new(0.0)}
	}
	// The count rests on a few calls, so it is good for two significant digits.
	exact := float64(*s.RepaidAfter)
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(exact, 'g', 2, 64), 64)
	return outline.Cell{Text: units.Count(int(rounded), "document"), Short: units.Count(int(rounded), "doc"), Value: &exact}
}

// costlyStart has a clause for each of a candidate's first calls that is costly. It is empty if none is.
func (w workload) costlyStart(id candidate.ID) string {
	var clauses []string
	for _, s := range w.Startup {
		if s.Candidate != id || !s.Costly {
			continue
		}
		clause := fmt.Sprintf("the first %s in a process takes %s", s.Op, units.Time(s.FirstCallNs))
		if base := lookup.Startup(w.Workload, w.Baseline, s.Op); base != nil {
			clause += fmt.Sprintf(" (%s: %s)", w.Baseline, units.Time(base.FirstCallNs))
		}
		if s.RepaidAfter != nil {
			clause += " and is repaid after " + w.repaidCell(s).Text
		}
		clauses = append(clauses, clause)
	}
	return strings.Join(clauses, "; ")
}
