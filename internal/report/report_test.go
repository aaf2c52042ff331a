package report

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"

	"charm.land/lipgloss/v2"
	"github.com/google/go-cmp/cmp"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/terminal"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// fixture reads a result of format 1, which every release must go on reading whole.
func fixture(t *testing.T, name string) *result.Result {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name + ".json")
	if err != nil {
		t.Fatal(err)
	}
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.DisallowUnknownFields()
	r := new(result.Result)
	if err := dec.Decode(r); err != nil {
		t.Fatal(err)
	}
	return r
}

func text(t *testing.T, r *result.Result, o Options) string {
	t.Helper()
	var b strings.Builder
	if err := writeText(&b, r, o); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestTextReports(t *testing.T) {
	for _, name := range []string{"bench", "check", "suite"} {
		got, golden := text(t, fixture(t, name), Options{}), "testdata/"+name+".txt"
		if *update {
			if err := os.WriteFile(golden, []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		want, err := os.ReadFile(golden)
		if diff := cmp.Diff(string(want), got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestColorAddsNothingButColor(t *testing.T) {
	r := fixture(t, "bench")
	colored, plain := text(t, r, Options{Color: true}), text(t, r, Options{})
	if stripped := regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(colored, ""); colored == plain || stripped != plain {
		t.Error(cmp.Diff(plain, stripped))
	}
}

func TestUsersTextStaysTextAndFits(t *testing.T) {
	nasty := "\x1b[2J\u202e\r\n" + strings.Repeat("長", 120)
	r := fixture(t, "bench")
	w := &r.Workloads[0]
	w.Name = nasty
	w.Warnings = append(w.Warnings, result.Warning{Message: nasty})
	w.Check("goccy").Add(result.Finding{Source: result.FromSample, Op: w.Ops[0], Kind: result.Value, Path: nasty, Sample: nasty, Want: nasty, Got: nasty})
	w.Timing("sonic", w.Ops[0]).Candidate, w.Check("sonic").Candidate = nasty, nasty

	got := text(t, r, Options{})
	for line := range strings.SplitSeq(got, "\n") {
		if lipgloss.Width(line) > terminal.Width || strings.ContainsAny(line, "\x1b\u202e\r") {
			t.Errorf("too wide, or not plain: %q", line)
		}
	}
	if !strings.Contains(got, `want  \x1b[2J\u202e\r\n`) {
		t.Errorf("the text is not shown:\n%s", got)
	}
}
