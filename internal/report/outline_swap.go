package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// swaps sets each deep candidate under the one that changes only the outer call.
func (v view) swaps() outline.Section {
	var blocks []outline.Block
	for _, op := range v.Ops {
		bars := speedupBars(standingOf(v.Workload, op, v.Main()))
		t := outline.Table{Title: string(op), Columns: slices.Concat(
			textColumns("candidate"), figureColumns("vs std"), stripColumn(bars.scale), textColumns("swap"), figureColumns("time/doc"), textColumns("samples"),
		)}
		row := func(timing *result.Timing, swap string) outline.Row {
			return v.row(timing.Candidate.String(), speedupCell(*timing), bars.cell(*timing), outline.Cell{Text: swap},
				figureCell(timing.NsPerOp, units.Time), v.samplesCell(*timing))
		}
		var rows []outline.Row
		for _, deep := range v.timed(op) {
			id, isDeep := strings.CutSuffix(deep.Candidate.String(), candidate.DeepSuffix)
			if outer := v.Timing(candidate.Parse(id), op); isDeep && outer != nil {
				rows = append(rows, row(outer, "outer"), row(&deep, "deep"))
			}
		}
		t.Add("", rows...)
		blocks = withTable(blocks, t)
	}
	for _, s := range v.Swaps {
		text := fmt.Sprintf("%s: %d of %s ran on your samples.", s.Candidate, s.Ran, units.Count(s.Sites, "swapped call site"))
		if len(s.Stayed) == 0 {
			blocks = append(blocks, outline.Paragraph{Text: text})
			continue
		}
		blocks = append(blocks, outline.Paragraph{Text: text + " These were not swapped:"}, outline.Terms(collect(s.Stayed, siteTerm)))
	}
	for _, note := range swapNotes(v.Swaps) {
		blocks = append(blocks, outline.Paragraph{Tone: outline.Caution, Text: note})
	}
	return v.section("swap", "Outer against deep", outline.Main, blocks,
		"An outer swap changes only the call that starts the work. A deep swap also changes the calls of encoding/json in your own marshalers.")
}

func siteTerm(s result.Site) outline.Term {
	return outline.Term{Name: fmt.Sprintf("%s:%d", s.File, s.Line), Text: strings.TrimSuffix(s.Name+": "+s.Reason, ": ")}
}
