// Package reliance decides whether a finding concerns a module: whether the module's code
// makes the call that shows it, and where.
//
// Every run probes all of encoding/json's API. But a library whose Valid is wrong breaks
// nothing in a program that never calls Valid. Package swap finds the [Places] in the code,
// and [Places.Of] matches a finding with them.
package reliance

import (
	"cmp"
	"slices"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A Use is something that code can rely on. Most are a name in encoding/json, without the
// type for a method: Valid, UseNumber, SyntaxError, SyntaxError.Offset. The use of any other
// error has its name in [wire.Identity], such as io.EOF or *strconv.NumError.
type Use string

// The uses that are not a name.
const (
	// IgnoredError is a call of Unmarshal or Decode whose error is thrown away.
	IgnoredError Use = "ignored error"
	// OmitZeroTag is the tag option omitzero, and OmitEmptyScalarTag is omitempty on a bool or a number.
	OmitZeroTag        Use = "omitzero"
	OmitEmptyScalarTag Use = "omitempty"
)

// Indenting returns the use of a function that indents, with one kind of arguments.
func Indenting(option call.Option, layout call.Layout) Use {
	return Use(string(option) + " with " + string(layout))
}

// ErrorField returns the use of a field of one of encoding/json's errors.
func ErrorField(typeName, field string) Use { return Use(typeName + "." + field) }

// Places has the places in a module's code for each use. Nil is a module that uses nothing.
type Places map[Use][]result.Site

// Of reports whether a finding counts, in a run that was asked for some operations. If the
// module's code is the reason, it returns the places that rely on what differs.
func (p Places) Of(op result.Op, c cause.Cause, ops []result.Op) (sites []result.Site, counts bool) {
	if use := callOf(op, c); use != "" {
		sites = p[use]
		isAskedFor := slices.Contains(ops, op) && c.Option == ""
		if len(sites) == 0 && !isAskedFor {
			return nil, false
		}
	}

	uses, isNeeded := checksOf(op, c)
	var checks []result.Site
	for _, use := range uses {
		checks = append(checks, p[use]...)
	}
	switch {
	case len(checks) > 0:
		return sorted(checks), true
	case isNeeded:
		return nil, false
	}
	return sorted(sites), true
}

// callOf returns the call that shows a cause. It is empty for Marshal and Unmarshal, which
// are probed only if the run asks for them.
func callOf(op result.Op, c cause.Cause) Use {
	switch {
	case c.Layout != "" && c.Layout != call.Spaces:
		return Indenting(c.Option, c.Layout)
	case c.Option != "":
		// What differs with spaces is not reported again for the other layouts.
		return Use(c.Option)
	case c.Method != "":
		return Use(c.Method)
	case op == wire.Valid:
		return "Valid"
	case op == wire.StreamDecode:
		return Use(call.Decode)
	case op == wire.StreamEncode:
		return Use(call.Encode)
	}
	return ""
}

// checksOf returns the ways in which code looks at an error that differs. isNeeded is set if
// the difference cannot matter to code that does none of them.
func checksOf(op result.Op, c cause.Cause) (uses []Use, isNeeded bool) {
	switch c.Code {
	case cause.StopsAtTypeError, cause.OtherValueAfterError:
		return []Use{"UnmarshalTypeError", IgnoredError}, true
	case cause.OtherErrorField:
		return []Use{ErrorField(c.WantType, c.Field)}, true
	case cause.ErrorNotPassedOn:
		return []Use{Use(c.WantType)}, true
	case cause.OtherError, cause.ErrorWrapped, cause.OwnErrorType:
		// A stream's own errors often go to callers in other modules, which compare them.
		isOfStream := op != wire.Decode && (c.WantType == wire.UnexpectedEOF || c.WantType == wire.StreamError)
		return []Use{Use(c.WantType), Use(c.GotType)}, !isOfStream && c.WantType != wire.EOF
	default:
		return nil, false
	}
}

// sorted returns the sites by file and line, with one for each line.
func sorted(sites []result.Site) []result.Site {
	compare := func(a, b result.Site) int { return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line)) }
	sites = slices.SortedStableFunc(slices.Values(sites), compare)
	return slices.CompactFunc(sites, func(a, b result.Site) bool { return compare(a, b) == 0 })
}
