package check

import (
	"regexp"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/wording"
)

// An observation is what a worker saw of one operation on one document.
type observation []wire.Outcome

func (o observation) all(step wire.Step) observation {
	return slices.DeleteFunc(slices.Clone(o), func(outcome wire.Outcome) bool { return outcome.Step != step })
}

// first returns the first outcome of a step that is known to have one.
func (o observation) first(step wire.Step) wire.Outcome { return o.all(step)[0] }

// failure returns the first failed outcome of a call that is timed, or nil.
func (o observation) failure() *wire.Outcome {
	for i, outcome := range o {
		if outcome.Failed && outcome.Step != wire.ByValue {
			return &o[i]
		}
	}
	return nil
}

// A discrepancy is a difference between two observations.
type discrepancy struct {
	kind result.Kind
	diff.Difference
	// fatal is set if the worker ended, and limit if it was ended for passing one.
	fatal, limit bool
}

// isAboutAcceptance reports whether one side gave no result, so that no two can be compared.
func (d discrepancy) isAboutAcceptance() bool {
	return d.kind == result.Accepts || d.kind.Verdict() == result.Failed
}

func discrepancyOf(fault *process.Fault) discrepancy {
	return discrepancy{
		kind: fault.Kind, fatal: true, limit: fault.Limit,
		Difference: diff.Difference{Cause: wording.Fault(fault.Cause), Want: noError, Got: message(wire.Outcome{Message: fault.Detail})},
	}
}

func accepted(want wire.Outcome, got string) discrepancy {
	return discrepancy{kind: result.Accepts, Difference: diff.Difference{
		Cause: "accepts what encoding/json refuses", Want: "error: " + message(want), Got: diff.Excerpt(got),
	}}
}

func classify(differences []diff.Difference) []discrepancy {
	found := make([]discrepancy, len(differences))
	for i, d := range differences {
		if found[i] = (discrepancy{kind: result.Value, Difference: d}); d.BytesOnly {
			found[i].kind = result.Bytes
		}
	}
	return found
}

func because(kind result.Kind, cause string, differences []diff.Difference) []discrepancy {
	found := classify(differences)
	for i := range found {
		found[i].kind, found[i].Cause = kind, cause
	}
	return found
}

const (
	noError     = "no error"
	writesInput = "writes into its input"
)

func failed(o wire.Outcome) discrepancy {
	d := discrepancy{kind: result.Rejects, Difference: diff.Difference{
		Place: diff.Place{Path: o.Path}, Cause: "refuses what encoding/json accepts", Want: noError, Got: message(o),
	}}
	if o.Panicked {
		d.kind, d.Cause = result.Crash, "panics"
	}
	return d
}

var address = regexp.MustCompile(`0x[0-9a-f]{6,}`)

// message returns an error's text, which may quote a whole document. It is the
// same in every run, although addresses vary, and json/v2's wording on purpose.
func message(o wire.Outcome) string {
	return diff.Shorten(address.ReplaceAllString(strings.ReplaceAll(o.Message, "unable to ", "cannot "), "0x…"))
}
