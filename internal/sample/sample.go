// Package sample reads the files that a user gives, and splits them into
// documents. A document's bytes are kept as they were saved, unless asked otherwise.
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
	// Sample names the file as the user did, and Line is where Data starts in it.
	Sample string
	Line   int
}

// Value returns the document for reading.
func (d Document) Value() rawjson.Value { return rawjson.Value{Raw: d.Data} }

// Position returns the file and line of an offset in the document.
func (d Document) Position(offset int) string {
	return fmt.Sprintf("%s:%d", d.Sample, d.Line+countLines(d.Data[:offset]))
}

func countLines(text []byte) int { return bytes.Count(text, []byte("\n")) }

// A Set is all the documents of a workload.
type Set struct {
	Documents []Document
	// Files are the paths that were read.
	Files []string
	// Skipped names the files in directories that were not taken for samples.
	Skipped []string
	Invalid Invalid
}

// Invalid counts what [Options.SkipInvalid] left out.
type Invalid struct {
	Places int
	Bytes  int64
	// First has the positions of the first few places.
	First []string
}

func (v *Invalid) add(size int, position func() string) {
	if v.Places, v.Bytes = v.Places+1, v.Bytes+int64(size); len(v.First) < 3 {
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
		h.Write([]byte{0})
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
