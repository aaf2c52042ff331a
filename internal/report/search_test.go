package report

import (
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/redact"
	"github.com/marshalbench/marshalbench/internal/report/compose"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/terminal"
)

func renderPatch(t *testing.T, trial *result.Trial) string {
	t.Helper()
	var b strings.Builder
	if err := WritePatch(&b, trial, result.PatchCheck{Root: "."}); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestGoldenSearches(t *testing.T) {
	expectGolden(t, "auto-check.txt", render(t, "text", autoCheck(t)))
	expectGolden(t, "auto-audit.txt", render(t, "text", autoAudit(t)))
	expectGolden(t, "auto-audit.md", render(t, "markdown", autoAudit(t)))
	expectGolden(t, "auto-patch.txt", renderPatch(t, autoTrial(t, nil)))
	failed := autoTrial(t, addFailure)
	for format, extension := range map[string]string{"text": ".txt", "csv": ".csv", "github": ".github"} {
		expectGolden(t, "auto-trial"+extension, renderTrial(t, format, failed))
	}
	expectSoundLinks(t, render(t, "html", autoCheck(t)))
	expectSoundLinks(t, render(t, "html", autoAudit(t)))
	expectPhrases(t, renderTrial(t, "html", failed), "api/order.go:15 Order.Count: json:", "fails its check")
}

func TestEveryFormatHasTheChosenOptions(t *testing.T) {
	for _, f := range Formats() {
		expectPhrases(t, render(t, f.Name, autoCheck(t)), "FormatNilSliceAsNull")
		if f.Name != "gobench" { // nothing is timed in these
			expectPhrases(t, render(t, f.Name, autoAudit(t)), "FormatNilSliceAsNull")
			expectPhrases(t, renderTrial(t, f.Name, autoTrial(t, nil)), "FormatNilSliceAsNull")
		}
	}
}

// renamed returns a result in which a candidate has another id.
func renamed(t *testing.T, r *result.Result, old, replacement string) *result.Result {
	t.Helper()
	again, err := result.Parse([]byte(strings.ReplaceAll(render(t, "json", r), `"`+old+`"`, `"`+replacement+`"`)))
	if err != nil {
		t.Fatal(err)
	}
	return again
}

func TestARecommendedSearchNamesItsOptions(t *testing.T) {
	r := fixture(t, "bench")
	best := r.Workloads[0].Recommendation.Candidate
	r = renamed(t, r, best.String(), best.Name+"/auto")
	r.Workloads[0].Check(id(best.Name + "/auto")).Search = &result.Search{Options: []result.ChosenOption{fasterOption()}}
	expectPhrases(t, compose.Conclusion(r, &r.Workloads[0])[1], best.Name+"/auto ran with 1 option: DecodeNoCopyString.")

	audit := autoAudit(t)
	setSpeedups(audit, "jsonv2/auto", 1.9, 1.1, 0.8)
	audit.Audit.Recommendation = &result.Recommendation{Candidate: id("jsonv2/auto"), Speedup: around(1.5)}
	expectPhrases(t, render(t, "text", reread(t, audit)),
		"on your data: jsonv2/auto. Next: marshalbench try jsonv2/auto jsonv2/auto ran with 3 options and 3 tag edits.")
}

func TestTheNextStepKeepsTheOptionsOfAnID(t *testing.T) {
	r := renamed(t, shopAudit(t), "goccy", "goccy/fast:UnorderedMap=false")
	expectPhrases(t, render(t, "text", r), "Next: marshalbench try goccy/fast:UnorderedMap=false ")
}

func TestALongIDKeepsTablesWithinTheTerminal(t *testing.T) {
	const options = ":EscapeForHTML:Deterministic:FormatNilSliceAsNull:FormatNilMapAsNull:OmitEmptyWithLegacySemantics"
	results := map[string]*result.Result{"audit": shopAudit(t)}
	for _, name := range []string{"bench", "check", "suite", "costs"} {
		results[name] = fixture(t, name)
	}
	for name, r := range results {
		for _, library := range []string{"goccy", "std"} {
			long := renamed(t, r, library, library+options)
			for line := range strings.Lines(render(t, "text", long) + render(t, "text", long, long)) {
				if terminal.Columns(strings.TrimSuffix(line, "\n")) > terminal.Width {
					t.Errorf("%s is too wide: %q", name, line)
				}
			}
		}
	}
}

func TestTheIDToPinIsNeverWrapped(t *testing.T) {
	r := autoCheck(t)
	search := r.Workloads[0].Check(id("jsonv2/auto")).Search
	search.Options[0].Option.Name = strings.Repeat("Long", 30)
	if pinned := search.Pinned(id("jsonv2/auto")).String(); !strings.Contains(render(t, "text", r), pinned) {
		t.Errorf("%s is not on one line", pinned)
	}
}

func TestAComparisonWarnsOfOtherOptions(t *testing.T) {
	check, audit := autoCheck(t), autoAudit(t)
	check.Workloads[0].Check(id("jsonv2/auto")).Search.Options = nil
	audit.Audit.Candidate(id("jsonv2/auto")).Search.Options = nil
	expectPhrases(t, render(t, "text", autoCheck(t), check), "jsonv2/auto chose other options for api.Order", "none")
	expectPhrases(t, render(t, "text", autoAudit(t), audit), "jsonv2/auto chose other options")
	expectNoPhrases(t, render(t, "text", autoCheck(t), autoCheck(t)), "chose other options")
}

func TestRowsThatWereNotAskedForAreToldApart(t *testing.T) {
	const added, current = "ran too, because plain", "the current one ran too"
	r := autoCheck(t)
	r.Workloads[0].Check(candidate.Parse("jsonv2/auto")).Unasked = true
	const reason = "Deterministic: without it"
	expectPhrases(t, render(t, "text", r), added, "The options are Deterministic, FormatNilSliceAsNull")
	expectNoPhrases(t, render(t, "text", r), current, reason)
	expectPhrases(t, render(t, "markdown", r), reason)

	r = renamed(t, renamed(t, r, "jsonv2/auto", "segmentio/auto@v0.5.4"), "jsonv2", "segmentio/auto")
	expectPhrases(t, render(t, "text", r), current)
	expectNoPhrases(t, render(t, "text", r), added)
}

func TestTheConclusionOfAMigration(t *testing.T) {
	for want, change := range map[string]func(*result.Trial){
		"It changes nothing on the 512 recorded documents that it was compared on": nil,
		"No document was recorded, so your types were compared on probes alone.":   func(t *result.Trial) { t.Migration.Documents = 0 },
		"Incomplete: no type could be compared":                                    func(t *result.Trial) { t.Migration.Types = 0 },
		"Incomplete: every call has to stay":                                       func(t *result.Trial) { t.Sites, t.Tested = 0, 0 },
		"Some recorded documents come out differently.": func(t *result.Trial) {
			t.Migration.Causes[0].Source = result.FromSample
		},
		"for 1 cause. It also breaks 1 test.": func(t *result.Trial) {
			addFailure(t)
			t.Broken = []result.FailureGroup{{Kind: result.TestFails, Tests: []result.Test{{Package: "p", Name: "TestA"}}}}
		},
		"name an option in the id as in jsonv2/auto:OPTION, or leave the calls": func(t *result.Trial) {
			addFailure(t)
			t.Migration.Failures[0].FixOptions = nil
		},
		"marshalbench try jsonv2/auto:EscapeForJS:EscapeForHTML ": func(t *result.Trial) {
			t.Candidate.ID = id("jsonv2/auto:EscapeForHTML=false:EscapeForJS")
			addFailure(t)
		},
	} {
		got := renderTrial(t, "text", autoTrial(t, change))
		expectPhrases(t, got, want)
		if change != nil && !strings.Contains(want, "every call") {
			expectNoPhrases(t, got, "It changes nothing on")
		}
	}
}

func TestAnEditThatKeepsOmitEmptyNeedsNoWarning(t *testing.T) {
	got := renderTrial(t, "text", autoTrial(t, func(t *result.Trial) {
		t.Migration.TagEdits = t.Migration.TagEdits[1:2]
		t.Migration.TagEdits[0].Kind = result.OmitZeroAdded
		t.Migration.TagEdits[0].New = "gift,omitempty,omitzero"
	}))
	expectPhrases(t, got, "1 field: add omitzero beside omitempty")
	expectNoPhrases(t, got, "need omitempty")
}

func TestRedactionRemovesTheExamplesOfASearch(t *testing.T) {
	for _, r := range []*result.Result{autoCheck(t), autoAudit(t)} {
		expectPhrases(t, render(t, "text", r), "secret")
		redact.Result(r)
		for _, f := range Formats() {
			expectNoPhrases(t, render(t, f.Name, reread(t, r)), "secret")
		}
	}

	trial := autoTrial(t, addFailure)
	redact.Trial(trial)
	once := renderTrial(t, "json", trial)
	for _, f := range Formats() {
		expectNoPhrases(t, renderTrial(t, f.Name, parseTrial(t, once)), "secret")
	}
	redact.Trial(trial)
	if diff := cmp.Diff(once, renderTrial(t, "json", trial)); diff != "" {
		t.Errorf("the trial changes when it is redacted again: %s", diff)
	}
}

func TestUsersTextStaysTextInASearch(t *testing.T) {
	const fields = "option|needed_by_test|old|new|type|field|file|path|input|want|got|explanation|fix|reason|name|sample"
	startOfValue := regexp.MustCompile(`("(` + fields + `)": |"fix_options": \[\s*)"`)
	trial := parseTrial(t, withHostileValues(renderTrial(t, "json", autoTrial(t, addFailure)), startOfValue))
	reports := map[string][]string{"text": {renderPatch(t, trial)}}
	for _, f := range Formats() {
		reports[f.Name] = append(reports[f.Name], renderTrial(t, f.Name, trial))
		// madeHostile changes the id of goccy, which would then be no auto.
		for _, sound := range []*result.Result{renamed(t, autoCheck(t), "goccy/auto", "segmentio/auto"), autoAudit(t)} {
			text := withHostileValues(render(t, "json", madeHostile(t, sound)), regexp.MustCompile(`"(option|old|new)": "`))
			r, err := result.Parse([]byte(text))
			if err != nil {
				t.Fatal(err)
			}
			reports[f.Name] = append(reports[f.Name], render(t, f.Name, r))
		}
		for i, report := range reports[f.Name] {
			if fault := escapingFault(f.Name, report); fault != "" {
				t.Errorf("report %d as %s has %s", i, f.Name, fault)
			}
		}
	}
}

func TestAContradictorySearchIsRefused(t *testing.T) {
	for want, damage := range map[string]func(*result.Trial){
		"not the configuration auto":        func(t *result.Trial) { t.Candidate.ID = id("jsonv2") },
		"with 0 reasons":                    func(t *result.Trial) { t.Migration.Options[0].Needed = nil },
		"with 2 reasons":                    func(t *result.Trial) { t.Migration.Options[0].NeededByTest = "TestA" },
		"without a name of its own":         func(t *result.Trial) { t.Candidate.ID = id("jsonv2/auto:Deterministic=false") },
		"unknown source, kind or operation": func(t *result.Trial) { t.Migration.Options[0].Needed.Op = "fly" },
		`the unknown operation "fly"`: func(t *result.Trial) {
			t.Migration.Options[0] = fasterOption()
			t.Migration.Options[0].Faster.Op = "fly"
		},
		"an impossible speedup": func(t *result.Trial) {
			t.Migration.Options[0] = fasterOption()
			t.Migration.Options[0].Faster.Speedup.Low = 9
		},
		"an impossible edit":             func(t *result.Trial) { t.Migration.TagEdits[1].New = t.Migration.TagEdits[1].Old },
		"an impossible count":            func(t *result.Trial) { t.Migration.Probes = -1 },
		"a type that has no name":        func(t *result.Trial) { t.Migration.Left[0].Type = "" },
		"a cause that is of an unknown":  func(t *result.Trial) { t.Migration.Left[0].Cause.Kind = "odd" },
		"no option is a fix, and names":  func(t *result.Trial) { t.Migration.Causes[0].FixOptions = options("A") },
		"passed, but something is broke": addFailure,
		"passed, but something is incom": func(t *result.Trial) { t.Migration.Types = 0 },
	} {
		trial := autoTrial(t, nil)
		damage(trial)
		_, err := result.ParseDocument([]byte(renderTrial(t, "json", trial)))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}

	check, audit := autoCheck(t), autoAudit(t)
	check.Workloads[0].Check(id("jsonv2/auto")).Search.Options[0].Needed = nil
	audit.Audit.Candidate(id("jsonv2/auto")).Search.Options[0].Needed = nil
	for _, r := range []*result.Result{check, audit} {
		if _, err := result.Parse([]byte(render(t, "json", r))); err == nil {
			t.Error("an option without a reason was read")
		}
	}
}

func TestAReviewOfAutoHoldsWhateverItChooses(t *testing.T) {
	r, reviewed := autoCheck(t), autoCheck(t)
	auto := r.Workloads[0].Check(id("jsonv2/auto"))
	auto.Search.Options = auto.Search.Options[1:]
	auto.Add(result.Finding{Source: result.FromProbe, Op: wire.Encode, Kind: result.Value, Cause: cause.KeyAdded, Explanation: "is new"})
	decide.Accept(r, reviewed)
	for _, f := range auto.Findings {
		if f.Accepted == (f.Cause == cause.KeyAdded) {
			t.Errorf("accepted is %t for %s", f.Accepted, f.Cause)
		}
	}
	expectPhrases(t, render(t, "text", r), "still does differently: Not fixed: encode is new (at the top level) goccy/auto chose")
}

func options(names ...string) []candidate.Option {
	return candidate.ID{Options: strings.Join(names, ":")}.NamedOptions()
}
