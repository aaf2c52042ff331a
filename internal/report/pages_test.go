package report

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/markdown"
	"github.com/marshalbench/marshalbench/internal/result"
)

func TestHTMLHasASectionForAllThatWasMeasured(t *testing.T) {
	for name, want := range map[string]string{
		"bench": "speed size startup verdicts forks allocation ran environment",
		"check": "verdicts ran environment",
		"costs": "speed size load memory startup streams profiles verdicts forks allocation ran environment",
		"suite": "summary heat growth environment",
		"gate":  "gate verdicts forks ran environment",
	} {
		page := render(t, "html", fixture(t, name))
		if diff := cmp.Diff(strings.Fields(want), captures(`<section id="([a-z]+)">`, page)); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
		expectSoundLinks(t, page)
	}
}

func expectSoundLinks(t *testing.T, page string) {
	t.Helper()
	ids := captures(` id="([^"]*)"`, page)
	if len(lists.Distinct(ids)) != len(ids) {
		t.Errorf("an id is there twice in %q", ids)
	}
	for _, link := range captures(`href="#([^"]*)"`, page) {
		if !slices.Contains(ids, link) {
			t.Errorf("a link leads to %q, which is not there", link)
		}
	}
}

func captures(pattern, text string) []string {
	matches := regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1)
	return lists.Map(matches, func(match []string) string { return match[1] })
}

func TestWhatDiffersIsNeverShownAsAWinner(t *testing.T) {
	r := fixture(t, "suite")
	w := &r.Workloads[0]
	decode, encode := w.Ops[0], w.Ops[1]
	w.Check(id("goccy")).Add(result.Finding{Source: result.FromSample, Op: encode, Kind: result.Value})
	cheat := w.Timing(id("goccy"), decode)
	cheat.NsPerOp = 1
	cheat.Speedup = result.Interval{Value: 6000, Low: 5900, High: 6100}
	w.Recommendation = nil

	rows := captures(`(?m)^(.*6000×.*)$`, render(t, "markdown", r))
	if len(rows) != 1 || !strings.HasPrefix(rows[0], "| goccy (differs in encode) |") || strings.Contains(rows[0], "█") {
		t.Errorf("want one row with its verdict and no bar, got %q", rows)
	}
	rows = captures(`(?m)^(Not ranked.*\n.*6000×.*)$`, render(t, "text", r))
	if len(rows) != 1 || strings.Contains(rows[0], "█") {
		t.Errorf("want one row that is set apart and has no bar, got %q", rows)
	}
	expectPhrases(t, render(t, "gobench", r), "BenchmarkDecode/workload=message_small/candidate=goccy(differs) 1 ")
	expectPhrases(t, render(t, "csv", r), "message/small,goccy,decode,1,1,default,typed,identical,skipped,0,,false,")
}

func TestOuterAgainstDeep(t *testing.T) {
	r := fixture(t, "bench")
	w := &r.Workloads[0]
	check := *w.Check(id("goccy"))
	check.Candidate.Deep = true
	w.Checks = append(w.Checks, check)
	for _, op := range w.Ops {
		deep := *w.Timing(id("goccy"), op)
		deep.Candidate = check.Candidate
		deep.Speedup = result.Interval{Value: 9, Low: 8.75, High: 9.25}
		w.Timings = append(w.Timings, deep)
	}
	w.Swaps = []result.Swap{{
		Candidate: check.Candidate, Sites: 5, Ran: 4,
		Stayed: []result.Site{{File: "api.go", Line: 12, Name: "json.Decoder", Reason: "is passed to a dependency"}},
	}}

	expectInProse(t, r, "5.67× → 9.00×", "2.22× → 9.00×", "9.00× ±3%", "is passed to a dependency", "api.go:12: json.Decoder")
	expectPhrases(t, render(t, "markdown", r), "| goccy+deep | 5.67× → 9.00× | 2.22× → 9.00× | 5 | 4 |")

	other := result.Swap{Candidate: id("sonic+deep"), Sites: 6}
	w.Swaps = append(w.Swaps, other)
	expectInProse(t, r, "api.go:12: json.Decoder (for goccy+deep)")
	expectPhrases(t, render(t, "html", r), `<section id="swap">`)
}

func TestAnInterruptedRunSaysSoFirst(t *testing.T) {
	for _, name := range fixtures() {
		r := fixture(t, name)
		last := &r.Workloads[len(r.Workloads)-1]
		r.Interrupted = true
		last.Timings = nil
		last.Recommendation = nil
		last.Conditions = nil
		if r.Gate != nil {
			decide.Gate(r, false)
		}
		r, err := result.Parse([]byte(render(t, "json", r)))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		expectPhrases(t, render(t, "markdown", r)[:100], "**Interrupted:")
		expectPhrases(t, render(t, "html", r), `<div class="words"><p>Interrupted:`)
		expectPhrases(t, render(t, "gobench", r), "Interrupted:")
	}
}

func TestALargeSuiteFitsAComment(t *testing.T) {
	r := fixture(t, "suite")
	r.Workloads = slices.Repeat(r.Workloads, 15)
	got := render(t, "markdown", r)
	if len(got) > markdown.Limit || strings.Count(got, "<details") != strings.Count(got, "</details>") {
		t.Errorf("got %d bytes, or a fold that is not closed", len(got))
	}
	expectPhrases(t, got, "**Recommended:", "### Workloads by candidates", "This command repeats the run", "Shortened to fit")
}

func TestTheCommandIsSafeToPaste(t *testing.T) {
	r := fixture(t, "check")
	r.Run.Args = []string{"bench", "--libs=goccy@v0.10.5", "./m:map[string]*Span", "it's $(here).json", ""}
	got := captures("```sh\n(.*)\n", render(t, "markdown", r))
	want := `marshalbench bench --libs=goccy@v0.10.5 './m:map[string]*Span' 'it'\''s $(here).json' ''`
	if !slices.Equal(got, []string{want}) {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestPagesShowAFindingsCause(t *testing.T) {
	r := fixture(t, "gate")
	r.Workloads[0].Check(id("goccy")).Findings[0].Cause = "key-left-out"
	expectPhrases(t, render(t, "html", r), "<small>key-left-out</small>")
	expectPhrases(t, render(t, "markdown", r), "(key-left-out).")
}

func TestCandidatesWithTheSameFindingsShareThem(t *testing.T) {
	r := fixture(t, "check")
	w := &r.Workloads[0]
	twin := *w.Check(id("jsonv2"))
	twin.Candidate = id("twin")
	w.Checks = append(w.Checks, twin)
	expectInProse(t, r, "jsonv2, twin")
	expectSoundLinks(t, render(t, "html", r))
}
