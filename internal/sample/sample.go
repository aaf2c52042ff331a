// Package sample reads the JSON files that a user gives, and splits them into documents.
//
// A sample is one file, or standard input. A document is one JSON value in it. A
// sample may hold any number of them, so JSON Lines and a single indented value are
// read the same way. The file orders.jsonl with the lines
//
//	{"id": 1}
//	{"id": 2}
//
// gives two documents, at orders.jsonl:1 and orders.jsonl:2.
//
// [Read] works in three steps. It finds the samples and measures their size, so
// that too much input is refused before it takes up memory. It then loads each one,
// unpacking gzip and converting UTF-16. Last, it splits the text into values. The
// bytes of a document stay as they were saved, white space included, unless
// [Options.Compact] is set.
package sample

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// A Document is one JSON value.
type Document struct {
	Data []byte
	// Sample is the file's name as the user gave it.
	Sample string
	// Line is the line of that file on which Data starts.
	Line int
}

// Value returns the document as a value whose parts can be read.
func (d Document) Value() rawjson.Value { return rawjson.Value{Raw: d.Data} }

// Position returns "file:line" for an offset in the document.
func (d Document) Position(offset int) string {
	return fmt.Sprintf("%s:%d", d.Sample, d.Line+countLines(d.Data[:offset]))
}

func countLines(text []byte) int { return bytes.Count(text, []byte("\n")) }

// A Set is all the documents of a workload.
type Set struct {
	Documents []Document
	// Files are the paths that were read.
	Files []string
	// Skipped names the files in directories that were left out because they are not JSON.
	Skipped []string
	Invalid Invalid
}

// Invalid counts what [Options.SkipInvalid] left out.
type Invalid struct {
	// Places is the number of values, lines and files that were left out, and Bytes their size.
	Places int
	Bytes  int64
	// First has the positions of the first few places.
	First []string
}

// add counts a place of the given size. position is called only for the first few,
// because finding a line number means reading the text before it.
func (v *Invalid) add(size int, position func() string) {
	const maxPositions = 3
	v.Places++
	v.Bytes += int64(size)
	if len(v.First) < maxPositions {
		v.First = append(v.First, position())
	}
}

// Bytes returns the size of all documents.
func (s Set) Bytes() int64 {
	var total int64
	for _, d := range s.Documents {
		total += int64(len(d.Data))
	}
	return total
}

// Digest returns a short hash of the documents, in their order.
func (s Set) Digest() string {
	h := sha256.New()
	for _, d := range s.Documents {
		h.Write(d.Data)
		h.Write([]byte{0}) // a separator that no JSON contains
	}
	return hex.EncodeToString(h.Sum(nil)[:8])
}

// Contents returns the bytes of each document.
func Contents(documents []Document) [][]byte {
	contents := make([][]byte, len(documents))
	for i, d := range documents {
		contents[i] = d.Data
	}
	return contents
}

// First returns the first documents, until there are count of them or they have reached a size in bytes.
func First(documents []Document, count, bytes int) []Document {
	n := 0
	for size := 0; n < min(len(documents), count) && size < bytes; n++ {
		size += len(documents[n].Data)
	}
	return documents[:n]
}
