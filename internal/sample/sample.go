// Package sample reads the files that a user gives, and splits them into
// documents. A document's bytes are kept exactly as they were saved.
package sample

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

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
	return fmt.Sprintf("%s:%d", d.Sample, d.Line+bytes.Count(d.Data[:offset], []byte("\n")))
}

// A Set is all the documents of a workload.
type Set struct {
	Documents []Document
	// Files are the paths that were read.
	Files []string
	// Skipped names the files in directories that were not taken for samples.
	Skipped []string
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

// Read reads files, directories and, for "-", stdin. Relative paths start at dir.
func Read(dir string, paths []string, stdin io.Reader) (Set, error) {
	var set Set
	for _, path := range paths {
		if path == "-" {
			if err := set.add("stdin", func() ([]byte, error) { return io.ReadAll(stdin) }); err != nil {
				return Set{}, err
			}
			continue
		}
		found, err := find(dir, path)
		if err != nil {
			return Set{}, err
		}
		set.Skipped = append(set.Skipped, found.skipped...)
		for _, name := range found.samples {
			file := Resolve(dir, name)
			set.Files = append(set.Files, file)
			if err := set.add(name, func() ([]byte, error) { return os.ReadFile(file) }); err != nil {
				return Set{}, err
			}
		}
	}
	return set, nil
}

func (s *Set) add(name string, read func() ([]byte, error)) error {
	data, err := read()
	if err == nil {
		data, err = toUTF8(data)
	}
	if err != nil {
		return fmt.Errorf("reading the sample %s: %w", name, err)
	}
	documents, err := Split(name, data)
	s.Documents = append(s.Documents, documents...)
	return err
}

// Split returns the JSON values that follow each other in data.
func Split(name string, data []byte) ([]Document, error) {
	var documents []Document
	line, counted, end := 1, 0, 0
	for rawjson.SkipSpace(data, end) < len(data) {
		value, err := rawjson.Next(data, end)
		if err == nil {
			err = standsAlone(data, value)
		}
		if syntax, ok := errors.AsType[*rawjson.SyntaxError](err); ok {
			return nil, fmt.Errorf("%s: not JSON: %w", position(name, data, syntax.Offset), err)
		}
		line += bytes.Count(data[counted:value.Offset], []byte("\n"))
		documents = append(documents, Document{Data: value.Raw, Sample: name, Line: line})
		counted, end = value.Offset, value.End()
	}
	if len(documents) == 0 {
		return nil, fmt.Errorf("%s is empty: a sample holds one or more JSON values", name)
	}
	return documents, nil
}

// standsAlone refuses a scalar that runs into more text. Without that, a log
// line that starts with 2024-03-05 would be read as several numbers.
func standsAlone(data []byte, value rawjson.Value) error {
	end := value.End()
	if kind := value.Kind(); kind == rawjson.Object || kind == rawjson.Array || end == len(data) || rawjson.SkipSpace(data, end) > end {
		return nil
	}
	return &rawjson.SyntaxError{Offset: value.Offset, Cause: "this text is not a JSON value; remove what is not JSON, such as a log prefix"}
}

func position(name string, data []byte, offset int) string {
	before := data[:offset]
	column := 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
	return fmt.Sprintf("%s:%d:%d", name, 1+bytes.Count(before, []byte("\n")), column)
}
