package recorder

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
)

// An Entry is one entry of a log. One of Use, Work and Document is set.
type Entry struct {
	Use *Use
	// UseID says which of the log's uses, counted from 0, has the work or the document.
	UseID    int
	Work     *Work
	Document *Document
	// Size is the number of bytes that the entry takes in the log.
	Size int64
}

// ReadEntry reads the next entry of a log. It returns [io.EOF] at the end, and
// also for an entry that is cut or damaged, as when its process was killed.
func ReadEntry(log io.Reader) (Entry, error) {
	var header [lengthSize]byte
	if _, err := io.ReadFull(log, header[:]); err != nil {
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return Entry{}, io.EOF
		}
		return Entry{}, err
	}
	length := int64(binary.LittleEndian.Uint32(header[:]))
	var body bytes.Buffer
	if _, err := io.CopyN(&body, log, length); err != nil {
		return Entry{}, err
	}

	p := parser{rest: body.Bytes()}
	entry := Entry{Size: lengthSize + length}
	switch p.number() {
	case useEntry:
		entry.Use = &Use{Type: p.typ(), Op: Op(p.number())}
		entry.Use.Caller = Caller{Package: p.text(), File: p.text(), Line: int(p.number()), InTest: p.flag()}
	case workEntry:
		entry.UseID = int(p.number())
		entry.Work = &Work{Calls: p.number(), Bytes: p.number(), IntoFilled: p.flag()}
	case documentEntry:
		entry.UseID = int(p.number())
		entry.Document = &Document{Data: []byte(p.text()), Failed: p.flag()}
		for range p.count() {
			entry.Document.Held = append(entry.Document.Held, Held{Pointer: p.text(), Type: p.typ()})
		}
	default:
		p.damaged = true
	}
	if p.damaged || entry.UseID < 0 {
		return Entry{}, io.EOF
	}
	return entry, nil
}

// A parser reads the fields of one entry. A field that is damaged reads as zero.
type parser struct {
	rest    []byte
	damaged bool
}

func (p *parser) number() int64 {
	n, size := binary.Varint(p.rest)
	if size <= 0 {
		p.damaged = true
		return 0
	}
	p.rest = p.rest[size:]
	return n
}

func (p *parser) flag() bool { return p.number() != 0 }

// count reads the number of things that follow, which each take at least a byte.
func (p *parser) count() int {
	n := p.number()
	if n < 0 || n > int64(len(p.rest)) {
		p.damaged = true
		return 0
	}
	return int(n)
}

func (p *parser) text() string {
	length := p.count()
	text := string(p.rest[:length])
	p.rest = p.rest[length:]
	return text
}

func (p *parser) typ() Type {
	t := Type{Name: p.text()}
	for range p.count() {
		name := p.text()
		fields := make([]string, p.count())
		for i := range fields {
			fields[i] = p.text()
		}
		if t.Fields == nil {
			t.Fields = map[string][]string{}
		}
		t.Fields[name] = fields
	}
	return t
}
