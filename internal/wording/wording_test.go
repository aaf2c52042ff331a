package wording

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/result"
)

// constantsIn returns the values of the constants of a type that a Go file declares.
func constantsIn(t *testing.T, path, typeName string) []string {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	var values []string
	for node := range ast.Preorder(file) {
		spec, ok := node.(*ast.ValueSpec)
		if !ok || types.ExprString(spec.Type) != typeName {
			continue
		}
		value, err := strconv.Unquote(spec.Values[0].(*ast.BasicLit).Value)
		if err != nil {
			t.Fatal(err)
		}
		values = append(values, value)
	}
	if len(values) == 0 {
		t.Fatalf("%s has no constants of the type %s", path, typeName)
	}
	return values
}

func TestEveryCodeHasWordsAndIsInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../docs/result.md")
	if err != nil {
		t.Fatal(err)
	}
	wantDocumented := func(code string) {
		if !strings.Contains(string(manual), "`"+code+"`") {
			t.Errorf("docs/result.md does not have %s", code)
		}
	}
	for _, code := range constantsIn(t, "../cause/codes.go", "Code") {
		wantDocumented(code)
		if clauses()[cause.Code(code)] == "" {
			t.Errorf("the cause %s has no clause", code)
		}
	}
	for _, code := range constantsIn(t, "../kit/probe/family/codes.go", "Code") {
		if familyPhrases()[family.Code(code)] == "" {
			t.Errorf("the family %s has no phrase", code)
		}
	}
	for _, code := range constantsIn(t, "../result/warning.go", "WarningCode") {
		wantDocumented(code)
		w := result.Warning{Code: result.WarningCode(code), Args: &result.WarningArgs{}}
		if Warning(w, candidate.Std()) == summary(w) {
			t.Errorf("the warning %s has no message", code)
		}
	}
}

func TestExplanationsNameTheBaseline(t *testing.T) {
	c := cause.Cause{Code: cause.OtherJSONType, Details: cause.Details{WantType: cause.Null, GotType: cause.EmptyArray}}
	for baseline, want := range map[string]string{
		"std":        "writes an empty array where encoding/json writes null",
		"sonic/std":  "writes an empty array where sonic/std writes null",
		"goccy@base": "writes an empty array where the revision writes null",
	} {
		if got := Explanation(c, candidate.Parse(baseline)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestExplanationsHaveTheirDetails(t *testing.T) {
	for want, details := range map[string]cause.Details{
		"panics, in Marshal(v) but not in Marshal(&v)":                     {ByValue: true},
		"panics, given negative zero as a map key":                         {Probe: family.NegativeZero.As(family.MapKey)},
		"panics, when it decodes null into a value that is already filled": {Probe: family.Null.As(family.IntoFilled)},
		"panics when 8 goroutines call it at once":                         {During: cause.ConcurrentCalls, Goroutines: 8},
		"panics while it is timed":                                         {During: cause.Timing, CPU: 1, Goroutines: 1, GC: "default"},
		"panics while its memory is measured (gc each)":                    {During: cause.MeasuringMemory, CPU: 1, Goroutines: 1, GC: "each"},
	} {
		if got := Explanation(cause.Cause{Code: cause.Panics, Details: details}, candidate.Std()); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
