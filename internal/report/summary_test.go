package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/result"
)

// summaryOf returns the rows of a suite's table of recommendations, each as its words.
func summaryOf(t *testing.T, format string, r *result.Result) []string {
	t.Helper()
	_, summary, found := strings.Cut(render(t, format, r), "Summary\n\n")
	if !found {
		return nil
	}
	table, _, _ := strings.Cut(summary, "\n\n")
	var rows []string
	for line := range strings.Lines(strings.NewReplacer("|", " ", "*", "").Replace(table)) {
		if strings.HasPrefix(strings.TrimSpace(line), "message/") {
			rows = append(rows, strings.Join(strings.Fields(line), " "))
		}
	}
	return rows
}

func expectSummary(t *testing.T, r *result.Result, starts ...string) {
	t.Helper()
	for _, format := range []string{"text", "markdown"} {
		if rows := summaryOf(t, format, r); !slices.EqualFunc(rows, starts, strings.HasPrefix) {
			t.Errorf("%s has the rows %q, want them to start with %q", format, rows, starts)
		}
	}
}

// makeAsFastAs gives a candidate another's times in an operation, times a factor.
func makeAsFastAs(w *result.Workload, name, other string, op result.Op, factor float64) {
	timing, model := w.Timing(id(name), op), w.Timing(id(other), op)
	timing.NsPerOp = factor * model.NsPerOp
	timing.Speedup = result.Interval{
		Value: model.Speedup.Value / factor, Low: model.Speedup.Low / factor, High: model.Speedup.High / factor,
	}
	for i, ns := range model.Forks {
		noise := 1 + 0.1*float64(i%2*2-1)
		timing.Forks[i] = factor * ns * noise
	}
}

func TestTheSummaryNamesTheRecommendationAndNotTheFirstRow(t *testing.T) {
	r := fixture(t, "suite")

	// jsonv2 leads in encoding, and loses in both operations together.
	small := &r.Workloads[0]
	makeAsFastAs(small, "jsonv2", "goccy", small.Ops[1], 0.9)
	decide.Rank(r, small)

	// goccy leads in both, by too little to tell it from the baseline.
	medium := &r.Workloads[1]
	for _, op := range medium.Ops {
		makeAsFastAs(medium, "goccy", "std", op, 0.99)
		makeAsFastAs(medium, "jsonv2", "std", op, 2)
	}
	decide.Rank(r, medium)

	expectSummary(t, r, "message/small goccy 4.39× ±15% 5.43× 2.41×", "message/medium std", "message/large goccy")
	expectInProse(t, r, "Recommended: goccy for 2, std for 1 of 3 workloads.")
}

func TestTheBaselineDoesNotWinWhereNothingWasCompared(t *testing.T) {
	r := fixture(t, "suite")
	leaveOnlyTheBaseline(&r.Workloads[0])
	expectSummary(t, r, "message/small none", "message/medium goccy", "message/large goccy")
	expectInProse(t, r, "Recommended: goccy for 2 of 3 workloads.")

	leaveOnlyTheBaseline(&r.Workloads[1])
	leaveOnlyTheBaseline(&r.Workloads[2])
	expectSummary(t, r)
	expectNoPhrases(t, render(t, "text", r), "1.00×", "Recommended")
}

func TestTheFastestWithTheSameBytesObeysTies(t *testing.T) {
	r := fixture(t, "suite")
	r.Workloads = r.Workloads[:1]
	w := &r.Workloads[0]
	w.Check(id("goccy")).Add(result.Finding{Source: result.FromSample, Op: w.Ops[1], Kind: result.Bytes})

	twin := *w.Check(id("jsonv2"))
	twin.Candidate = id("twin")
	w.Checks = append(w.Checks, twin)
	for _, op := range w.Ops {
		timing := *w.Timing(id("jsonv2"), op)
		timing.Candidate = twin.Candidate
		timing.Forks = slices.Clone(timing.Forks)
		w.Timings = append(w.Timings, timing)
		makeAsFastAs(w, "twin", "jsonv2", op, 1.02)
	}
	expectInProse(t, r,
		"Tied for the fastest with the same bytes: jsonv2 (decode 2.59×, encode 0.66×), twin (decode 2.54×, encode 0.64×).")

	for _, op := range w.Ops {
		makeAsFastAs(w, "jsonv2", "std", op, 0.99)
		makeAsFastAs(w, "twin", "std", op, 2)
	}
	expectInProse(t, r, "For the same bytes, stay with encoding/json (std)")
}

func TestAResultWithFailuresDoesNotLookComplete(t *testing.T) {
	for name, headline := range map[string]string{
		"bench": "Incomplete: 1 of 2 workloads ended in an error.",
		"suite": "Incomplete: 1 of 4 workloads ended in an error.",
	} {
		r := fixture(t, name)
		r.Failures = []result.Failure{{Workload: "otio/large", Message: "it does not build:\n\tno such type"}}
		expectInProse(t, r, headline, "otio/large failed: it does not build: no such type")
		expectPhrases(t, render(t, "markdown", r)[:100], "**"+headline+"**")
		expectPhrases(t, render(t, "html", r), `is-caution"><div class="words"><p>`+headline)
		expectPhrases(t, render(t, "gobench", r), "# "+headline)
		expectPhrases(t, render(t, "csv", r), "otio/large,,", "no such type")
		expectPhrases(t, render(t, "text", fixture(t, name), r), "B is incomplete: otio/large failed")

		text := render(t, "text", r)
		expectPhrases(t, text[strings.LastIndex(text, "\n\n"):], headline)
		expectNoPhrases(t, text, "Interrupted")
	}
}

func TestItIsSaidWhetherPGOWasOn(t *testing.T) {
	unknown, off, on := fixture(t, "bench"), fixture(t, "bench"), fixture(t, "bench")
	off.Environment.PGO = result.PGOOff
	on.Environment.PGO = "default.pgo"
	expectInProse(t, off, "PGO off")
	expectInProse(t, on, "PGO on (default.pgo)")
	expectPhrases(t, render(t, "gobench", on), "# PGO: default.pgo")
	expectPhrases(t, render(t, "csv", on), ",std,default.pgo,")
	expectPhrases(t, render(t, "text", off, on), "differ in PGO: off in A; on (default.pgo) in B")
	expectNoPhrases(t, render(t, "text", unknown)+render(t, "text", unknown, off), "PGO")
}
