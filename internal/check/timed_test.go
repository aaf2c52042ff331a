package check

import (
	"reflect"
	"slices"
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

func TestWhichResultsOfATimedWorkerAreWrong(t *testing.T) {
	// The grade has marshalers, and the count has none.
	const right, otherCount, otherGrade = `{"count":1,"grade":"a"}`, `{"count":2,"grade":"a"}`, `{"count":1,"grade":"b"}`
	for name, test := range map[string]struct{ fresh, timed, want []string }{
		"keys in another order":           {[]string{right}, []string{`{"grade":"a","count":1}`}, nil},
		"plain data, wrong in one call":   {[]string{right}, []string{right, otherCount}, []string{"/count"}},
		"a marshaler, other in one call":  {[]string{right}, []string{right, otherGrade}, nil},
		"a marshaler, other in all calls": {[]string{right, right}, []string{otherGrade, otherGrade}, []string{"/grade"}},
		"a clock that has ticked":         {[]string{right, otherGrade}, []string{otherGrade}, nil},
		"plain data beside such a clock":  {[]string{right, otherGrade}, []string{`{"count":0,"grade":"c"}`}, []string{"/count"}},
	} {
		asOutcomes := func(outputs []string) []wire.Outcome {
			return lists.Map(outputs, func(output string) wire.Outcome { return wire.Outcome{Data: []byte(output)} })
		}
		timed := Timed{
			Target: shape.Of(reflect.TypeFor[graded]()), Op: wire.Encode, Class: result.Typed,
			Document: sample.Document{Data: []byte(right)}, Results: asOutcomes(test.timed),
		}
		findings := slices.Concat(timed.Compare(asOutcomes(test.fresh)))
		if got := lists.Map(findings, func(f result.Finding) string { return f.Path }); !slices.Equal(got, test.want) {
			t.Errorf("%s: wrong at %q, want %q", name, got, test.want)
		}
	}
}
