// Package workload describes the built-in workloads, which the suite command runs.
//
// A workload is a target type with generated documents. Related workloads form a
// family, and each family is one package beneath this one. For example, the package
// jaeger declares the type Span, and its function Specs returns the workloads
// jaeger/default, jaeger/unicode and jaeger/tagmap. The types are built and measured
// just as a user's would be.
//
// A family may have code for one particular library, such as a hand-written codec.
// That code is in files behind the library's build [Tag]. So no other candidate can
// run it, and the host, which imports the families to generate their documents,
// does not link the library.
package workload

import (
	"iter"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// Tag returns the build tag that enables a workload's code for one library.
func Tag(library string) string { return "marshalbench_" + library }

// A Spec describes one workload.
type Spec struct {
	// Name is "family/variant", where family is the name of the package.
	Name string
	// Summary describes the workload in one line.
	Summary string
	// Type is the name of the target type in the family's package.
	Type string

	// Documents yields the documents as compact JSON. The same seed and parameters
	// must give the same bytes on every machine.
	Documents func(seed uint64, p Params) iter.Seq[[]byte]
	// Indented is set if the documents are indented before they are timed, and by
	// default when they are written to files.
	Indented bool
	// Params are the parameters that the user can set.
	Params []Param
	// Bytes estimates the total size of the documents without generating them. It
	// is nil if no parameter affects the size.
	Bytes func(p Params) float64

	// Tailored names the libraries that the workload has code of its own for: a
	// hand-written codec, or hooks. They are built with their [Tag].
	Tailored []string
	// Libs are the candidates that run in addition to the default ones.
	Libs []string
	// EveryConfig is set if all configurations of the JSON libraries run, and not
	// only the default ones.
	EveryConfig bool
	// Ops are the operations to time. If it is empty, they are decode and encode.
	Ops []wire.Op
	// Trees adds a second workload, Name/any, which decodes the same documents into
	// untyped trees: its target is any.
	Trees bool
}

// A Param is a number that affects a workload's documents, such as how many there are.
type Param struct {
	Name    string
	Default int
	// Least is the lowest value that the user may set.
	Least int
}

// Params has a value for each of a workload's parameters, by name.
type Params map[string]int

// Defaults returns the default value of each parameter.
func (s Spec) Defaults() Params {
	p := Params{}
	for _, param := range s.Params {
		p[param.Name] = param.Default
	}
	return p
}

// Indent is one level of indentation in a document.
const Indent = "  "
