package reliance

import (
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A Specimen is a type in package kit/specimen, which answers one question about a library.
type Specimen struct {
	Type string
	Ops  []result.Op

	// The other fields are zero for the specimen that is about calls and their errors. For
	// the others, the findings that answers is true of are risks of one kind at the uses.
	uses    []Use
	kind    result.RiskKind
	answers func(result.Finding) bool
}

// IsAboutCalls reports whether the specimen is the one on which streams, options and indenting are probed.
func (s Specimen) IsAboutCalls() bool { return s.uses == nil }

// Specimens returns all specimens.
func Specimens() []Specimen {
	both := []result.Op{wire.Decode, wire.Encode}
	return []Specimen{
		{Type: "Record", Ops: both},
		{Type: "Number", Ops: both, uses: []Use{"Number"}, kind: result.OtherBehavior, answers: changesOrdinaryData},
		tagSpecimen("OmitZero", OmitZeroTag),
		tagSpecimen("OmitEmptyScalars", OmitEmptyScalarTag),
		tagSpecimen("OmitEmptyPointer", OmitEmptyPointerTag),
		marshalerSpecimen(wire.Decode),
		marshalerSpecimen(wire.Encode),
	}
}

func changesOrdinaryData(f result.Finding) bool { return !f.Exotic && f.Kind != result.Error }

func tagSpecimen(name string, tag Use) Specimen {
	return Specimen{
		Type: name, Ops: []result.Op{wire.Encode}, uses: []Use{tag}, kind: result.IgnoredTag,
		answers: func(f result.Finding) bool { return f.Details.Tag != "" },
	}
}

// marshalerSpecimen has only a sentinel. A library that loses it keeps no type of error either.
func marshalerSpecimen(op result.Op) Specimen {
	return Specimen{
		Type: "Marshalers", Ops: []result.Op{op}, kind: result.ErrorCheck,
		uses:    []Use{MarshalerSentinel(op.Decodes()), MarshalerErrorType(op.Decodes())},
		answers: func(f result.Finding) bool { return f.Cause == cause.ErrorNotPassedOn },
	}
}

// NeededSpecimens returns the specimens that may show a risk at one of the places,
// each with only the operations that the module has a call for.
func (p Places) NeededSpecimens() []Specimen {
	var needed []Specimen
	for _, s := range Specimens() {
		s.Ops = lists.Filter(s.Ops, p.callsInDirectionOf)
		if len(s.Ops) > 0 && (s.IsAboutCalls() || p.has(s.uses...)) {
			needed = append(needed, s)
		}
	}
	return needed
}

// callsInDirectionOf reports whether the module makes any call that is probed along with Unmarshal, or else Marshal.
func (p Places) callsInDirectionOf(op result.Op) bool {
	if op.Decodes() {
		return p.has("Unmarshal", "NewDecoder", Use(call.Decode), "Valid")
	}
	return p.has("Marshal", "NewEncoder", Use(call.Encode),
		Use(call.MarshalIndent), Use(call.Indent), Use(call.Compact), Use(call.HTMLEscape))
}
