// Package wording turns causes and warnings into the sentences that users read.
//
// No other package depends on these sentences: findings are grouped, accepted and
// redacted by their codes. So any sentence here may be reworded.
package wording

import (
	"fmt"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/result"
)

// ExplainFindings sets the explanation of every finding in a workload from its cause, also in a search.
// It also sets the fix, except in a gate, where the change under test is what to fix.
func ExplainFindings(w *result.Workload) {
	for _, c := range w.Checks {
		baseline := w.BaselineOf(c.Candidate)
		ExplainSearch(c.Search, baseline)
		for f := range c.AllFindings() {
			explain(f, baseline)
			if !baseline.AtBase {
				f.Fix = Fix(Difference{
					Baseline: baseline, Candidate: c.Candidate, Op: f.Op, Cause: f.FullCause(),
					Alternatives: f.Alternatives, TriedFixes: f.TriedFixes,
				})
			}
		}
	}
}

// ExplainSearch sets the explanation of every finding for which an option was chosen. s may be nil.
// An audit and a migration need it, since their searches are in no workload.
func ExplainSearch(s *result.Search, baseline candidate.ID) {
	if s == nil {
		return
	}
	for _, chosen := range s.Options {
		if chosen.Needed != nil {
			explain(chosen.Needed, baseline)
		}
	}
}

func explain(f *result.Finding, baseline candidate.ID) {
	f.Explanation = Explanation(f.FullCause(), baseline)
	if f.Recipe != nil {
		f.With = With(f.Op, *f.Recipe)
	}
}

// Explanation returns a clause whose subject is the candidate, such as
// "writes null where encoding/json writes an empty array".
func Explanation(c cause.Cause, baseline candidate.ID) string {
	wantType, gotType := errorName(c.WantType), errorName(c.GotType)
	switch c.Code {
	case cause.OtherJSONType:
		wantType, gotType = jsonType(c.WantType), jsonType(c.GotType)
	case cause.OtherDynamicType:
		wantType, gotType = c.WantType, c.GotType
	default:
	}
	text := strings.NewReplacer(
		"{baseline}", baseline.Title(), "{want}", wantType, "{got}", gotType, "{field}", c.Field, "{method}", string(c.Method),
	).Replace(clauseOf(c, baseline))
	text += inCall(c)
	if c.ByValue {
		text += ", in Marshal(v) but not in Marshal(&v)"
	}
	if c.Probe.Code != "" {
		text += given(c.Probe)
	}
	if c.Tag != "" {
		text += ", for a field tagged " + c.Tag
	}
	return text + during(c.Details)
}

// Fault returns the clause for a cause that ends a call or a worker, such as "hangs".
func Fault(code cause.Code) string { return clause(code) }

// clauseOf is like clause, but has other words where a code's own do not go with the details.
func clauseOf(c cause.Cause, baseline candidate.ID) string {
	switch {
	case c.Code == cause.OwnErrorType && !baseline.IsStandard():
		return "returns another package's type in place of the {want} of {baseline}"
	case c.Code == cause.Accepts && c.Probe.Code == family.FailingStream:
		return "returns no error where {baseline} returns one"
	case c.Code == cause.ResultOverwritten && c.During == cause.ManyCalls:
		return "returns a value that changes"
	case c.Code == cause.OutputOverwritten && c.During == cause.ManyCalls:
		return "returns bytes that change"
	}
	return clause(c.Code)
}

// clause returns what a code says, with the words in braces still to be filled in.
func clause(code cause.Code) string {
	if text, ok := clauses()[code]; ok {
		return text
	}
	return string(code) // from a later release
}

func clauses() map[cause.Code]string {
	return map[cause.Code]string{
		cause.NotJSON:            "writes text that is not JSON",
		cause.BaselineNotJSON:    "writes JSON where {baseline} does not",
		cause.OtherJSONType:      "writes {got} where {baseline} writes {want}",
		cause.OtherBoolWritten:   "writes another bool",
		cause.OtherNumberWritten: "writes another number",
		cause.OtherDigits:        "writes another number, though one that a float64 cannot tell apart",
		cause.OtherStringWritten: "writes another string",
		cause.InvalidUTF8Written: "writes a string that is not valid UTF-8",
		cause.OtherLengthWritten: "writes another number of elements",
		cause.KeyOmitted:         "leaves out a key that {baseline} writes",
		cause.KeyAdded:           "writes a key that {baseline} leaves out",

		cause.WhiteSpace:     "writes other white space",
		cause.NumberSpelling: "spells a number differently",
		cause.HTMLNotEscaped: "does not escape <, > and & for HTML",
		cause.StringEscaping: "escapes a string differently",
		cause.KeyOrder:       "writes keys in another order",
		cause.KeyOrderVaries: "writes keys in an order that varies between calls",

		cause.ValueDropped:      "drops a value that {baseline} reads",
		cause.KeyCaseNotMatched: "drops a value whose key is in another case than the field's",
		cause.OtherValueRead:    "reads another value",
		cause.OtherStringRead:   "reads another string",
		cause.OtherBytesKept:    "keeps other bytes",
		cause.OtherKindRead:     "reads another kind of value",
		cause.OtherLengthRead:   "reads another number of elements",
		cause.OtherDynamicType:  "puts {got} in an interface where {baseline} puts {want}",
		cause.NilForEmpty:       "leaves nil where {baseline} gives an empty value",
		cause.ValueForNil:       "gives a value where {baseline} leaves nil",
		cause.KeyNotRead:        "lacks a key that {baseline} reads",
		cause.ExtraKeyRead:      "has a key that {baseline} does not",
		cause.OtherSharing:      "shares memory between values differently",

		cause.DecodingVaries:     "gives another value when it decodes the same bytes again",
		cause.RoundTripChanges:   "writes bytes that it reads back as another value",
		cause.NilNotKept:         "turns a nil pointer into a pointer to a zero value",
		cause.TimeZoneLost:       "keeps the instant of a time, but not its zone",
		cause.RefusedByOthers:    "writes bytes that other readers of its format refuse",
		cause.NoValueToEncode:    "cannot build the value to encode",
		cause.OtherValueToEncode: "starts from another value than the baseline does",
		cause.ConcurrentResult:   "gives another result",
		cause.ResultChanges:      "gives another result for the same input",
		cause.StaleResult:        "gives a stale result for new content at an old address",
		cause.GrowsFaster:        "takes time that grows faster than the input",

		cause.ResultsShareMemory: "returns values that share memory from one call to the next",
		cause.SlicesOverlap:      "returns a slice that an append would extend into another",
		cause.InputModified:      "writes into its input",
		cause.InputRetained:      "returns a value that changes when the input buffer is reused",
		cause.ResultOverwritten:  "returns a value that changes when it decodes the next document",
		cause.ValueModified:      "changes the value that it encodes",
		cause.OutputOverwritten:  "returns bytes that a later call overwrites",
		cause.WritesOutsideInput: "writes into the buffer outside its input",
		cause.ReadsOutsideInput:  "gives a result that depends on the bytes next to its input",
		cause.ResultFreed:        "returns a result that a garbage collection destroys",

		cause.Accepts:             "accepts what {baseline} refuses",
		cause.Refuses:             "refuses what {baseline} accepts",
		cause.NotConvertible:      "has no message for a value that {baseline} writes",
		cause.ReturnsError:        "returns an error",
		cause.Panics:              "panics",
		cause.Exits:               "ends the process",
		cause.Hangs:               "hangs",
		cause.OutOfMemory:         "takes too much memory",
		cause.WaitsForMore:        "waits for more input where {baseline} returns",
		cause.GeneratedCodeBroken: "needs code that does not compile as the generator writes it",
		cause.NotWritten:          "no longer writes a document that your tests wrote",

		cause.EndsEarly:     "returns io.EOF before the stream's end, and so loses the rest",
		cause.OtherAnswer:   "gives another result from {method}",
		cause.OtherText:     "writes other text",
		cause.PartialOutput: "writes part of a value before it fails",

		cause.ErrorReadAsEnd:       "returns io.EOF in place of {want}, so the stream seems complete",
		cause.EndReadAsError:       "returns an error in place of io.EOF at the end of a stream",
		cause.OtherError:           "returns {got} where {baseline} returns {want}",
		cause.ErrorWrapped:         "wraps {want} in another error, so that == and type assertions miss it",
		cause.OwnErrorType:         "returns a type of its own in place of {want}",
		cause.OtherErrorField:      "has another {field} in {want}",
		cause.ErrorNotPassedOn:     "does not pass on {want} from a marshaler",
		cause.StopsAtTypeError:     "stops at a type error, where {baseline} fills the other fields",
		cause.OtherValueAfterError: "leaves another value behind after a type error",
	}
}

func jsonType(t cause.JSONType) string {
	return map[cause.JSONType]string{
		cause.Null:        "null",
		cause.Bool:        "a bool",
		cause.Number:      "a number",
		cause.String:      "a string",
		cause.Array:       "an array",
		cause.Object:      "an object",
		cause.EmptyString: "an empty string",
		cause.EmptyArray:  "an empty array",
		cause.EmptyObject: "an empty object",
	}[t]
}

// Input names a probe's input, as in "negative zero in a field tagged string".
func Input(f family.Family) string {
	input := familyPhrases()[f.Code]
	if f.Decoded {
		input = "what is decoded from " + input
	}
	switch f.Variant {
	case family.Quoted:
		return input + " in a field tagged string"
	case family.MapKey:
		return input + " as a map key"
	case family.Skipped:
		return input + " under an unknown key"
	case family.IntoFilled:
		return input + " into a value that is already filled"
	}
	return input
}

// given returns the part of an explanation that names the probe's input.
func given(f family.Family) string {
	if f.Variant == family.IntoFilled {
		return ", when it decodes " + Input(f)
	}
	return ", given " + Input(f)
}

// during returns the part of an explanation that names the phase, if there is one.
func during(d cause.Details) string {
	condition := result.Condition{CPU: d.CPU, Goroutines: d.Goroutines, GC: d.GC}
	switch d.During {
	case cause.Startup:
		return " as it starts"
	case cause.ConcurrentCalls:
		return fmt.Sprintf(" when %d goroutines call it at once", d.Goroutines)
	case cause.ManyCalls:
		return " after many calls"
	case cause.BusyCollector:
		return " while the garbage collector is very busy"
	case cause.Timing:
		return condition.Label(" while it is timed")
	case cause.MeasuringMemory:
		return condition.Label(" while its memory is measured")
	}
	return ""
}
