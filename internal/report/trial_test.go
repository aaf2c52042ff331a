package report

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/perf/benchfmt"

	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/redact"
	"github.com/marshalbench/marshalbench/internal/report/markdown"
	"github.com/marshalbench/marshalbench/internal/result"
)

// trialFixture reads a trial from a real run, which every release must go on reading whole.
func trialFixture(t *testing.T, name string) *result.Trial {
	t.Helper()
	return parseTrial(t, string(readFixture[result.Trial](t, name)))
}

func parseTrial(t *testing.T, text string) *result.Trial {
	t.Helper()
	document, err := result.ParseDocument([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return document.Trial
}

func renderTrial(t *testing.T, format string, trial *result.Trial) string {
	t.Helper()
	f, err := Named(format)
	if err != nil {
		t.Fatal(err)
	}
	var b strings.Builder
	if err := f.WriteTrial(&b, trial, Options{}); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestGoldenTrials(t *testing.T) {
	trial := trialFixture(t, "trial")
	for format, extension := range map[string]string{
		"text": ".txt", "markdown": ".md", "csv": ".csv", "gobench": ".bench", "github": ".github",
	} {
		expectGolden(t, "trial"+extension, renderTrial(t, format, trial))
	}
	// The style and the script are the same for every page.
	page := regexp.MustCompile(`(?s)<main.*</main>`).FindString(renderTrial(t, "html", trial))
	expectGolden(t, "trial.html", page+"\n")
	expectGolden(t, "trial-released.txt", renderTrial(t, "text", trialFixture(t, "trial-released")))
}

func TestATrialIsReadAndWrittenWhole(t *testing.T) {
	for _, name := range []string{"trial", "trial-released"} {
		trial := trialFixture(t, name)
		if diff := cmp.Diff(trial, parseTrial(t, renderTrial(t, "json", trial))); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestBenchstatReadsEveryRunOfATrial(t *testing.T) {
	trial := trialFixture(t, "trial")
	times := map[string][]float64{}
	reader := benchfmt.NewReader(strings.NewReader(renderTrial(t, "gobench", trial)), "trial.bench")
	for reader.Scan() {
		if line, ok := reader.Result().(*benchfmt.Result); ok {
			times[line.GetConfig("side")] = append(times[line.GetConfig("side")], line.Values[0].OrigValue)
		}
	}
	want := map[string][]float64{}
	for i, before := range trial.Benchmarks[0].Before.Runs {
		want["before"] = append(want["before"], before.NsPerOp)
		want["after"] = append(want["after"], trial.Benchmarks[0].After.Runs[i].NsPerOp)
	}
	if diff := cmp.Diff(want, times); diff != "" {
		t.Error(diff)
	}
}

func TestARedactedTrialHasNothingThatTestsPrinted(t *testing.T) {
	for _, name := range []string{"trial", "trial-released"} {
		trial := trialFixture(t, name)
		trial.Incomplete = append(trial.Incomplete, result.Test{Package: "p", Note: "it timed out, in TestA/secret"})
		expectPhrases(t, renderTrial(t, "text", trial), "secret")
		redact.Trial(trial)
		once := renderTrial(t, "json", trial)
		for _, f := range Formats() {
			expectNoPhrases(t, renderTrial(t, f.Name, parseTrial(t, once)), "secret", "backward", "(count)")
		}
		redact.Trial(trial)
		if diff := cmp.Diff(once, renderTrial(t, "json", trial)); diff != "" {
			t.Errorf("%s changes when it is redacted again: %s", name, diff)
		}
	}
}

func TestUsersTextStaysTextInATrial(t *testing.T) {
	const fields = "package|message|note|output|file|key|flag|reason|dir|version|input|explanation|" +
		"message_under_swap|output_under_swap"
	startOfValue := regexp.MustCompile(`"(` + fields + `)": "`)
	text := withHostileValues(renderTrial(t, "json", trialFixture(t, "trial")), startOfValue)
	for _, f := range Formats() {
		got := renderTrial(t, f.Name, parseTrial(t, text))
		if fault := escapingFault(f.Name, got); fault != "" {
			t.Errorf("%s has %s", f.Name, fault)
		}
		if !strings.Contains(got, "onerror") {
			t.Errorf("%s has lost the text", f.Name)
		}
	}
}

func TestATrialWithManyCausesStaysShort(t *testing.T) {
	trial := &result.Trial{Candidate: result.Candidate{ID: id("goccy")}, Outcome: result.TrialBroken, Sites: 1, Tested: 1}
	for i := range 400 {
		group := result.FailureGroup{Kind: result.TestFails, Message: fmt.Sprint("cause ", i)}
		for range 5 {
			group.Tests = append(group.Tests, result.Test{Package: "p", Name: "TestA", Output: strings.Repeat("a line\n", 100)})
		}
		trial.Broken = append(trial.Broken, group)
	}
	text := renderTrial(t, "text", trial)
	if lines := strings.Count(text, "\n"); lines > 150 {
		t.Errorf("the text has %d lines", lines)
	}
	expectPhrases(t, text, "390 more causes:", "and 370 more", "breaks 2000 tests")
	expectPhrases(t, renderTrial(t, "html", trial), "cause 399")
	comment := renderTrial(t, "markdown", trial)
	if len(comment) > markdown.Limit || strings.Count(comment, "```")%2 != 0 {
		t.Errorf("the comment has %d bytes, or ends within a code block", len(comment))
	}
}

func TestTheConclusionOfATrial(t *testing.T) {
	failing := func(name, message string) result.Test { return result.Test{Package: "p", Name: name, Message: message} }
	untimed := func(name string, reason result.UntimedReason) result.Benchmarking {
		return result.Benchmarking{BenchPattern: ".", Untimed: []result.UntimedBenchmark{{Package: "p", Name: name, Reason: reason}}}
	}
	for want, change := range map[string]func(*result.Trial){
		"breaks none of these tests. 2 top-level tests passed": func(*result.Trial) {},
		`breaks none of the tests that could be compared. 2 top-level tests passed both times. Set apart as failing ` +
			`without the swap: 4 tests and 1 whole package, 2 with "b", 1 with "a" and 2 more.`: func(t *result.Trial) {
			t.AlreadyFailed = []result.Test{
				failing("TestA", "a"), failing("TestB", "b"), failing("TestC", "b"), failing("TestD", "d"), failing("", "e"),
			}
		},
		"breaks none of the tests that could be compared. 2 top-level tests passed both times. " +
			"Tests in p may build your code without the swap. They then pass even if": func(t *result.Trial) {
			t.UnswappedBuilds = []result.UnswappedBuild{{Package: "p", Cause: result.GoFromRoot}}
		},
		"The switch changes the type of errors that callers get from shop.Load.": func(t *result.Trial) {
			t.Risks = []result.Risk{{Kind: result.PublicError, Site: result.Site{File: "a.go", Line: 1, Name: "shop.Load"}}}
		},
		`Set apart as flaky: 1 test, with "late".`:      func(t *result.Trial) { t.Flaky = []result.Test{failing("TestA", "late")} },
		"breaks 1 benchmark.":                           func(t *result.Trial) { t.Benchmarking = untimed("BenchmarkA", result.BenchmarkBroken) },
		"breaks the benchmarks of 1 package.":           func(t *result.Trial) { t.Benchmarking = untimed("", result.BenchmarkBuildBroken) },
		"Incomplete: not all benchmarks could be":       func(t *result.Trial) { t.Benchmarking = untimed("BenchmarkA", result.BenchmarkOnlyBefore) },
		"Incomplete: no test passes before the swap":    func(t *result.Trial) { t.Passed = 0 },
		"Incomplete: no passing test is built from":     func(t *result.Trial) { t.Tested = 0 },
		"are built from only 1 of the 3 call sites":     func(t *result.Trial) { t.Sites = 3 },
		"Incomplete: your code has no call to swap, so": func(t *result.Trial) { t.Sites, t.Tested = 0, 0 },
	} {
		trial := &result.Trial{Candidate: result.Candidate{ID: id("goccy")}, Sites: 1, Tested: 1, Tests: result.Tests{Passed: 2}}
		change(trial)
		trial.Outcome = decide.Trial(trial)
		expectPhrases(t, renderTrial(t, "text", trial), want)
	}
}
