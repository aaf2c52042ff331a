package report

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
)

func TestHTMLHasASectionForAllThatWasMeasured(t *testing.T) {
	for name, want := range map[string]string{
		"bench": "speed verdicts forks allocation startup size environment",
		"check": "verdicts environment",
		"costs": "speed verdicts forks allocation memory startup streams load size profiles environment",
		"suite": "recommendations heat growth environment",
		"gate":  "gate verdicts forks environment",
	} {
		page := render(t, "html", fixture(t, name))
		if diff := cmp.Diff(strings.Fields(want), captures(`<section id="([a-z]+)">`, page)); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
		ids := captures(` id="([^"]*)"`, page)
		if len(distinct(ids)) != len(ids) {
			t.Errorf("%s: an id is there twice", name)
		}
		for _, link := range captures(`href="#([^"]*)"`, page) {
			if !slices.Contains(ids, link) {
				t.Errorf("%s: a link leads to %q, which is not there", name, link)
			}
		}
	}
}

func captures(pattern, text string) []string {
	return collect(regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1), func(match []string) string { return match[1] })
}

func TestWhatDiffersIsNeverShownAsAWinner(t *testing.T) {
	r := fixture(t, "suite")
	w := &r.Workloads[0]
	decode, encode := w.Ops[0], w.Ops[1]
	w.Check(candidate.Parse("goccy")).Add(result.Finding{Source: result.FromSample, Op: encode, Kind: result.Value})
	cheat := w.Timing(candidate.Parse("goccy"), decode)
	cheat.NsPerOp, cheat.Speedup, w.Recommendation = 1, result.Interval{Value: 6000, Low: 5900, High: 6100}, nil

	rows := captures(`(?m)^(.*6000×.*)$`, render(t, "markdown", r))
	if len(rows) != 1 || !strings.HasPrefix(rows[0], "| goccy (differs in encode) |") || strings.Contains(rows[0], "█") {
		t.Errorf("want one row with its verdict and no bar, got %q", rows)
	}
	expectPhrases(t, render(t, "gobench", r), "BenchmarkDecode/workload=message_small/candidate=goccy(differs) 1 ")
	expectPhrases(t, render(t, "csv", r), "message/small,goccy,decode,1,1,default,typed,identical,skipped,0,,false,")
}

func TestOuterAgainstDeep(t *testing.T) {
	r := fixture(t, "bench")
	w := &r.Workloads[0]
	check := *w.Check(candidate.Parse("goccy"))
	check.Candidate.Deep = true
	w.Checks = append(w.Checks, check)
	for _, op := range w.Ops {
		deep := *w.Timing(candidate.Parse("goccy"), op)
		deep.Candidate, deep.Speedup = check.Candidate, result.Interval{Value: 9, Low: 8.75, High: 9.25}
		w.Timings = append(w.Timings, deep)
	}
	w.Swaps = []result.Swap{{
		Candidate: check.Candidate, Sites: 5, Ran: 4,
		Stayed: []result.Site{{File: "api.go", Line: 12, Name: "json.Decoder", Reason: "is passed to a dependency"}},
	}}

	_, section, _ := strings.Cut(render(t, "markdown", r), "### Outer against deep")
	section, _, _ = strings.Cut(section, "<details>")
	want := []string{"goccy", "goccy+deep", "goccy", "goccy+deep"}
	if got := captures(`(?m)^\| (\S+) \| .* \| (?:outer|deep) \|`, section); !slices.Equal(got, want) {
		t.Errorf("got the rows %q, want %q", got, want)
	}
	expectPhrases(t, section, "| goccy+deep | 9.00× ±3% |", "4 of 5 swapped call sites ran", "`api.go:12`: json.Decoder: is passed to a dependency")
	expectPhrases(t, render(t, "html", r), `<section id="swap">`)
}

func TestAnInterruptedRunSaysSoFirst(t *testing.T) {
	for _, name := range fixtures() {
		r := fixture(t, name)
		last := &r.Workloads[len(r.Workloads)-1]
		r.Interrupted, last.Timings, last.Recommendation, last.Conditions = true, nil, nil, nil
		if r.Gate != nil {
			decide.Gate(r.Gate, last, false)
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
	if len(got) > outline.MarkdownLimit || strings.Count(got, "<details") != strings.Count(got, "</details>") {
		t.Errorf("got %d bytes, or a fold that is not closed", len(got))
	}
	expectPhrases(t, got, "**Recommended:", "### Workloads by candidates", "This command repeats the run", "Shortened to fit")
}

func TestTheCommandIsSafeToPaste(t *testing.T) {
	got := commandOf(result.Run{Args: []string{"bench", "--libs=goccy@v0.10.5", "./m:map[string]*Span", "it's $(here).json", ""}})
	if want := `marshalbench bench --libs=goccy@v0.10.5 './m:map[string]*Span' 'it'\''s $(here).json' ''`; string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
