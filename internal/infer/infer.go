// Package infer makes a Go type for documents that have none.
//
// It first summarizes all the documents in one tree, with a [node] for each place in
// them, and then writes the tree as Go source. For the documents
//
//	{"id": 1, "tags": ["a"]}
//	{"id": 2, "note": null}
//
// it writes
//
//	type Document struct {
//		ID   int64    `json:"id"`
//		Tags []string `json:"tags,omitempty"`
//		Note any      `json:"note"`
//	}
//
// The type must keep all the data. Skipping a key is far quicker than decoding it,
// so a type that dropped some would make the libraries look too fast. Within that
// rule, the type is the one that a person would write.
package infer

import (
	"github.com/marshalbench/marshalbench/internal/rawjson"
	"github.com/marshalbench/marshalbench/internal/sample"
)

const (
	// Package is the name of the package in [Type.Source].
	Package = "inferred"
	// Root is the name of the type that a whole document has.
	Root = "Document"
)

// A Type is the result of inference.
type Type struct {
	// Source is a Go file that declares the type [Root].
	Source string
	// Untyped is set if the documents have so little in common that the type is just any.
	Untyped bool
}

// Of returns a type that fits all the documents.
//
// If the documents are a mix of objects and arrays of objects, the arrays are taken
// for batches, and the type is that of one object.
func Of(documents []sample.Document) Type {
	var builder treeBuilder
	root := new(node)
	arraysAreBatches := areObjectsAndBatches(documents)
	for _, d := range documents {
		value := d.Value()
		if arraysAreBatches && value.Kind() == rawjson.Array {
			for element := range value.Items() {
				builder.add(root, element, 0)
			}
		} else {
			builder.add(root, value, 0)
		}
	}
	return writeType(root)
}

// areObjectsAndBatches reports whether at least one document is an object, and all
// the others are objects or arrays of objects.
func areObjectsAndBatches(documents []sample.Document) bool {
	hasObject := false
	for _, d := range documents {
		switch d.Value().Kind() {
		case rawjson.Object:
			hasObject = true
		case rawjson.Array:
			for element := range d.Value().Items() {
				if element.Kind() != rawjson.Object {
					return false
				}
			}
		default:
			return false
		}
	}
	return hasObject
}
