package sample

import (
	"errors"
	"fmt"

	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// skipHint ends the message of each error that SkipInvalid would avoid.
const skipHint = "(--skip-invalid leaves it out)"

// split adds the documents in a text, which is a sequence of JSON values.
func (r *reader) split(t *text) error {
	offset := t.skipGap(0)
	if offset == len(t.data) {
		return r.handleEmpty(t)
	}
	for offset < len(t.data) {
		end, err := r.readValue(t, offset)
		if err != nil {
			return err
		}
		offset = t.skipGap(end)
	}
	return nil
}

func (r *reader) handleEmpty(t *text) error {
	if !r.SkipInvalid {
		return fmt.Errorf("%s:1:1: not JSON: it is empty, and a sample holds one or more JSON values %s", t.name, skipHint)
	}
	r.set.Invalid.add(len(t.data), func() string { return t.name + ":1:1" })
	return nil
}

// readValue adds the documents in the value that begins at start, and returns where it ends.
func (r *reader) readValue(t *text, start int) (end int, err error) {
	value, err := t.valueAt(start, r.Limits.Depth)
	if syntaxErr, ok := errors.AsType[*rawjson.SyntaxError](err); ok {
		return r.handleInvalid(t, start, syntaxErr)
	}
	if !isBatch(value, r.atSteps) {
		return value.End(), r.addDocument(t, value)
	}
	for element := range value.Items() {
		if err := r.addDocument(t, element); err != nil {
			return 0, err
		}
	}
	return value.End(), nil
}

// addDocument adds the part of a value that Options.At points to.
func (r *reader) addDocument(t *text, value rawjson.Value) error {
	if len(r.set.Documents) == r.Limits.Documents {
		return r.Limits.tooManyDocuments(t.position(value.Offset))
	}
	found, err := follow(value, r.atSteps)
	switch {
	case err == nil:
		r.set.Documents = append(r.set.Documents, Document{Data: found.Raw, Sample: t.name, Line: t.advanceTo(found.Offset)})
	case r.SkipInvalid:
		r.set.Invalid.add(len(value.Raw), func() string { return t.position(value.Offset) })
	default:
		return fmt.Errorf("%s: --at %s: %w %s", t.position(found.Offset), r.At, err, skipHint)
	}
	return nil
}

// handleInvalid returns the error for the invalid value that begins at start. With
// SkipInvalid, it counts the value instead, and returns where it ends.
func (r *reader) handleInvalid(t *text, start int, syntaxErr *rawjson.SyntaxError) (end int, err error) {
	end = endOfInvalid(t.data, start)
	// If a line is cut off, the parser reads on and fails in a later line, which may be valid.
	seemsCutOff := syntaxErr.Offset >= end && end < len(t.data)

	if r.SkipInvalid {
		reported := syntaxErr.Offset
		if seemsCutOff {
			reported = start
		}
		r.set.Invalid.add(end-start, func() string { return t.position(reported) })
		return end, nil
	}
	if seemsCutOff {
		return 0, fmt.Errorf("%s: not JSON: %w; the value that starts at %s may be cut off %s",
			t.position(syntaxErr.Offset), syntaxErr, t.position(start), skipHint)
	}
	return 0, fmt.Errorf("%s: not JSON: %w %s", t.position(syntaxErr.Offset), syntaxErr, skipHint)
}
