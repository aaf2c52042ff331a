package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// load shows every condition, if the run asked for any.
func (p *page) load(w *result.Workload) {
	if !hasLoad(w) {
		return
	}
	for _, op := range w.Ops {
		header := append(row{{text: string(op) + " under load", tone: strong}}, titles("time/doc", "docs/s", "vs std", "scaling", "gc cost", "p50", "p99")...)
		rows := []row{header}
		for _, c := range w.TimedUnder() {
			s := standingOf(w, op, c)
			control := w.TimingAt(candidate.Control(), op, c)
			if control == nil {
				continue
			}
			rows = append(rows, conditionNote(c))
			for _, t := range slices.Concat(s.ranked, []result.Timing{*control}, s.formats, s.apart) {
				rows = append(rows, loadRow(w, t))
			}
			if ties := s.ties(); len(ties) > 0 {
				rows = append(rows, row{{text: "Too close to call: " + strings.Join(ties, "; "), tone: faint}})
			}
		}
		if len(rows) > 1 {
			p.blank()
			p.table(withoutEmptyColumns(rows))
		}
	}
	p.blank()
	p.paragraph(faint, "", loadMeaning(w))
	if len(w.Memory) == 0 {
		p.explainMark(w)
	}
}

func loadRow(w *result.Workload, t result.Timing) row {
	ratio := func(i *result.Interval) string {
		if i == nil {
			return ""
		}
		return fmt.Sprintf("%s %-4s", times(i.Value), plusMinus(*i))
	}
	speedup, p50, p99 := ratio(&t.Speedup), "-", "-"
	if t.Candidate == candidate.Std() {
		speedup = "1×     "
	}
	if l := t.Latency; l != nil {
		if p50 = units.Time(l.P50Ns); l.P99Ns > 0 {
			p99 = units.Time(l.P99Ns)
		}
	}
	r := row{marked(w, t.Candidate.String())}
	for _, text := range []string{units.Time(t.NsPerOp), units.Rate(1e9 / t.NsPerOp), speedup, ratio(t.Scaling), ratio(t.GCCost), p50, p99} {
		r = append(r, cell{text: text, tone: r[0].tone, right: true})
	}
	return r
}

func conditionNote(c result.Condition) row { return row{{text: conditionName(c) + ":", tone: strong}} }

// marked names a candidate in a table that has no room for its verdict.
func marked(w *result.Workload, id string) cell {
	switch c := w.Check(candidate.Parse(id)); {
	case c == nil:
		return cell{text: id, tone: faint}
	case !c.Samples.Matches():
		return cell{text: id + " *"}
	}
	return cell{text: id}
}

func (p *page) explainMark(w *result.Workload) {
	if slices.ContainsFunc(w.Timings, func(t result.Timing) bool { return marked(w, t.Candidate.String()).text != t.Candidate.String() }) {
		p.paragraph(caution, "* ", "does not match your samples")
	}
}
