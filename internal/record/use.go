// Package record learns which types and documents reach a JSON library while a
// module's tests run.
//
// [Overlay] changes encoding/json itself, and [PatchLibrary] the other libraries, so that calls
// through wrappers, generics and dependencies are seen like any other. Each process of the tests
// then writes a log, as package recorder describes. [Run] runs the tests, merges the logs into a
// [Report], chooses a varied set of documents for each type, and deletes the logs.
package record

import (
	"github.com/marshalbench/marshalbench/internal/record/recorder"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A Use is all that was recorded of one type in one operation, from one kind of caller.
type Use struct {
	Type Type
	// Op is decode or encode, also for a Decoder or an Encoder.
	Op result.Op
	// Caller is the nearest code of the user's that made such a call, directly or through a dependency.
	Caller Caller
	// Work counts the outermost calls, by the size of their documents. A call from
	// inside a marshaler is part of another's work.
	Work map[recorder.SizeClass]result.Work
	// TooLarge counts those of the calls whose documents were too large to keep.
	TooLarge int64
	// IntoFilled is set if any of them decoded into a struct that already had data.
	IntoFilled bool
	// Documents is a bounded, varied choice.
	Documents []Document
}

// A Caller is a place in the user's code. It is zero if no such code was on the stack.
type Caller struct {
	// Package is an import path, and File an absolute path.
	Package, File string
	Line          int
	// InTest is set if the file is a test file.
	InTest bool
}

// A Type is a Go type as reflection sees it, without the pointers that lead to it.
type Type struct {
	// Name is the type in Go's syntax, with an import path for each package name:
	//
	//	map[string][]*example.com/shop.Order
	//	example.com/shop.Page[example.com/shop.Order]
	//	struct { ID int "json:\"id\"" }
	//
	// Type arguments are spelt as [reflect.Type.Name] has them.
	Name string
	// Fields tells apart the types of one name that several functions declare. For each named
	// struct type that Name mentions outside type arguments, it has the fields, each as its
	// name, a space and its tag.
	Fields map[string][]string
}

// A Document is the JSON that one call read or wrote.
type Document struct {
	Data []byte
	// Failed is set if decoding returned an error. Data need not be JSON then.
	Failed bool
	// Held has the values in an encoded value's interfaces that would come back as
	// another type if Data were decoded. It is bounded. If that hides a value within a
	// listed one, the last entry is zero.
	Held []Held
}

// A Held is a value that an interface held when it was encoded.
type Held struct {
	// Pointer is the JSON Pointer of its JSON in the document. It is empty if that is not known.
	Pointer string
	// Type is zero for a value that is of no interest by itself, such as a number.
	Type Type
}
