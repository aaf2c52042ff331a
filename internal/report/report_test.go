package report

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/report/compose"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/terminal"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// readFixture returns a stored document, and fails if it has a field that a Document lacks.
func readFixture[Document result.Result | result.Trial](t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name + ".json")
	if err != nil {
		t.Fatal(err)
	}
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.DisallowUnknownFields()
	if err := dec.Decode(new(Document)); err != nil {
		t.Fatal(err)
	}
	return data
}

// fixture reads a result of format 1, which every release must go on reading whole.
func fixture(t *testing.T, name string) *result.Result {
	t.Helper()
	r, err := result.Parse(readFixture[result.Result](t, name))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func id(text string) candidate.ID { return candidate.Parse(text) }

// fixtures names the results in testdata, each from a real run.
func fixtures() []string { return []string{"bench", "check", "suite", "costs", "gate"} }

func renderText(t *testing.T, r *result.Result, o Options) string {
	t.Helper()
	var b strings.Builder
	if err := Formats()[0].Write(&b, r, o); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// render writes one result, or several side by side.
func render(t *testing.T, format string, all ...*result.Result) string {
	t.Helper()
	f, err := Named(format)
	if err != nil {
		t.Fatal(err)
	}
	var b strings.Builder
	if len(all) == 1 {
		err = f.Write(&b, all[0], Options{})
	} else {
		var stored []Stored
		for i, r := range all {
			stored = append(stored, Stored{Name: strings.ToLower(compose.Letter(i)) + ".json", Result: r})
		}
		err = f.Compare(&b, stored, Options{})
	}
	if err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func expectGolden(t *testing.T, name, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile("testdata/"+name, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if want, err := os.ReadFile("testdata/" + name); err != nil || string(want) != got {
		t.Errorf("%s: %v\n%s", name, err, cmp.Diff(string(want), got))
	}
}

func expectPhrases(t *testing.T, got string, phrases ...string) {
	t.Helper()
	joined := strings.Join(strings.Fields(got), " ")
	for _, phrase := range phrases {
		if !strings.Contains(joined, phrase) {
			t.Errorf("%q is missing from:\n%.6000s", phrase, got)
		}
	}
}

func expectNoPhrases(t *testing.T, got string, phrases ...string) {
	t.Helper()
	joined := strings.Join(strings.Fields(got), " ")
	for _, phrase := range phrases {
		if i := strings.Index(joined, phrase); i >= 0 {
			t.Errorf("%q is in: %.300s", phrase, joined[max(i-100, 0):])
		}
	}
}

func TestGoldenReports(t *testing.T) {
	for _, name := range fixtures() {
		expectGolden(t, name+".txt", render(t, "text", fixture(t, name)))
		expectGolden(t, name+".md", render(t, "markdown", fixture(t, name)))
	}
	expectGolden(t, "costs.csv", render(t, "csv", fixture(t, "costs")))
	expectGolden(t, "gate.csv", render(t, "csv", fixture(t, "gate")))
	expectGolden(t, "gate.bench", render(t, "gobench", fixture(t, "gate")))
}

func TestFormat1IsReadAndWrittenWhole(t *testing.T) {
	for _, name := range fixtures() {
		read, err := result.Read("testdata/" + name + ".json")
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		again, err := result.Parse([]byte(render(t, "json", read)))
		if diff := cmp.Diff(fixture(t, name), again); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestFormatsGiveTheSameAnswerFirst(t *testing.T) {
	for _, name := range []string{"bench", "check", "costs", "gate"} {
		r := fixture(t, name)
		answer := compose.Conclusion(r, &r.Workloads[0])[0]
		expectPhrases(t, render(t, "text", r), answer)
		expectPhrases(t, render(t, "gobench", r), answer)
		for format, table := range map[string]string{"html": "<table", "markdown": "\n| "} {
			top, _, _ := strings.Cut(render(t, format, r), table)
			expectPhrases(t, top, answer)
		}
	}
}

func TestColorAddsNothingButColor(t *testing.T) {
	r := fixture(t, "bench")
	colored := renderText(t, r, Options{Color: true})
	plain := renderText(t, r, Options{})
	stripped := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(colored, "")
	if colored == plain || stripped != plain {
		t.Error(cmp.Diff(plain, stripped))
	}
}

func TestUsersTextStaysTextAndFits(t *testing.T) {
	nasty := "\x1b[2J\u202e\r\n" + strings.Repeat("長", 120)
	r := fixture(t, "bench")
	w := &r.Workloads[0]
	w.Name = nasty
	w.Warnings = append(w.Warnings, result.Warning{Message: nasty})
	w.Check(id("goccy")).Add(result.Finding{
		Source: result.FromSample, Op: w.Ops[0], Kind: result.Value,
		Path: nasty, Sample: nasty, Want: nasty, Got: nasty,
	})
	w.Timing(id("sonic"), w.Ops[0]).Candidate = id(nasty)
	w.Check(id("sonic")).Candidate = id(nasty)

	got := renderText(t, r, Options{})
	for line := range strings.SplitSeq(got, "\n") {
		if terminal.Columns(line) > terminal.Width || strings.ContainsAny(line, "\x1b\u202e\r") {
			t.Errorf("too wide, or not plain: %q", line)
		}
	}
	if !strings.Contains(got, `want  \x1b[2J\u202e\r\n`) {
		t.Errorf("the text is not shown:\n%s", got)
	}
}
