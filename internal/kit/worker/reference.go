package worker

import (
	"encoding/json"
	"reflect"

	"github.com/marshalbench/marshalbench/internal/kit/dump"
	"github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
)

// A Reference is how a worker handles a target's values without the library
// under test. All workers of a run must have the same one for a target: it is
// what gives them equal values to encode, and makes their results comparable.
//
// To replace only some of the methods, embed [Standard].
type Reference interface {
	// Build fills the zero value that ptr points at from a document.
	Build(document []byte, ptr any) error
	// Write returns the document for the value that ptr points at.
	Write(ptr any) ([]byte, error)
	// Canonical returns a library's output without what varies on purpose in the documents' format.
	// It does not change the output.
	Canonical(output []byte) []byte
	// NewDumper returns a dumper for one goroutine. During a long dump, it calls
	// heartbeat now and then, unless that is nil.
	NewDumper(heartbeat func()) Dumper
	// Describe returns the structure of the documents that a type reads.
	Describe(t reflect.Type, separate shape.Separate) shape.Shape
	// Probes returns the value probes of a type.
	Probes(t reflect.Type, known probe.Implementations, audit *probe.Audit, seed uint64) []probe.Probe
}

// A Dumper records values in a form that the host can compare. The methods are
// those of [dump.Dumper], which explains them.
type Dumper interface {
	Reserve(size int)
	Dump(ptr any) dump.Node
	DumpLike(ptr any, known dump.Node) dump.Node
	DumpBeside(ptr any, known dump.Node) dump.Node
	Overlapping() dump.Node
	Maps() map[reflect.Type]int
	Opaque() bool
}

// Standard is the reference for ordinary Go types. It reads and writes
// documents with encoding/json, and looks at types and values by reflection.
type Standard struct{}

// Build calls [json.Unmarshal].
func (Standard) Build(document []byte, ptr any) error { return json.Unmarshal(document, ptr) }

// Write calls [json.Marshal].
func (Standard) Write(ptr any) ([]byte, error) { return json.Marshal(ptr) }

// Canonical returns the output as it is.
func (Standard) Canonical(output []byte) []byte { return output }

// NewDumper returns a [dump.Dumper].
func (Standard) NewDumper(heartbeat func()) Dumper { return &dump.Dumper{Heartbeat: heartbeat} }

// Describe calls [shape.Separate.Of].
func (Standard) Describe(t reflect.Type, separate shape.Separate) shape.Shape { return separate.Of(t) }

// Probes calls [probe.Values].
func (Standard) Probes(t reflect.Type, known probe.Implementations, audit *probe.Audit, seed uint64) []probe.Probe {
	return probe.Values(t, known, audit, seed)
}

// referenceFor returns the reference of a target that brings none of its own.
func referenceFor(t reflect.Type) Reference {
	if shape.HoldsJsoniterTypes(t) {
		return withJsoniterTypes{}
	}
	return Standard{}
}

// withJsoniterTypes is the reference for a type with jsoniter's RawMessage or Number, which encoding/json does not know.
type withJsoniterTypes struct{ Standard }

func (withJsoniterTypes) Build(document []byte, ptr any) error {
	return json.Unmarshal(shape.ToStandard(document, reflect.TypeOf(ptr).Elem()), ptr)
}

func (withJsoniterTypes) Write(ptr any) ([]byte, error) {
	document, err := json.Marshal(ptr)
	if err != nil {
		return nil, err
	}
	return shape.FromStandard(document, reflect.TypeOf(ptr).Elem()), nil
}
