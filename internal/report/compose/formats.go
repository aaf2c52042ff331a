package compose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/chart"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// This file has what decides whether another format pays: its size, and the cost of converting to it.

// hasOtherFormat reports whether a format other than the samples' was compared.
func (w workload) hasOtherFormat() bool {
	return slices.ContainsFunc(w.Checks, func(c result.Check) bool { return c.Class.IsOtherFormat() && c.Compared() })
}

// sizeOp returns the operation whose sizes are compared, or nil. That is one that
// encodes, since the samples may have white space and keys that the baseline does not write.
func (w workload) sizeOp() *result.Op {
	return lists.Find(w.Ops, func(op result.Op) bool { return !op.Decodes() && w.Timing(w.Baseline, op) != nil })
}

// sizes compares the lengths of what the candidates write. A terminal shows that only if there is another format.
func (w workload) sizes() outline.Section {
	op := w.sizeOp()
	if op == nil {
		return outline.Section{}
	}
	base := *w.Timing(w.Baseline, *op)
	timings := w.timingsWithoutControl(*op)
	slices.SortStableFunc(timings, func(a, b result.Timing) int { return cmp.Compare(a.EncodedBytes, b.EncodedBytes) })
	scale := chart.Linear(tickLabel(units.Size), float64(timings[len(timings)-1].EncodedBytes))

	t := outline.Table{Columns: slices.Concat(
		candidateColumn("encoded"), figureColumns("size"), detailColumns(stripColumn(scale)), figureColumns(w.versus()),
		figureColumns("gzip", w.versus()), textColumns("format"),
	)}
	t.AddRows(lists.Map(timings, func(timing result.Timing) outline.Row {
		var gzip, gzipChange outline.Cell
		if timing.GzipBytes > 0 && base.GzipBytes > 0 {
			gzip = figureCell(float64(timing.GzipBytes), units.Size)
			gzipChange = sizeChangeCell(timing.GzipBytes, base.GzipBytes)
		}
		return w.row(timing.Candidate,
			figureCell(float64(timing.EncodedBytes), units.Size),
			outline.Cell{Strip: scale.Bar(float64(timing.EncodedBytes), float64(base.EncodedBytes))},
			sizeChangeCell(timing.EncodedBytes, base.EncodedBytes),
			gzip, gzipChange,
			outline.Cell{Text: w.formatName(timing.Candidate)},
		)
	})...)

	explanation := "What one call writes, averaged over the documents and not compressed."
	if base.GzipBytes > 0 {
		explanation = "What one call writes, averaged over the documents. For gzip, each document is compressed by itself."
	}
	if w.hasOtherFormat() {
		return w.section("size", "Encoded size", outline.Main, t, pageNote(explanation))
	}
	return w.section("size", "Encoded size", outline.Optional, outline.Detail{t, note(explanation)})
}

func sizeChangeCell(size, baseline int64) outline.Cell {
	change := float64(size)/float64(max(baseline, 1)) - 1
	cell := figureCell(change, func(x float64) string { return fmt.Sprintf("%+.1f%%", 100*x) })
	if size == baseline {
		cell.Text = "same"
	}
	return cell
}

// formatName returns "" for a candidate that has the samples' format.
func (w workload) formatName(id candidate.ID) string {
	switch c := w.Check(id); {
	case c != nil && c.Class == result.Binary:
		return "binary"
	case c != nil && c.Class == result.OtherJSON:
		return "other JSON"
	}
	return ""
}

// conversion shows what derived messages cost a program that keeps its own type.
func (w workload) conversion() outline.Section {
	t := outline.Table{Columns: slices.Concat(
		candidateColumn("with conversion"), textColumns("op"),
		figureColumns("message", "conversion", "total", w.versus(), "memory", "allocs"),
	)}
	var rows []outline.Row
	for _, op := range w.Ops {
		for _, timing := range w.timings(op) {
			total := timing.WithConversion
			if total == nil {
				continue
			}
			rows = append(rows, w.row(timing.Candidate,
				outline.Cell{Text: string(op)},
				figureCell(timing.NsPerOp, units.Time),
				conversionCell(timing),
				figureCell(total.NsPerOp, units.Time),
				ratioCell(&total.Speedup),
				figureCell(total.BytesPerOp, units.Size),
				figureCell(total.AllocsPerOp, allocations),
			))
		}
	}
	if len(rows) == 0 {
		return outline.Section{}
	}
	t.AddRows(rows...)
	return w.section("conversion", "With conversion", outline.Main, t, note(
		"The other tables time the derived messages alone.",
		"A program that keeps its own type converts each value too, and pays the total.",
	))
}

// conversionCell has the difference of two times, unless their intervals overlap.
func conversionCell(t result.Timing) outline.Cell {
	if t.WithConversion.Speedup.High >= t.Speedup.Low {
		return outline.Cell{Text: "unclear", Tone: outline.Faint}
	}
	return figureCell(t.WithConversion.NsPerOp-t.NsPerOp, units.Time)
}

// formatAdvice says what a binary format would bring, and why some JSON libraries are not recommended.
func (w workload) formatAdvice() []string {
	var sentences []string
	if id, ok := w.leadingBinaryFormat(); ok {
		sentences = append(sentences,
			"If you can change the format: "+w.describe(id)+w.shareOfSize(id)+"."+w.conversionAdvice(id)+lossesOf(*w.Check(id)))
	}
	if slices.ContainsFunc(w.Checks, result.Check.GoesByStruct) {
		sentences = append(sentences, "This is a generated message, and the other JSON libraries do not read or write protojson: "+
			"each is another wire format, checked by round trip. If your program uses one on it, add --baseline std.")
	}
	return sentences
}

// leadingBinaryFormat returns the one that took least time. Those that keep the samples' values come first.
func (w workload) leadingBinaryFormat() (_ candidate.ID, ok bool) {
	formats := lists.Filter(w.Checks, func(c result.Check) bool {
		isUntimed := func(op result.Op) bool { return w.Timing(c.Candidate, op) == nil }
		return c.Class == result.Binary && !slices.ContainsFunc(w.DecisiveOps(), isUntimed)
	})
	if slices.ContainsFunc(formats, decide.IsRanked) {
		formats = lists.Filter(formats, decide.IsRanked)
	}
	if len(formats) == 0 {
		return candidate.ID{}, false
	}
	total := func(c result.Check) (ns float64) {
		for _, op := range w.DecisiveOps() {
			ns += w.Timing(c.Candidate, op).NsPerOp
		}
		return ns
	}
	return slices.MinFunc(formats, func(a, b result.Check) int { return cmp.Compare(total(a), total(b)) }).Candidate, true
}

// lossesOf returns a sentence, with a space before it, if a binary format does not keep every value.
func lossesOf(c result.Check) string {
	if onSamples := c.FindingsFrom(result.FromSample); len(onSamples) > 0 {
		return " But it changes your samples: it " + onSamples[0].Explanation + "."
	}
	if hazards := countHazards(c); hazards != "" {
		return " It has " + hazards + ", which check --libs " + c.Candidate.String() + " shows."
	}
	return ""
}

// shareOfSize returns a clause such as " takes 40% of the bytes, and 85% after gzip", or "".
func (w workload) shareOfSize(id candidate.ID) string {
	op := w.sizeOp()
	if op == nil || w.Timing(id, *op) == nil {
		return ""
	}
	own, base := w.Timing(id, *op), w.Timing(w.Baseline, *op)
	text := " takes " + percent(float64(own.EncodedBytes)/float64(max(base.EncodedBytes, 1))) + " of the bytes"
	if own.GzipBytes > 0 && base.GzipBytes > 0 {
		text += ", and " + percent(float64(own.GzipBytes)/float64(base.GzipBytes)) + " after gzip"
	}
	return text
}

// conversionAdvice returns a sentence, with a space before it, if a candidate ran on derived messages.
func (w workload) conversionAdvice(id candidate.ID) string {
	var gains []string
	for _, op := range w.DecisiveOps() {
		if total := w.Timing(id, op).WithConversion; total != nil {
			gains = append(gains, string(op)+" "+times(total.Speedup.Value)+" "+plusMinus(total.Speedup))
		}
	}
	if len(gains) == 0 {
		return ""
	}
	return " With the conversion from and to your type, that is " + strings.Join(gains, ", ") + "."
}
