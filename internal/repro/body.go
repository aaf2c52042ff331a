package repro

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A test writes the statements of one finding's test function. They make the finding's
// calls on a variable lib, and pass only what the finding is about to one of two helpers:
//
//	compare   runs them with the baseline too, and wants the same result
//	check     wants no error from them, where a candidate is compared with itself
type test struct {
	result.Finding
	*block
	// isBinary is set for a format other than JSON.
	isBinary bool
	// hasStandardBaseline is set if the baseline is encoding/json.
	hasStandardBaseline bool
}

func (t test) write() {
	how := t.Recipe.Call
	switch {
	case t.isAboutEndurance():
		t.writeEndurance()
	case t.Recipe.Growth.Unit != "":
		t.writeGrowth()
	case t.Op == wire.Valid:
		t.writeValid()
	case how.Option.Reformats():
		t.writeReformat()
	case t.Op.Decodes():
		t.writeDecoding()
	default:
		t.writeEncoding()
	}
}

// needsOwnProcess reports whether the test may end its process, or leave the library in a bad state.
func (t test) needsOwnProcess() bool {
	isFatal := slices.Contains([]cause.Code{cause.Exits, cause.Hangs, cause.OutOfMemory}, t.Cause)
	// What panics in one process may be a fatal error in another, if it comes from a wild pointer.
	return isFatal || t.Kind == result.Crash || t.isAboutEndurance()
}

// compare writes a call of that helper. calls writes the statements that lead to the answer.
func (t test) compare(a answer, calls func()) {
	t.line("compare(t, %q, func(lib library) (any, error) {", a.title)
	calls()
	t.line("return %s, err", a.expr)
	t.line("})")
}

// check writes a call of that helper. rule writes its statements, which end in a return.
func (t test) check(rule func()) {
	t.line("check(t, func(lib library) error {")
	rule()
	t.line("})")
}

// returnOnError writes the statement that ends a rule if a call fails.
func (t test) returnOnError(call string) { t.line("if err := %s; err != nil {\nreturn err\n}", call) }

// declareValue writes the statements that make the probe's value, at which v then points.
func (t test) declareValue() {
	if len(t.Recipe.Base) > 0 {
		t.line("v := valueOf(%s)", stringLiteral(t.Recipe.Base))
	} else {
		t.line("v := newTarget()")
	}
	e := editor{block: t.block}
	for _, edit := range t.Recipe.Edits {
		e.write(edit)
	}
}
