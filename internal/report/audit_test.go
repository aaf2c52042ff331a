package report

import (
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/report/markdown"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/terminal"
)

func TestGoldenAudit(t *testing.T) {
	files := map[string]string{"text": "audit.txt", "markdown": "audit.md", "github": "audit.github", "gobench": "audit.bench"}
	for format, file := range files {
		expectGolden(t, file, render(t, format, shopAudit(t)))
	}
	expectSoundLinks(t, render(t, "html", shopAudit(t)))
}

func withProfile(r *result.Result, share, saving float64) {
	shares := map[result.Op]float64{wire.Decode: share * 0.75, wire.Encode: share * 0.25}
	r.Audit.Profile = &result.ProgramProfile{File: "cpu.pprof", Samples: 900, Shares: shares}
	r.Audit.Candidate(id("goccy")).ProgramSaving = new(around(saving))
}

func withoutTimings(r *result.Result) {
	r.Audit.Recommendation = nil
	for i := range r.Workloads {
		r.Workloads[i].Timings = nil
	}
	for i, c := range r.Audit.Candidates {
		r.Audit.Candidates[i] = result.AuditCandidate{ID: c.ID, Compared: c.Compared, Uncompared: c.Uncompared}
	}
}

func TestAnAuditsAnswer(t *testing.T) {
	tests := map[string]struct {
		change       func(*result.Result)
		want, unsaid []string
	}{
		"a tie": {
			change: func(r *result.Result) { r.Audit.Recommendation.TiedWith = []candidate.ID{id("sonic/std")} },
			want:   []string{"Tied for the fastest that changes nothing on your data: goccy, sonic/std. Next: marshalbench try goccy"},
		},
		"a cautious choice": {
			change: func(r *result.Result) {
				r.Audit.Recommendation.Cautious = &result.Recommendation{Candidate: id("sonic/std"), Speedup: around(2)}
			},
			want: []string{"can make goccy crash or silently change data", "no such hazard: sonic/std (decode 3.00×, encode 1.60×)"},
		},
		"no cautious choice": {
			change: func(r *result.Result) {
				r.Audit.Recommendation.Cautious = &result.Recommendation{Candidate: candidate.Std(), Speedup: around(1)}
			},
			want: []string{"If you cannot rule that out, stay with encoding/json."},
		},
		"stay": {
			change: func(r *result.Result) {
				r.Audit.Recommendation.Candidate = candidate.Std()
				setSpeedups(r, "goccy", 1, 1, 0.83)
				setSpeedups(r, "sonic/std", 1, 1, 0.83)
			},
			want:   []string{"Stay with encoding/json", "is faster, but was not compared on every type"},
			unsaid: []string{"Next:"},
		},
		"nothing timed": {
			change: withoutTimings,
			want:   []string{"Changes nothing on your data: sonic/std, goccy. Next:", "Nothing was timed", "not production"},
			unsaid: []string{"Fastest", "recorded bytes"},
		},
		"an accepted break": {
			change: func(r *result.Result) {
				withoutTimings(r)
				r.Audit.Causes[0].Accepted = true
				r.Audit.Causes[1].Accepted = true
			},
			want:   []string{"Changes nothing on your data but what you have accepted:", "2 accepted"},
			unsaid: []string{"2 causes"},
		},
		"accepted places": {
			change: func(r *result.Result) { r.Audit.Causes[2].Places[0].Accepted = true },
			want:   []string{"1 cause, 1 field", "1 field, 1 more accepted"},
		},
		"a hazard of any type": {
			change: func(r *result.Result) {
				r.Audit.Causes[3].Exotic = false
				r.Audit.Causes[4].Exotic = false
			},
			want: []string{"2 causes, 2+ fields", "1 cause, any type", "can occur with any type"},
		},
		"a profile": {
			change: func(r *result.Result) { withProfile(r, 0.4, 0.28) },
			want: []string{
				"Next: marshalbench try goccy", "encoding/json takes 40% of the CPU time: decode 30%, encode 10%",
				"goccy should save about 28% (27% to 29%) of your program's CPU time",
			},
			unsaid: []string{"worth a switch"},
		},
		"a profile with little JSON": {
			change: func(r *result.Result) { withProfile(r, 0.06, 0.04) },
			want:   []string{"Not worth a switch: goccy should save about 4.0%"},
			unsaid: []string{"Next:"},
		},
		"a profile with hardly any JSON, and nothing timed": {
			change: func(r *result.Result) {
				withProfile(r, 0.02, 0.01)
				withoutTimings(r)
			},
			want: []string{"too little for any library to be worth a switch"},
		},
		"redacted": {
			change: func(r *result.Result) {
				r.Audit.Causes[1].Example = result.Example{Input: result.Redacted, Want: result.Redacted, Got: result.Redacted}
			},
			want:   []string{"Its excerpts are redacted.", "store/event.go:11 Event.Header"},
			unsaid: []string{result.Redacted},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			r := shopAudit(t)
			test.change(r)
			r = reread(t, r)
			expectInProse(t, r, test.want...)
			expectNoPhrases(t, render(t, "text", r), test.unsaid...)
			expectSoundLinks(t, render(t, "html", r))
		})
	}
}

func TestAnAuditWithoutDocumentsClaimsNothingAboutYourData(t *testing.T) {
	for reason, recording := range map[string]*result.Recording{
		"no tests were run": nil, "there are no tests": {},
		"your tests gave no documents for the checked types": {Packages: 2},
	} {
		r := newAudit("goccy")
		addType(r, "api.Order")
		r.Audit.Recording = recording
		r = reread(t, r)
		expectInProse(t, r, reason+", so only probes made from your types ran", "no data", "on probes alone")
		expectNoPhrases(t, render(t, "text", r), "nothing", "Next:")
	}
}

func TestACandidateIsNotClearedByTypesWithoutDocuments(t *testing.T) {
	r := newAudit("easyjson", "gojay")
	order := addType(r, "api.Order", wire.Decode)
	leaveUncompared(r, "easyjson", order, "its generator fails")
	leaveUncompared(r, "gojay", order, "it does not build")
	leaveUncompared(r, "gojay", addType(r, "api.Receipt"), "it does not build")
	got := render(t, "text", reread(t, r))
	expectPhrases(t, got,
		"easyjson * not compared none where compared", "gojay * not compared not compared", "gojay on any type",
		"gojay on 2 types (api.Order, api.Receipt): it does not build", "or was not compared on every type")
	expectNoPhrases(t, got, "nothing", "Next:")
}

func TestAnAuditThatCheckedNoType(t *testing.T) {
	r := newAudit("goccy")
	r.Interrupted = true
	skipType(r, "api.Order", result.NotReached, "")
	r = reread(t, r)
	expectInProse(t, r, "Interrupted:", "no type was checked", "1 type (api.Order): the run was interrupted before its turn")
	expectPhrases(t, render(t, "csv", r), shop+"/api.Order", "not-reached")
	for _, f := range Formats() {
		expectNoPhrases(t, render(t, f.Name, r), "nothing on your data", "none found")
	}
}

func TestALargeAuditGivesAShortReport(t *testing.T) {
	r := largeAudit()
	lines := strings.Split(strings.TrimSpace(render(t, "text", r)), "\n")
	isHeadline := func(line string) bool { return strings.HasPrefix(line, "Stay with") }
	firstCause := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "causes on your data") })
	startsWithVerdict := firstCause <= 24 && slices.ContainsFunc(lines[:firstCause], isHeadline)
	if len(lines) > 150 || !startsWithVerdict || !isHeadline(lines[len(lines)-1]) {
		t.Errorf("got %d lines, or no verdict on the first screen and the last line:\n%s", len(lines), strings.Join(lines, "\n"))
	}
	for _, line := range lines {
		if terminal.Columns(line) > terminal.Width {
			t.Errorf("too wide: %s", line)
		}
	}
	// The table is in one piece.
	expectPhrases(t, lines[2], "candidate decode encode breaks on your data hazards that your code can meet")

	comment := render(t, "markdown", r)
	if len(comment) > markdown.Limit || strings.Count(comment, "<details") != strings.Count(comment, "</details>") {
		t.Errorf("got %d bytes, or a fold that is not closed", len(comment))
	}
	expectPhrases(t, comment, "**Stay with", "7000 fields in 1000 types", "### Coverage", "Shortened to fit")

	page := render(t, "html", r)
	if len(page) > 3e6 || strings.Count(page, "<article") != len(r.Audit.Causes) {
		t.Errorf("the page has %d bytes and %d causes", len(page), strings.Count(page, "<article"))
	}
}

func TestAuditsAreComparedByTheirCauses(t *testing.T) {
	before, after := shopAudit(t), shopAudit(t)
	expectPhrases(t, render(t, "text", before, after), "The audits have the same causes")

	after.Audit.Causes = slices.Delete(after.Audit.Causes, 1, 2)
	ranAs(after, "goccy").Version = "v2.0.0"
	expectPhrases(t, render(t, "text", before, after),
		"in A, on your data: jsonv2 decode refuses a struct that embeds a map", "Not in all of the audits: 1 cause.",
		"B: Fastest that changes nothing", "goccy v1.2.3 in A; goccy v2.0.0 in B")
	expectSoundLinks(t, render(t, "html", before, after))
}

func TestATypeWithDocumentsForOneOperationMatchesInCSV(t *testing.T) {
	expectPhrases(t, render(t, "csv", shopAudit(t)),
		shop+"/api.Receipt,goccy+deep,encode,1,1,default,typed,identical,identical,0,0,true,true,",
		shop+"/store.Settings,goccy,encode,,,,typed,skipped,identical,,0,false,true,")
}

func BenchmarkLargeAudit(b *testing.B) {
	r := largeAudit()
	for _, f := range Formats() {
		b.Run(f.Name, func(b *testing.B) {
			for b.Loop() {
				if err := f.Write(io.Discard, r, Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
