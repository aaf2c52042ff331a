package discover

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/record"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A ConfiguredCall is a call of a library, with the configuration that the code gives it.
type ConfiguredCall struct {
	// ID is only the nearest preset if Custom is set.
	ID     candidate.ID
	Custom bool
	// Op is decode or encode, and empty for a call of a framework.
	Op result.Op
	// given has the types that the code shows it to be given, without the pointers and containers around them.
	given      []types.Type
	start, end token.Position
}

// CallsInOtherConfigurations returns the calls of a candidate's library whose settings are not that
// candidate's. It leaves out tests, and marshalers, which bring their settings along into a worker.
func (m *Module) CallsInOtherConfigurations(id candidate.ID) []ConfiguredCall {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	s := m.newLibrarySearch()
	var calls []ConfiguredCall
	for _, argument := range m.flow.arguments {
		use := s.useAt(argument)
		if use.ID.Name != id.Name || use.ID.HasConfigOf(id) && !use.Custom {
			continue
		}
		values := slices.DeleteFunc(m.flow.throughHelpers(argument.expression, map[token.Pos]bool{}), isInMarshaler)
		if len(values) == 0 {
			continue
		}
		call := ConfiguredCall{
			ID: use.ID, Custom: use.Custom,
			start: m.scope.Program.Position(argument.call.Pos()),
			end:   m.scope.Program.Position(argument.call.End()),
		}
		switch {
		case use.Framework != "":
		case argument.decodes():
			call.Op = wire.Decode
		default:
			call.Op = wire.Encode
		}
		for _, value := range values {
			call.given = append(call.given, lists.Map(m.generics.instances(value.typ()), elementOf)...)
		}
		calls = append(calls, call)
	}
	return calls
}

// Handles reports whether the call is given t, by the code or by the places from which tests were seen to pass t.
func (c ConfiguredCall) Handles(t *Type, callers []record.Caller) bool {
	element := elementOf(t.typ)
	isElement := func(given types.Type) bool { return !types.IsInterface(given) && types.Identical(given, element) }
	isHere := func(caller record.Caller) bool {
		return caller.File == c.start.Filename && c.start.Line <= caller.Line && caller.Line <= c.end.Line
	}
	return slices.ContainsFunc(c.given, isElement) || slices.ContainsFunc(callers, isHere)
}
