// Package reliance decides whether a finding concerns a module: whether the module's code
// makes the call that shows it, and where.
//
// Every run probes all of encoding/json's API. But a library whose Valid is wrong breaks
// nothing in a program that never calls Valid. Package swap finds the [Places] in the code,
// and [Places.Of] matches a finding with them.
//
// The command try has no type to probe. It probes the [Specimens], and [Places.Risks] turns
// the findings into places to read before a switch.
package reliance

import (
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
	// IgnoredError is a call of Unmarshal or Decode after which the code goes on with the value, even if it has failed.
	IgnoredError Use = "ignored error"
	// OnlyCall is a call of Decode or Encode that is the only one on its stream.
	OnlyCall Use = "only call"
	// PublicError is a swapped call that decodes, and whose error an exported function returns.
	PublicError Use = "public error"
	// OmitZeroTag is the tag option omitzero.
	OmitZeroTag Use = "omitzero"
	// OmitEmptyScalarTag is the tag option omitempty on a bool or a number, and OmitEmptyPointerTag
	// is that option on a pointer to a string, a slice or a map.
	OmitEmptyScalarTag  Use = "omitempty on a scalar"
	OmitEmptyPointerTag Use = "omitempty on a pointer"
)

// MarshalerSentinel returns the use of an error in a variable that an unmarshaler may
// return, or else a marshaler.
func MarshalerSentinel(decodes bool) Use {
	if decodes {
		return "sentinel of an unmarshaler"
	}
	return "sentinel of a marshaler"
}

// MarshalerErrorType is like [MarshalerSentinel], for a type of error.
func MarshalerErrorType(decodes bool) Use {
	if decodes {
		return "error type of an unmarshaler"
	}
	return "error type of a marshaler"
}

// Indenting returns the use of a function that indents, with one kind of arguments.
func Indenting(option call.Option, layout call.Layout) Use {
	return Use(string(option) + " with " + string(layout))
}

// ErrorField returns the use of a field of one of encoding/json's errors.
func ErrorField(typeName, field string) Use { return Use(typeName + "." + field) }

// MixedCheck returns the use of a check for one of encoding/json's errors that, after a
// switch, may be given errors of a library whose type it does not name.
func MixedCheck(typeName string) Use { return Use("mixed check for " + typeName) }

// SwitchedCheck returns the use of a check for one of encoding/json's errors that is
// rewritten together with all the calls whose errors it gets.
func SwitchedCheck(typeName string) Use { return Use("switched check for " + typeName) }

// Places has the places in a module's code for each use. Nil is a module that uses nothing.
type Places map[Use][]result.Site

// Of reports whether a finding counts, in a run that was asked for some operations. If the
// module's code is the reason, it returns the places that rely on what differs.
func (p Places) Of(op result.Op, c cause.Cause, ops []result.Op) (sites []result.Site, counts bool) {
	p = p.thatCanMeet(c)
	uses, counts := p.usesFor(op, c, ops)
	for _, use := range uses {
		sites = append(sites, p[use]...)
	}
	return sorted(sites), counts
}

// usesFor is like [Places.Of], but returns the uses whose places those are.
func (p Places) usesFor(op result.Op, c cause.Cause, ops []result.Op) (uses []Use, counts bool) {
	called := callOf(op, c)
	isAskedFor := slices.Contains(ops, op) && c.Option == ""
	lacksMethod := c.Method != "" && !p.has(Use(c.Method))
	if called != "" && !p.has(called) && !isAskedFor || lacksMethod {
		return nil, false
	}
	checks, isNeeded := checksOf(op, c)
	if isNeeded {
		return checks, p.has(checks...)
	}
	return append(checks, called), true
}

// Calls reports whether the module makes a call other than Marshal and Unmarshal. Of the cause,
// only the option and the layout matter.
func (p Places) Calls(op result.Op, c cause.Cause) bool {
	if op == wire.Token {
		return p.has(Use(call.More), Use(call.Token), Use(call.InputOffset), Use(call.Buffered))
	}
	return p.has(callOf(op, c))
}

// has reports whether any of the uses has a place.
func (p Places) has(uses ...Use) bool {
	return slices.ContainsFunc(uses, func(use Use) bool { return len(p[use]) > 0 })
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
		if c.WantType == wire.Sentinel {
			return []Use{MarshalerSentinel(op.Decodes())}, true
		}
		return []Use{Use(c.WantType)}, true
	case cause.ErrorReadAsEnd:
		return []Use{wire.EOF, Use(c.WantType)}, false
	case cause.EndReadAsError, cause.EndsEarly:
		return []Use{wire.EOF}, false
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
	slices.SortStableFunc(sites, result.Site.Compare)
	return slices.CompactFunc(sites, func(a, b result.Site) bool { return a.Compare(b) == 0 })
}
