package check

import (
	"bytes"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/dump"
	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

// compareScript compares a series of calls on one stream, call by call. It ends where the two
// sides have diverged, since all that follows would only be a consequence.
func compareScript(op result.Op, script call.Script, want, got observation) []mismatch {
	if !op.Decodes() {
		if got[0].Failed {
			return compareEncoding(want, got)
		}
		want, got = want[1:], got[1:] // the first is the value
	}
	var found []mismatch
	afterError := false
	for i := range min(script.Calls, len(want), len(got)) {
		method := script.Method(i)
		differences, haveDiverged := compareCall(method, want[i], got[i], afterError)
		for _, m := range differences {
			m.calls = i + 1
			m.Cause.AfterError = afterError
			if op == wire.Token {
				m.Cause.Method = methodToBlame(script, i)
			}
			found = append(found, m)
		}
		afterError = afterError || want[i].Failed
		hasEnded := want[i].Error.Name == wire.EOF || op == wire.Token && afterError
		if haveDiverged || hasEnded {
			break
		}
	}
	if got.has(wire.Kept) && !got.first(wire.AfterReuse).Failed {
		changes := diff.Values(got.first(wire.Kept).Data, got.first(wire.AfterReuse).Data)
		found = append(found, mismatchesAs(result.Alias, cause.ResultOverwritten, changes...)...)
	}
	return found
}

// methodToBlame returns the method without which a program would not meet a difference in
// one call. For a Decode, that is the script's first other method.
func methodToBlame(script call.Script, index int) call.Method {
	method := script.Method(index)
	for i := 0; method == call.Decode && i < len(script.Methods); i++ {
		method = script.Methods[i]
	}
	return method
}

// compareCall compares one call of a script.
func compareCall(method call.Method, want, got wire.Outcome, afterError bool) (found []mismatch, haveDiverged bool) {
	report := func(kind result.Kind, code cause.Code) []mismatch {
		return mismatchesAs(kind, code, diff.Difference{Want: describeCall(method, want), Got: describeCall(method, got)})
	}
	switch {
	case want.Step == wire.Blocked:
		return nil, true
	case got.Step == wire.Blocked:
		return report(result.Hang, cause.WaitsForMore), true
	case got.Panicked:
		return report(result.Crash, cause.Panics), true
	case want.Failed && got.Failed:
		return compareFailedCalls(want, got, afterError)
	case got.Error.Name == wire.EOF:
		return report(result.Value, cause.EndsEarly), true
	case got.Failed:
		return report(result.Rejects, cause.Refuses), true
	case want.Failed:
		return report(result.Accepts, cause.Accepts), true
	case bytes.Equal(want.Data, got.Data):
		return nil, false
	case method == call.Decode:
		return mismatches(diff.Values(want.Data, got.Data)), false
	case want.Step == wire.Written:
		return mismatches(diff.JSON(want.Data, got.Data)), false
	case method == call.Buffered && bytes.Equal(bytes.TrimSpace(want.Data), bytes.TrimSpace(got.Data)):
		return report(result.Bytes, cause.OtherAnswer), false
	}
	return report(result.Value, cause.OtherAnswer), true
}

// compareFailedCalls is compareCall for two calls that have both failed.
func compareFailedCalls(want, got wire.Outcome, afterError bool) (found []mismatch, haveDiverged bool) {
	haveDiverged = (want.Error.Name == wire.EOF) != (got.Error.Name == wire.EOF)
	// Once a stream has failed, it only matters whether it seems to end.
	if !afterError || haveDiverged {
		found = compareErrors(want, got, want.Step != wire.Written)
	}
	if want.Step == wire.Written && len(want.Data) == 0 && len(got.Data) > 0 {
		d := diff.Difference{Want: "nothing written", Got: diff.Excerpt(string(got.Data))}
		found = append(found, mismatchesAs(result.Value, cause.PartialOutput, d)...)
	}
	return found, haveDiverged
}

// describeCall returns the excerpt for one call of a script.
func describeCall(method call.Method, o wire.Outcome) string {
	const shownBytes = 100
	switch {
	case o.Step == wire.Blocked:
		return "it waits for more input"
	case o.Panicked:
		return errorText(o.Message)
	case o.Failed:
		return describeError(o)
	case method == call.Token:
		return diff.Excerpt(describeToken(o.Data))
	case method == call.Decode:
		return diff.Excerpt("no error, and the value " + dump.Node(o.Data).Show(shownBytes))
	case o.Step == wire.Written && len(o.Data) == 0:
		return "no error, and nothing written"
	case o.Step == wire.Written:
		return diff.Excerpt("no error, and the output " + string(o.Data))
	}
	return diff.Excerpt(string(o.Data))
}

// describeToken shows a token as a conversion, such as float64(1).
func describeToken(token dump.Node) string {
	const shownBytes = 100
	if token.Kind() != dump.Dynamic {
		return "nil"
	}
	return token.TypeName() + "(" + token.Show(shownBytes) + ")"
}

// compareOnText compares two calls of a function that takes JSON and no Go value, such as Valid.
func compareOnText(op result.Op, want, got wire.Outcome) []mismatch {
	found := compareAcceptance(want, got)
	for i, m := range found {
		switch {
		case op != wire.Valid && m.kind == result.Accepts:
			found[i].Got = diff.Excerpt(string(got.Data))
		case op == wire.Valid && m.kind == result.Accepts:
			found[i].Want, found[i].Got = "false", "true"
		case op == wire.Valid && m.kind == result.Rejects:
			found[i].Want, found[i].Got = "true", "false"
		}
	}
	if want.Failed || got.Failed {
		return found
	}
	return mismatches(diff.JSON(want.Data, got.Data))
}
