// Package cpp holds the source of the workers for C++ libraries. They speak the
// protocol of package wire, and dump values as package dump does.
//
// A worker is main.cpp compiled after one adapter, which is a header named
// LIBRARY_TARGET.h. worker.h says what an adapter provides.
package cpp

import (
	"embed"
	"io/fs"
)

// The files have a folder of their own, or the go command would take them for cgo.
//
//go:embed src
var source embed.FS

// Dir is the folder of [Source] that holds the files.
const Dir = "src"

// Source returns the workers' source.
func Source() fs.FS { return source }
