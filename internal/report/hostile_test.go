package report

import (
	"encoding/csv"
	"encoding/json"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"

	"github.com/marshalbench/marshalbench/internal/result"
)

// hostileText means something in every format.
const hostileText = "=1+1;@x </pre></svg><img src=x onerror=document.title='run'>\"'><script>document.title='run'</script> " +
	"``` | [a](b) \x1b[2J\u009b\u202e\r\nBenchmarkPlanted 1 1 ns/op\n"

// hostile returns a fixture with hostileText wherever a user's text may be.
func hostile(t *testing.T, name string) *result.Result {
	t.Helper()
	return madeHostile(t, fixture(t, name))
}

func madeHostile(t *testing.T, sound *result.Result) *result.Result {
	t.Helper()
	quoted, _ := json.Marshal(hostileText)
	start := strings.TrimSuffix(string(quoted), `"`)
	sound.Environment.PGO = "default.pgo"
	sound.Failures = []result.Failure{{Workload: "broken", Message: "it does not build"}}
	const fields = "name|message|path|input|want|got|explanation|sample|reason|function|cpu_file|" +
		"base|module|version|cpu|os|go|pgo|workload|target|type|package|field|file|fix|detail|saved"
	startOfValue := regexp.MustCompile(`("(` + fields + `)": |"args": \[\s*)"`)
	text := withHostileValues(render(t, "json", sound), startOfValue)
	r, err := result.Parse([]byte(strings.ReplaceAll(text, `"goccy`, start)))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// withHostileValues puts hostileText at the start of strings in a document. A match ends with the opening quote.
func withHostileValues(document string, startOfValue *regexp.Regexp) string {
	quoted, _ := json.Marshal(hostileText)
	return startOfValue.ReplaceAllStringFunc(document, func(key string) string {
		return strings.TrimSuffix(key, `"`) + strings.TrimSuffix(string(quoted), `"`)
	})
}

func isHidden(c rune) bool { return c != '\n' && c != '\t' && unicode.In(c, unicode.Cc, unicode.Cf) }

var (
	// markdownCode matches a code block or span that has a part of hostileText.
	markdownCode = regexp.MustCompile("(?s:````.*?````)|`[^`\n]*<img[^`\n]*`")
	unescapedTag = regexp.MustCompile(`[^\\]<img`)
)

// escapingFault says how hostileText has become more than text in a report, or returns "".
func escapingFault(format, report string) string {
	isReadByLine := format == "gobench" || format == "csv" || format == "github"
	switch {
	case strings.ContainsFunc(report, isHidden):
		return "a control character"
	case isReadByLine && strings.Contains(report, "\nBenchmarkPlanted"):
		return "a line of the user's"
	case format == "html" && (strings.Contains(report, "<img") || strings.Count(report, "<script") != 1):
		return "the user's tags"
	case format == "markdown" && unescapedTag.MatchString(markdownCode.ReplaceAllString(report, "")):
		return "the user's tags"
	}
	return ""
}

func TestUsersTextStaysTextInEveryFormat(t *testing.T) {
	results := map[string]*result.Result{"audit": madeHostile(t, shopAudit(t))}
	for _, name := range fixtures() {
		results[name] = hostile(t, name)
	}
	for name, r := range results {
		for _, all := range [][]*result.Result{{r}, {r, r}} {
			for _, f := range Formats() {
				if len(all) > 1 && f.Compare == nil {
					continue
				}
				got := render(t, f.Name, all...)
				if fault := escapingFault(f.Name, got); fault != "" {
					t.Errorf("%s as %s has %s", name, f.Name, fault)
				}
				if !strings.Contains(got, "onerror") {
					t.Errorf("%s as %s has lost the text", name, f.Name)
				}
			}
		}
	}
}

func TestCSVHasNoFormula(t *testing.T) {
	for _, start := range []string{"=", "+", "-", "@", " =", "\t=", "\r=", "a;=", `a;"=`, "＝"} {
		r := fixture(t, "bench")
		r.Workloads[0].Name = start + "SUM(A1)"
		lines, err := csv.NewReader(strings.NewReader(render(t, "csv", r))).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		for field := range strings.SplitSeq(lines[1][0], ";") {
			isFormula := strings.IndexAny(strings.TrimLeft(field, ` "`), "=+-@\t\r＝") == 0
			if isFormula || !strings.HasSuffix(lines[1][0], "SUM(A1)") {
				t.Errorf("%q came out as %q", start, lines[1][0])
			}
		}
	}
}

func TestEscapedJSONMeansTheSame(t *testing.T) {
	r := hostile(t, "check")
	again, err := result.Parse([]byte(render(t, "json", r)))
	if diff := cmp.Diff(r, again); err != nil || diff != "" {
		t.Error(err, diff)
	}
}
