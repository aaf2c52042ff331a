package sample

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/marshalbench/marshalbench/internal/rawjson"
)

const orSkip = "(--skip-invalid leaves it out)"

// A text is one sample while it is split.
type text struct {
	name string
	data []byte
	// line is the number of the line at the offset counted.
	line, counted int
}

// lineAt may only be asked for offsets in rising order.
func (t *text) lineAt(offset int) int {
	t.line, t.counted = t.line+countLines(t.data[t.counted:offset]), offset
	return t.line
}

// position leaves the count of lines where it is, since reading may go on before offset.
func (t *text) position(offset int) string {
	before := t.data[:offset]
	column := 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
	return fmt.Sprintf("%s:%d:%d", t.name, t.line+countLines(before[t.counted:]), column)
}

// skipGap passes white space, and the marks that remain when files are joined.
func (t *text) skipGap(at int) int {
	for at = rawjson.SkipSpace(t.data, at); bytes.HasPrefix(t.data[at:], []byte(utf8Mark)); {
		at = rawjson.SkipSpace(t.data, at+len(utf8Mark))
	}
	return at
}

// split adds the JSON values that follow each other in data.
func (r *reader) split(name string, data []byte) error {
	t := &text{name: name, data: data, line: 1}
	at, first := t.skipGap(0), len(r.set.Documents)
	if at == len(data) {
		if !r.SkipInvalid {
			return fmt.Errorf("%s:1:1: not JSON: it is empty, and a sample holds one or more JSON values %s", name, orSkip)
		}
		r.set.Invalid.add(len(data), func() string { return name + ":1:1" })
	}
	for ; at < len(data); at = t.skipGap(at) {
		value, err := t.next(at, r.Limits.Depth)
		if syntax, invalid := errors.AsType[*rawjson.SyntaxError](err); invalid {
			if at, err = r.passInvalid(t, at, syntax); err != nil {
				return err
			}
			continue
		}
		for envelope := range envelopes(value, r.steps) {
			if err := r.take(t, envelope); err != nil {
				return err
			}
		}
		at = value.End()
	}
	for i := first; r.Compact && i < len(r.set.Documents); i++ {
		r.set.Documents[i].Data = compact(r.set.Documents[i].Data)
	}
	return nil
}

// take adds the document that a value is, or has at the pointer.
func (r *reader) take(t *text, value rawjson.Value) error {
	if len(r.set.Documents) == r.Limits.Documents {
		return r.Limits.tooMany(t.position(value.Offset))
	}
	switch inner, err := follow(value, r.steps); {
	case err == nil:
		r.set.Documents = append(r.set.Documents, Document{Data: inner.Raw, Sample: t.name, Line: t.lineAt(inner.Offset)})
	case r.SkipInvalid:
		r.set.Invalid.add(len(value.Raw), func() string { return t.position(value.Offset) })
	default:
		return fmt.Errorf("%s: --at %s: %w %s", t.position(inner.Offset), r.At, err, orSkip)
	}
	return nil
}

// passInvalid refuses or counts the invalid value at an offset, and returns where reading goes on.
func (r *reader) passInvalid(t *text, at int, syntax *rawjson.SyntaxError) (next int, err error) {
	next = resume(t.data, at)
	// A line that is cut off shows only in a later one, which may be sound.
	overruns := syntax.Offset >= next && next < len(t.data)
	switch {
	case r.SkipInvalid && overruns:
		r.set.Invalid.add(next-at, func() string { return t.position(at) })
	case r.SkipInvalid:
		r.set.Invalid.add(next-at, func() string { return t.position(syntax.Offset) })
	case overruns:
		err = fmt.Errorf("%s: not JSON: %w; the value that starts at %s may be cut off %s", t.position(syntax.Offset), syntax, t.position(at), orSkip)
	default:
		err = fmt.Errorf("%s: not JSON: %w %s", t.position(syntax.Offset), syntax, orSkip)
	}
	return next, err
}

// next returns the value that starts at an offset.
func (t *text) next(at, depth int) (rawjson.Value, error) {
	value, err := rawjson.Next(t.data, at, depth)
	syntax, invalid := errors.AsType[*rawjson.SyntaxError](err)
	if !invalid && t.standsAlone(value, depth) {
		return value, nil
	}
	line := lineFrom(t.data, at)
	if brace := bytes.IndexByte(line, '{'); brace > 0 && (!invalid || syntax.Offset < at+brace) && line[0] != '/' && line[0] != '#' && line[0] != ',' {
		if _, err := rawjson.Parse(line[brace:]); err == nil {
			return value, &rawjson.SyntaxError{Offset: at, Cause: "text comes before the value, such as a log prefix; cut it off, as with sed 's/^[^{]*//'"}
		}
	}
	if !invalid {
		err = &rawjson.SyntaxError{Offset: at, Cause: "this line is text, and not a JSON value; remove it"}
	}
	return value, err
}

// standsAlone refuses a scalar that is followed by other text. Without that, a
// log line that starts with 2024-03-05, 200 OK or [12.345] would be read as numbers.
func (t *text) standsAlone(value rawjson.Value, depth int) bool {
	kind := value.Kind()
	if kind == rawjson.Object || kind == rawjson.Array && !isStamp(value) {
		return true
	}
	next := rawjson.SkipSpace(t.data, value.End())
	if gap := t.data[value.End():next]; next == len(t.data) || countLines(gap) > 0 {
		return true
	}
	following, err := rawjson.Next(t.data, next, depth)
	return (next > value.End() || kind == rawjson.Array) && err == nil && following.Kind() != rawjson.Object
}

// isStamp reports whether an array is one number, as logs write a time or a process id.
func isStamp(array rawjson.Value) bool {
	first, err := rawjson.Next(array.Raw, 1, 0)
	return err == nil && first.Kind() == rawjson.Number && first.End() == len(array.Raw)-1
}
