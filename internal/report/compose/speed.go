package compose

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/report/chart"
	"github.com/marshalbench/marshalbench/internal/report/lookup"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// speed has a table for each operation, under the main condition.
func (w workload) speed() outline.Section {
	var blocks []outline.Block
	for _, op := range w.Ops {
		if s := w.standing(op, w.MainCondition()); len(s.timed()) > 0 {
			blocks = append(blocks, w.speedTable(s))
		}
	}
	if len(blocks) == 0 {
		return outline.Section{}
	}
	baseline := w.Baseline.Title()
	blocks = append(blocks, pageNote(
		w.versus()+" is "+baseline+"'s time over the candidate's, with its 95% interval.",
		"Candidates that the run cannot tell apart are tied.",
		"The control is "+baseline+" run again, so it should read 1.00×.",
		"Memory and allocs are allocated for one document.",
		"Hazards are differences on probes: inputs that your samples lack.",
	))
	return w.section("speed", "Speed", outline.Main, blocks...)
}

func (w workload) speedTable(s standing) outline.Table {
	bars := newSpeedupBars(s)
	t := outline.Table{Title: string(s.op), Columns: slices.Concat(
		textColumns("candidate"),
		figureColumns("time/doc", w.versus()),
		stripColumn(bars.scale),
		figureColumns("MB/s", "memory", "allocs", "size"),
		textColumns("samples"),
		figureColumns("hazards"),
	)}
	w.addStanding(&t, s, "", func(timing result.Timing) []outline.Cell {
		return []outline.Cell{
			figureCell(timing.NsPerOp, units.Time),
			w.speedupCell(timing),
			bars.cell(timing, w.Baseline),
			figureCell(timing.MBPerSecond, units.Digits),
			figureCell(timing.BytesPerOp, units.Size),
			figureCell(timing.AllocsPerOp, allocations),
			w.sizeCell(timing),
			w.samplesCell(timing),
			w.hazardsCell(timing),
		}
	})
	if untimed := w.untimed(s); len(untimed) > 0 {
		t.Notes = append(t.Notes, caution("Not timed: "+strings.Join(untimed, ", ")))
	}
	return t
}

// sizeCell is empty for decoding, where all read the same samples, unless another format reads its own encoding.
func (w workload) sizeCell(t result.Timing) outline.Cell {
	if t.Op.Decodes() && !w.hasOtherFormat() {
		return outline.Cell{}
	}
	return figureCell(float64(t.EncodedBytes), units.Size)
}

// samplesCell has the verdict on the samples in the timing's operation.
func (w workload) samplesCell(t result.Timing) outline.Cell {
	c := w.Check(t.Candidate)
	switch {
	case c == nil:
		return outline.Cell{}
	case t.Candidate == w.Baseline && !c.Samples.Breaks():
		return outline.Cell{Text: "baseline", Tone: outline.Faint}
	}
	cell := verdictCell(c.Ops[t.Op].Samples)
	if len(lookup.Findings(*c, result.FromSample, t.Op)) > 0 {
		cell.Link = w.findingListID(*c, result.FromSample, t.Op)
	}
	return cell
}

// hazardsCell counts the findings on the probes of the timing's operation.
func (w workload) hazardsCell(t result.Timing) outline.Cell {
	c := w.Check(t.Candidate)
	switch {
	case c == nil || t.Candidate == w.Baseline || w.Probing == nil:
		return outline.Cell{}
	case !c.Ops[t.Op].Probes.Compared():
		return outline.Cell{Text: "not probed", Short: "-", Tone: outline.Faint}
	}
	hazards := lookup.Hazards(w.Workload, *c, t.Op)
	cell := countCell(len(hazards))
	cell.Tone = outline.Good
	if len(hazards) > 0 {
		cell.Tone = outline.Caution
		cell.Link = w.findingListID(*c, result.FromProbe, hazards[0].Op)
	}
	return cell
}

// speedupBars draw the speed-ups of one operation on one scale.
type speedupBars struct {
	scale chart.Scale
	// longest is the largest speed-up that gets a bar.
	longest float64
}

// newSpeedupBars leaves out an unranked candidate that is more than twice as fast as
// all ranked ones. It probably skips work, and its bar would dwarf the others.
func newSpeedupBars(s standing) speedupBars {
	fastestRanked := 1.0
	for _, t := range s.matching() {
		fastestRanked = max(fastestRanked, t.Speedup.Value)
	}
	b := speedupBars{longest: fastestRanked}
	ends := []float64{1}
	for _, t := range s.timed() {
		if t.Speedup.Value <= 2*fastestRanked {
			ends = append(ends, t.Speedup.High)
			b.longest = max(b.longest, t.Speedup.Value)
		}
	}
	b.scale = chart.Linear(tickLabel(times), ends...)
	return b
}

func (b speedupBars) cell(t result.Timing, baseline candidate.ID) outline.Cell {
	if t.Speedup.Value > b.longest && t.Candidate != candidate.Control() {
		return outline.Cell{Strip: b.scale.Strip(1)}
	}
	cell := outline.Cell{Bar: min(t.Speedup.Value/b.longest, 1), Strip: b.scale.Bar(t.Speedup.Value, 1)}
	if t.Candidate != baseline {
		cell.Strip.Range = b.scale.Span(t.Speedup.Low, t.Speedup.High)
	}
	return cell
}
