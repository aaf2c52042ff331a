// Package probe describes inputs that are made to find differences between
// libraries, and makes those that are values. It is the part that needs the
// target's Go type; documents are made by the host.
//
// A probe is a recipe and not a value, so that every worker builds the same
// one, and the host can shrink it and write it out as Go.
package probe

import (
	"encoding/json"

	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
)

// A Probe is one input, with what it is an example of.
type Probe struct {
	// Family is what it is an example of, such as an integer beyond its type's range.
	Family family.Family `json:"family"`
	// Path is the JSON Pointer of the place that it is about.
	Path string `json:"path"`
	// Sort is the same for places that may share one probe of a family. That
	// probe then has their paths in Packed, and no Path.
	Sort   string   `json:"sort,omitempty"`
	Packed []string `json:"-"`

	// The value starts as Base, decoded by encoding/json, or as zero, and gets
	// the edits. It is then encoded, or Input is decoded into it.
	Base  []byte `json:"-"`
	Edits []Edit `json:"edits,omitempty"`
	Input []byte `json:"-"`

	// Filled asks the host for a Base in which every field has a value.
	Filled bool `json:"filled,omitempty"`
	// Ordered is set if it is encoded often enough to judge the order of a map's keys.
	Ordered bool `json:"ordered,omitempty"`
	// Fills is set if it gives its place a value.
	Fills bool `json:"fills,omitempty"`
	// Random is set if it has no one cause to be named after.
	Random bool `json:"random,omitempty"`
	// Compound is set if it repeats an earlier probe in more trying conditions,
	// so that the very same difference in both has one cause.
	Compound bool `json:"compound,omitempty"`
	// Background is the number of an earlier probe that lacks only what this one
	// is about, or 0. What shows there too is not this probe's doing. The first has 1.
	Background int `json:"background,omitempty"`
}

// An Edit assigns to a place in a value, and makes what is nil on the way there.
type Edit struct {
	Steps []Step  `json:"steps,omitempty"`
	Value Literal `json:"value"`
}

// A Step leads from a value to a part of it.
type Step struct {
	Kind StepKind `json:"kind"`
	// Text is a field's name, or a map's key as a Go constant. Without one, the key is zero.
	Text string `json:"text,omitempty"`
}

// A StepKind is a way into a value.
type StepKind string

// The kinds of step. Of a slice or an array, it is the first element.
const (
	Field      StepKind = "field"
	Deref      StepKind = "deref"
	SliceFirst StepKind = "slice"
	ArrayFirst StepKind = "array"
	Entry      StepKind = "entry"
)

// A Literal is a value that fits a place.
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
	// Slice is as many zero elements as its text says.
	Slice LiteralKind = "slice"
	// Constant is an untyped constant, and Bytes a string for a byte slice.
	Constant LiteralKind = "constant"
	Bytes    LiteralKind = "bytes"
	// Expression is one of a fixed list of expressions.
	Expression LiteralKind = "expression"
)

// BlobsEach is the number of blobs that a probe takes in a message.
const BlobsEach = 3

// Blobs returns what a worker needs to know of the probe.
func (p Probe) Blobs() [][]byte {
	var recipe []byte
	if len(p.Edits) > 0 || p.Ordered {
		recipe, _ = json.Marshal(Probe{Edits: p.Edits, Ordered: p.Ordered}) // it holds only strings and bools
	}
	return [][]byte{recipe, p.Base, p.Input}
}

// FromBlobs is the reverse of [Probe.Blobs].
func FromBlobs(blobs [][]byte) (p Probe, err error) {
	if len(blobs[0]) > 0 {
		err = json.Unmarshal(blobs[0], &p)
	}
	p.Base, p.Input = blobs[1], blobs[2]
	return p, err
}
