package recorder

import (
	"encoding/binary"
	"maps"
	"os"
	"slices"
)

// A log is a sequence of entries. Each is its length in four bytes, its kind, and
// its fields. A number is a varint, and a text is its length followed by its bytes.
// encoding/gob would be shorter, but its use changes what the user's own code writes with it.
const lengthSize = 4

// The kinds of entry. The uses are numbered from 0, and the other entries start with such a number.
const (
	useEntry = iota
	workEntry
	documentEntry
)

// A Use is a type in one operation, with the first caller of its kind.
type Use struct {
	Type   Type
	Op     Op
	Caller Caller
}

// Type is as in package record.
type Type struct {
	Name   string
	Fields map[string][]string
}

// Caller is as in package record, but File has forward slashes.
type Caller struct {
	Package, File string
	Line          int
	InTest        bool
}

// Work is what one sampled call stands for.
type Work struct {
	Calls, Bytes int64
	// IntoFilled is set if it decoded into a struct that already had data.
	IntoFilled bool
}

// Document is as in package record.
type Document struct {
	Data   []byte
	Failed bool
	Held   []Held
}

// Held is as in package record.
type Held struct {
	Pointer string
	Type    Type
}

// A logWriter appends each entry with one write.
type logWriter struct {
	file  *os.File
	entry []byte
	// broken is set once a write has failed. Nothing could be read after a cut entry.
	broken bool
}

func (w *logWriter) writeUse(u Use) {
	w.begin(useEntry)
	w.typ(u.Type)
	w.number(int64(u.Op))
	w.text(u.Caller.Package)
	w.text(u.Caller.File)
	w.number(int64(u.Caller.Line))
	w.flag(u.Caller.InTest)
	w.end()
}

func (w *logWriter) writeWork(useID int, work Work) {
	w.begin(workEntry)
	w.number(int64(useID))
	w.number(work.Calls)
	w.number(work.Bytes)
	w.flag(work.IntoFilled)
	w.end()
}

func (w *logWriter) writeDocument(useID int, d Document) {
	w.begin(documentEntry)
	w.number(int64(useID))
	w.text(string(d.Data))
	w.flag(d.Failed)
	w.number(int64(len(d.Held)))
	for _, held := range d.Held {
		w.text(held.Pointer)
		w.typ(held.Type)
	}
	w.end()
}

func (w *logWriter) begin(kind int64) {
	w.entry = binary.LittleEndian.AppendUint32(w.entry[:0], 0)
	w.number(kind)
}

func (w *logWriter) end() {
	if w.broken {
		return
	}
	binary.LittleEndian.PutUint32(w.entry, uint32(len(w.entry)-lengthSize))
	_, err := w.file.Write(w.entry)
	w.broken = err != nil
}

func (w *logWriter) number(n int64) { w.entry = binary.AppendVarint(w.entry, n) }

func (w *logWriter) flag(set bool) {
	if set {
		w.number(1)
	} else {
		w.number(0)
	}
}

func (w *logWriter) text(s string) {
	w.number(int64(len(s)))
	w.entry = append(w.entry, s...)
}

func (w *logWriter) typ(t Type) {
	w.text(t.Name)
	w.number(int64(len(t.Fields)))
	for _, name := range slices.Sorted(maps.Keys(t.Fields)) {
		w.text(name)
		w.number(int64(len(t.Fields[name])))
		for _, field := range t.Fields[name] {
			w.text(field)
		}
	}
}
