// Package workload describes the built-in workloads.
//
// Each package beneath it is one family. It holds the types, which are measured
// like any user's, and exports a function Specs. Code for one library sits in
// files behind that library's [Tag], so that no other candidate can run it and
// the host, which imports the families for their generators, links none of it.
package workload

import (
	"iter"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// Tag returns the build tag that is set for a library that a workload has code for.
func Tag(library string) string { return "marshalbench_" + library }

// A Spec is one workload.
type Spec struct {
	// Name is family/variant, and the family is the name of its package.
	Name    string
	Summary string
	// Type is the name of the target in the family's package.
	Type string

	// Documents yields compact JSON, the same for the same seed and parameters.
	Documents func(seed uint64, p Params) iter.Seq[[]byte]
	// Indented is set if the documents are timed, and by default written, indented.
	Indented bool
	Params   []Param
	// Bytes estimates the size of the documents, if parameters can change it.
	Bytes func(p Params) float64

	// Tailored names the libraries that there is code for: a hand-written
	// codec, a schema, or hooks.
	Tailored []string
	// Libs are the candidates that run beside the defaults.
	Libs []string
	// EveryConfig makes all configurations of the JSON libraries run.
	EveryConfig bool
	// Ops are the operations, if not just decode and encode.
	Ops []wire.Op
	// Trees adds the workload Name/any: the same documents with the target any.
	Trees bool
}

// A Param is a number that shapes a workload's documents.
type Param struct {
	Name           string
	Default, Least int
}

// Params has a value for each of a workload's parameters.
type Params map[string]int

// Defaults returns the parameters as they are unless the user sets them.
func (s Spec) Defaults() Params {
	p := Params{}
	for _, param := range s.Params {
		p[param.Name] = param.Default
	}
	return p
}

// Indent is one level of indentation in a document.
const Indent = "  "
