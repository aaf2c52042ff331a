package sample

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// A text is the content of one sample while it is split into documents.
type text struct {
	name string
	data []byte
	// Lines are counted as reading goes on, so that each byte is looked at once.
	// line is the number of the line that the offset countedTo is on.
	line      int
	countedTo int
}

// advanceTo counts the lines up to an offset, and returns its line number. The
// offset must not be lower than in an earlier call.
func (t *text) advanceTo(offset int) (line int) {
	t.line += countLines(t.data[t.countedTo:offset])
	t.countedTo = offset
	return t.line
}

// position returns "file:line:column" for an offset. It does not advance the count
// of lines, because after an error reading may go on before that offset.
func (t *text) position(offset int) string {
	line := t.line + countLines(t.data[t.countedTo:offset])
	lineStart := bytes.LastIndexByte(t.data[:offset], '\n') + 1
	column := 1 + utf8.RuneCount(t.data[lineStart:offset])
	return fmt.Sprintf("%s:%d:%d", t.name, line, column)
}

// skipGap returns the start of the next value. It skips white space, and the byte
// order marks that remain when files are concatenated.
func (t *text) skipGap(offset int) int {
	offset = rawjson.SkipSpace(t.data, offset)
	for bytes.HasPrefix(t.data[offset:], []byte(utf8BOM)) {
		offset = rawjson.SkipSpace(t.data, offset+len(utf8BOM))
	}
	return offset
}

// valueAt returns the value that begins at start. An error is always a
// [*rawjson.SyntaxError], and has a message of its own if the line is from a log.
func (t *text) valueAt(start, maxDepth int) (rawjson.Value, error) {
	value, err := rawjson.Next(t.data, start, maxDepth)
	if err == nil && !t.startsLogLine(value, maxDepth) {
		return value, nil
	}

	failsAt := start
	if syntaxErr, ok := errors.AsType[*rawjson.SyntaxError](err); ok {
		failsAt = syntaxErr.Offset
	}
	// The prefix is to blame only if the parser did not get as far as the object.
	if prefix := logPrefixLength(restOfLine(t.data, start)); prefix > 0 && failsAt < start+prefix {
		return rawjson.Value{}, &rawjson.SyntaxError{
			Offset: start,
			Cause:  "text comes before the value, such as a log prefix; cut it off, as with sed 's/^[^{]*//'",
		}
	}
	if err != nil {
		return rawjson.Value{}, err
	}
	return rawjson.Value{}, &rawjson.SyntaxError{Offset: start, Cause: "this line is text, and not a JSON value; remove it"}
}

// logPrefixLength returns the length of the text before the object in a line such as
//
//	INFO request {"id": 1}
//
// It returns 0 for any other line, including a comment and an element after a comma.
func logPrefixLength(line []byte) int {
	brace := bytes.IndexByte(line, '{')
	if brace <= 0 || line[0] == '/' || line[0] == '#' || line[0] == ',' {
		return 0
	}
	if _, err := rawjson.Parse(line[brace:]); err != nil {
		return 0
	}
	return brace
}

// startsLogLine reports whether a valid value is really the start of a line of other
// text. Without this check, lines that start with 2024-03-05, 200 OK or [12.345]
// would give documents.
func (t *text) startsLogLine(value rawjson.Value, maxDepth int) bool {
	kind := value.Kind()
	if kind == rawjson.Object || kind == rawjson.Array && !isBracketedNumber(value) {
		return false
	}
	next := rawjson.SkipSpace(t.data, value.End())
	gap := t.data[value.End():next]
	if next == len(t.data) || countLines(gap) > 0 {
		return false // nothing follows it on its line
	}
	if len(gap) == 0 && kind != rawjson.Array {
		return true // as in 2024-03-05
	}
	// Several values may share a line, as in 1 2 3. But before an object, this is a prefix.
	following, err := rawjson.Next(t.data, next, maxDepth)
	return err != nil || following.Kind() == rawjson.Object
}

// isBracketedNumber reports whether an array is a single number, which is how logs
// write a time or a process ID.
func isBracketedNumber(array rawjson.Value) bool {
	first, err := rawjson.Next(array.Raw, 1, 0)
	return err == nil && first.Kind() == rawjson.Number && first.End() == len(array.Raw)-1
}
