package report

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/terminal"
	"github.com/marshalbench/marshalbench/internal/units"
)

func (p *page) timings(w *result.Workload, op result.Op) {
	s := standingOf(w, op, w.Main())
	if len(s.ranked) == 0 {
		return
	}
	header := slices.Concat(
		row{{text: string(op), tone: strong}}, titles("time/doc"), row{{text: "vs std", tone: strong}, {}},
		titles("MB/s", "memory", "allocs", "size"), row{{text: "samples", tone: strong}}, titles("hazards"),
	)
	rows := []row{header}
	speedups := map[int]float64{} // by row, for those that get a bar
	rank := func(timings []result.Timing) {
		for _, t := range timings {
			speedups[len(rows)] = t.Speedup.Value
			rows = append(rows, timingRow(w, t, plain))
		}
	}
	rank(s.ranked)
	if control := w.Timing(candidate.Control(), op); control != nil {
		rows = append(rows, timingRow(w, *control, faint))
	}
	if len(s.formats) > 0 {
		rows = append(rows, row{{text: "Other formats, ranked apart:", tone: faint}})
		rank(s.formats)
	}
	if ties := s.ties(); len(ties) > 0 {
		rows = append(rows, row{{text: "Too close to call: " + strings.Join(ties, "; "), tone: faint}})
	}
	if len(s.apart) > 0 {
		rows = append(rows, row{{text: s.whyApart(w), tone: caution}})
	}
	for _, t := range s.apart {
		rows = append(rows, timingRow(w, t, plain))
	}
	if len(s.untimed) > 0 {
		rows = append(rows, row{{text: "Not timed: " + strings.Join(s.untimed, ", "), tone: caution}})
	}

	// What is decoded is the samples, unless another format's own encoding of them.
	const barColumn, sizeColumn, longestBar = 3, 7, 16
	if w.Probing == nil {
		dropColumn(rows, len(header)-1)
	}
	if op.Decodes() && !slices.ContainsFunc(w.Checks, func(c result.Check) bool { return c.Class == result.Binary && c.Compared() }) {
		dropColumn(rows, sizeColumn)
	}
	// The bars take the room that is left.
	_, used := columns(rows)
	width := min(max(terminal.Width-used, 1), longestBar)
	fastest := slices.Max(slices.Collect(maps.Values(speedups)))
	for i, speedup := range speedups {
		rows[i][barColumn] = cell{text: bar(speedup/fastest, width), tone: good}
	}
	p.blank()
	p.table(rows)
}

func timingRow(w *result.Workload, t result.Timing, base tone) row {
	ratio, spread := times(t.Speedup.Value), plusMinus(t.Speedup)
	var verdict, hazards cell
	if t.Candidate == candidate.Std() {
		ratio, spread, verdict = "1×", "", cell{text: "baseline", tone: faint}
	} else if c := w.Check(t.Candidate); c != nil {
		verdict = cell{text: string(c.Ops[t.Op].Samples), tone: toneOf(c.Ops[t.Op].Samples)}
		hazards = hazardsOf(*c, t.Op)
	}
	figure := func(text string) cell { return cell{text: text, tone: base, right: true} }
	return row{
		{text: t.Candidate.String(), tone: base}, figure(units.Time(t.NsPerOp)), {text: fmt.Sprintf("%5s %s", ratio, spread), tone: base}, {},
		figure(units.Digits(t.MBPerSecond)), figure(units.Size(t.BytesPerOp)), figure(allocations(t.AllocsPerOp)),
		figure(units.Size(float64(t.EncodedBytes))), verdict, hazards,
	}
}

// hazardsOf counts a candidate's findings on the probes of one operation.
func hazardsOf(c result.Check, op result.Op) cell {
	verdict := c.Ops[op].Probes
	if !verdict.Compared() {
		return cell{text: "-", tone: faint, right: true}
	}
	count := cell{tone: good, right: true}
	hazards := findingsIn(c, result.FromProbe, op)
	if count.text = strconv.Itoa(len(hazards)); len(hazards) > 0 {
		count.tone = caution
	}
	return count
}
