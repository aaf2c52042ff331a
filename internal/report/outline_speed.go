package report

import (
	"slices"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/report/chart"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

func (v view) speed() outline.Section {
	var blocks []outline.Block
	for _, op := range v.Ops {
		s := standingOf(v.Workload, op, v.Main())
		if len(s.ranked)+len(s.formats)+len(s.apart) == 0 {
			continue
		}
		blocks = append(blocks, v.speedTable(op, s))
		if len(s.untimed) > 0 {
			blocks = append(blocks, outline.Paragraph{Tone: outline.Caution, Text: "Not timed: " + strings.Join(s.untimed, ", ")})
		}
	}
	return v.section("speed", "Speed", outline.Main, blocks,
		"vs std is encoding/json's time over the candidate's, with its 95% interval. Candidates that the run cannot tell apart are tied.",
		"The control is encoding/json run again, so it should read 1.00×. Memory and allocs are allocated for one document.",
		"Hazards are differences on probes: inputs that your samples lack.")
}

func (v view) speedTable(op result.Op, s standing) outline.Table {
	bars := speedupBars(s)
	t := outline.Table{Title: string(op), Columns: slices.Concat(
		textColumns("candidate"), figureColumns("vs std"), stripColumn(bars.scale),
		figureColumns("time/doc", "MB/s", "memory", "allocs"), textColumns("samples"), figureColumns("hazards"),
	)}
	v.addStanding(&t, op, v.Main(), "", func(timing result.Timing) []outline.Cell {
		return []outline.Cell{
			speedupCell(timing), bars.cell(timing), figureCell(timing.NsPerOp, units.Time), figureCell(timing.MBPerSecond, units.Digits),
			figureCell(timing.BytesPerOp, units.Size), figureCell(timing.AllocsPerOp, allocations), v.samplesCell(timing), v.hazardsCell(timing),
		}
	})
	return t
}

// addStanding adds a group for each set of candidates that is ranked together.
func (v view) addStanding(t *outline.Table, op result.Op, under result.Condition, title string, cells func(result.Timing) []outline.Cell) {
	s := standingOf(v.Workload, op, under)
	rows := func(timings []result.Timing) []outline.Row {
		var rows []outline.Row
		for i, timing := range timings {
			r := v.row(timing.Candidate.String(), cells(timing)...)
			if above := first(timings[:i], func(above result.Timing) bool { return slices.Contains(timing.TiedWith, above.Candidate) }); above != nil {
				r.Cells[0].Aside = "(tied with " + above.Candidate.String() + ")"
			}
			if c := v.Check(timing.Candidate); c != nil && !c.Samples.Matches() && c.Ops[op].Samples.Matches() {
				r.Cells[0].Aside = "(" + spoken(c.Samples) + " in " + string(worstOp(*c, v.Ops)) + ")"
			}
			r.Cells[0].Strong = r.Style == "best"
			rows = append(rows, r)
		}
		return rows
	}
	if control := v.TimingAt(candidate.Control(), op, under); control != nil {
		s.ranked = append(s.ranked, *control)
	}
	t.Add(title, rows(s.ranked)...)
	t.Add("Other formats, ranked apart:", rows(s.formats)...)
	t.Add(s.whyApart(v.Workload), rows(s.apart)...)
}

// worstOp returns the operation that a candidate has its verdict from.
func worstOp(c result.Check, ops []result.Op) result.Op {
	return ops[max(slices.IndexFunc(ops, func(op result.Op) bool { return c.Ops[op].Samples == c.Samples }), 0)]
}

// bars draw the speed-ups of one operation.
type bars struct {
	scale   chart.Scale
	longest float64
}

// speedupBars gives no room to a candidate that is far ahead by doing other work.
func speedupBars(s standing) bars {
	b := bars{longest: 1}
	for _, t := range s.all() {
		b.longest = max(b.longest, t.Speedup.Value)
	}
	ends, fairest := []float64{1}, b.longest
	for _, t := range slices.Concat(s.all(), s.apart) {
		if t.Speedup.Value <= 2*fairest {
			ends, b.longest = append(ends, t.Speedup.High), max(b.longest, t.Speedup.Value)
		}
	}
	b.scale = chart.Linear(round(times), ends...)
	return b
}

func (b bars) cell(t result.Timing) outline.Cell {
	if t.Speedup.Value > b.longest && t.Candidate != candidate.Control() {
		return outline.Cell{Strip: b.scale.Strip(1)}
	}
	const width = 10
	cell := outline.Cell{Text: bar(min(t.Speedup.Value/b.longest, 1), width), Strip: b.scale.Bar(t.Speedup.Value, 1)}
	if t.Candidate != candidate.Std() {
		cell.Strip.Range = b.scale.Span(t.Speedup.Low, t.Speedup.High)
	}
	return cell
}

func (v view) samplesCell(t result.Timing) outline.Cell {
	c := v.Check(t.Candidate)
	switch {
	case c == nil:
		return outline.Cell{}
	case t.Candidate == candidate.Std() && c.Samples == result.Identical:
		return outline.Cell{Text: "baseline", Tone: outline.Faint}
	}
	cell := verdictCell(c.Ops[t.Op].Samples)
	if len(findingsIn(*c, result.FromSample, t.Op)) > 0 {
		cell.Link = v.listID(c.Candidate.String(), result.FromSample, t.Op)
	}
	return cell
}

func (v view) hazardsCell(t result.Timing) outline.Cell {
	c := v.Check(t.Candidate)
	switch {
	case c == nil || t.Candidate == candidate.Std() || v.Probing == nil:
		return outline.Cell{}
	case !c.Ops[t.Op].Probes.Compared():
		return outline.Cell{Text: "not probed", Tone: outline.Faint}
	}
	n := len(findingsIn(*c, result.FromProbe, t.Op))
	cell := outline.Cell{Text: strconv.Itoa(n), Value: new(float64(n))}
	if n > 0 {
		cell.Tone, cell.Link = outline.Caution, v.listID(c.Candidate.String(), result.FromProbe, t.Op)
	}
	return cell
}
