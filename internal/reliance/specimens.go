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

	// answers is true of the findings that answer its question.
	answers func(result.Finding) bool
	// uses are those that the question is about. They are nil if it is about all.
	uses []Use
	// kind is set if each answer is a risk of that kind, at all the uses. Otherwise the
	// question is about calls, and each answer has its own places: see [Places.Of].
	kind result.RiskKind
}

// Specimens returns all specimens.
func Specimens() []Specimen {
	both := []result.Op{wire.Decode, wire.Encode}
	return []Specimen{
		{Type: "Record", Ops: both, answers: func(result.Finding) bool { return true }},
		{Type: "Number", Ops: both, answers: changesOrdinaryData, uses: []Use{"Number", "UseNumber"}, kind: result.OtherBehavior},
		layoutSpecimen(),
		tagSpecimen("OmitZero", OmitZeroTag),
		tagSpecimen("OmitEmptyScalars", OmitEmptyScalarTag),
		tagSpecimen("OmitEmptyPointer", OmitEmptyPointerTag),
		marshalerSpecimen(wire.Decode),
		marshalerSpecimen(wire.Encode),
	}
}

func changesOrdinaryData(f result.Finding) bool { return !f.Exotic && f.Kind != result.Error }

// layoutSpecimen is so simple that a library indents it well with spaces. So a
// finding on it is about the tabs or the prefix alone.
func layoutSpecimen() Specimen {
	s := Specimen{
		Type: "Part", Ops: []result.Op{wire.Encode},
		answers: func(f result.Finding) bool { return f.Details.Layout != "" },
	}
	for _, layout := range call.Layouts() {
		s.uses = append(s.uses, Indenting(call.MarshalIndent, layout), Indenting(call.SetIndent, layout))
	}
	return s
}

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
		if len(s.Ops) > 0 && (s.uses == nil || p.has(s.uses...)) {
			needed = append(needed, s)
		}
	}
	return needed
}

// For returns the places that a specimen is about, so that no other calls are probed on it.
func (p Places) For(s Specimen) Places {
	if s.uses == nil {
		return p
	}
	concerned := Places{}
	for _, use := range s.uses {
		concerned[use] = p[use]
	}
	return concerned
}

// callsInDirectionOf reports whether the module makes any call that is probed along with Unmarshal, or else Marshal.
func (p Places) callsInDirectionOf(op result.Op) bool {
	if op.Decodes() {
		return p.has("Unmarshal", "NewDecoder", Use(call.Decode), "Valid")
	}
	return p.has("Marshal", "NewEncoder", Use(call.Encode),
		Use(call.MarshalIndent), Use(call.Indent), Use(call.Compact), Use(call.HTMLEscape))
}
