// Package probe defines probes, which are inputs made up to find differences between
// libraries, and generates the probes that are Go values. That needs the target's Go
// type, so it runs in the worker. The host generates the probes that are documents.
//
// A probe is a recipe for a value, not the value itself. That way every worker builds
// the same value, and the host can shrink the recipe and write it out as Go source.
// For the target
//
//	type Order struct{ Items []struct{ Name string } }
//
// one probe has the family html-characters, the path /Items/0/Name and a single edit.
// The edit's steps are the field Items, the first element and the field Name, and its
// literal is "&". [Probe.Build] turns that into
//
//	v.Items = make([]struct{ Name string }, 1)
//	v.Items[0].Name = "&"
//
// # Terms
//
// A place is a position in the target, such as /Items/0/Name. A class is a set of
// places for which a library probably runs the same code, such as all string fields
// with the option omitempty. Every place gets a few probes, but only the first places
// of each class get the full set (see [Quota]).
package probe

import (
	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
)

// A Probe is one made-up input, with a description of what it tests.
//
// Its value starts as Base decoded by encoding/json, or as the zero value if there is
// no Base. Then the Edits are applied. A value probe encodes the result, and a document
// probe decodes Input into it.
type Probe struct {
	// Family is the kind of input, such as an integer beyond its type's range.
	Family family.Family `json:"family"`
	// Path is the JSON Pointer of the place that the probe tests.
	Path string `json:"path"`
	// Class is equal for probes of one family that may be packed into a single probe.
	// It is empty if the probe must stay on its own.
	Class string `json:"class,omitempty"`
	// Shared is set if alike places in other types have the same probe, so that an audit
	// need not run it on all of them.
	Shared Shared `json:"shared,omitzero"`
	// Abridged is set if the shared probes that follow this one are left out. It is their class.
	Abridged string `json:"abridged,omitempty"`
	// Packed has the paths of all places that a packed probe tests. Its Path is empty.
	Packed []string `json:"-"`

	Base  []byte `json:"-"`
	Edits []Edit `json:"edits,omitempty"`
	Input []byte `json:"-"`
	// Call says how the library is called, if not in the plain way of the operation.
	Call call.Call `json:"call,omitzero"`
	// Growth is set if the probe is about time. It then has no value and no Input of its own.
	Growth Growth `json:"growth,omitzero"`

	// Filled asks the host to set Base to a document in which every field has a value.
	Filled bool `json:"filled,omitempty"`
	// Ordered asks the worker to encode the value often enough to tell whether the
	// keys of a map always come in the same order.
	Ordered bool `json:"ordered,omitempty"`
	// Fills is set if the probe gives its place a value, so that the place counts as tested.
	Fills bool `json:"fills,omitempty"`
	// Random is set if the input is random, so that its family does not explain a difference.
	Random bool `json:"random,omitempty"`
	// Rare is set if programs hardly meet the input, although its family is an ordinary one.
	Rare bool `json:"rare,omitempty"`
	// Compound is set if the probe repeats an earlier one under harder conditions. If
	// both show exactly the same difference, it is reported only once.
	Compound bool `json:"compound,omitempty"`
	// Repeated is set if an earlier place that is alike gets this unusual input too.
	// Such a probe is given only to the operations of the run, and not to the other calls.
	Repeated bool `json:"repeated,omitempty"`
	// CallClass is equal for places that are alike in those calls. It is wider than the class in Shared, whose place it takes there.
	CallClass string `json:"-"`
	// Background is the number of an earlier probe that is like this one, but without
	// the unusual input. A difference that shows there too is not blamed on this probe.
	// Probes are numbered from 1, and 0 means that there is no background.
	Background int `json:"background,omitempty"`
	// Origin is set if the probe repeats one of a plain operation in another call. It is that one's number.
	Origin int `json:"-"`
	// InAny is set if the place is an empty interface, or a json.Number.
	InAny bool `json:"-"`
	// Documents are set for a finding that takes many calls on several documents to show.
	Documents [][]byte `json:"-"`
}

// ReadsInput reports whether the library is given the probe's Input, and not only its value.
// decodes is as the probe's operation says.
func (p Probe) ReadsInput(decodes bool) bool { return decodes || p.Call.Option.Reformats() }

// IsOrdinary reports whether ordinary programs meet input like the probe's.
func (p Probe) IsOrdinary() bool { return p.Family.IsOrdinary() && !p.Random && !p.Rare }

// Shared is equal for probes of one family that give the same input to alike places.
// Its zero value is for a probe that has to run in any case.
type Shared struct {
	// Class is equal for places with the same type, tag options and position.
	Class string `json:"class"`
	// Index tells apart the probes of one family at one place.
	Index int `json:"index,omitempty"`
}

// An Edit assigns a literal to the place that its steps lead to. Nil pointers, slices
// and maps on the way there are allocated.
type Edit struct {
	Steps []Step  `json:"steps,omitempty"`
	Value Literal `json:"value"`
}

// A Step leads from a value to a part of it.
type Step struct {
	Kind StepKind `json:"kind"`
	// Text is a field's name, a map's key as a Go constant, or for Held a name in
	// [Implementations]. For a map, an empty Text means the key type's zero value.
	Text string `json:"text,omitempty"`
}

// A StepKind says how a step gets from a value to its part.
type StepKind string

// The kinds of step. SliceFirst and ArrayFirst lead to the first element, Entry to the
// value under a map's key, and Held to a value of one type in an interface.
const (
	Field      StepKind = "field"
	Deref      StepKind = "deref"
	SliceFirst StepKind = "slice"
	ArrayFirst StepKind = "array"
	Entry      StepKind = "entry"
	Held       StepKind = "held"
)

// A Literal is the value that an edit assigns.
type Literal struct {
	Kind LiteralKind `json:"kind"`
	// Text is Go source.
	Text string `json:"text,omitempty"`
}

// A LiteralKind says how a literal's text is read.
type LiteralKind string

// The kinds of literal.
const (
	Zero     LiteralKind = "zero"
	EmptyMap LiteralKind = "map"
	// Slice is a slice of zero values. The text is its length.
	Slice LiteralKind = "slice"
	// Constant is an untyped Go constant.
	Constant LiteralKind = "constant"
	// Bytes is a byte slice. The text is a quoted Go string.
	Bytes LiteralKind = "bytes"
	// Expression is one of the Go expressions listed in expressions.go.
	Expression LiteralKind = "expression"
	// Cycle is a pointer to a value that the place is inside of, or that value itself if it is
	// a map or a slice. The text is the number of steps that lead to that value.
	Cycle LiteralKind = "cycle"
)
