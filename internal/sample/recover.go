package sample

import (
	"bytes"

	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// endOfInvalid returns the offset at which reading goes on after the invalid value
// that begins at start.
//
// The syntax cannot tell where a broken value ends, so this goes by the layout of
// the lines. It skips all that seem to belong to the value, so that no valid part
// of it is mistaken for a document.
func endOfInvalid(data []byte, start int) int {
	firstLineStart := bytes.LastIndexByte(data[:start], '\n') + 1
	firstIndent := indentation(data[firstLineStart:])
	offset := start + len(restOfLine(data, start))
	for offset < len(data) {
		line := restOfLine(data, offset)
		lineEnd := offset + len(line)
		content := bytes.TrimSpace(line)
		switch {
		case len(content) == 0 || indentation(line) > firstIndent:
			// A blank or indented line is part of the value.
		case content[0] == '}' || content[0] == ']':
			// A bracket alone on its line closes the value.
			if len(content) == 1 {
				return lineEnd
			}
		case !isUnindentedItem(content, data[lineEnd:]):
			return offset
		}
		offset = lineEnd
	}
	return len(data)
}

// isUnindentedItem reports whether a line looks like an element or a member of a
// value that is written without indentation. following is the text after the line.
func isUnindentedItem(content, following []byte) bool {
	if content[0] == ',' || content[len(content)-1] == ',' {
		return true
	}
	// A line that starts with a string, but is more than that, is a key with its value.
	if content[0] == '"' {
		if _, err := rawjson.Parse(content); err != nil {
			return true
		}
	}
	next := rawjson.SkipSpace(following, 0)
	return next < len(following) && (following[next] == ']' || following[next] == ',')
}

func indentation(line []byte) int { return len(line) - len(bytes.TrimLeft(line, " \t")) }

// restOfLine returns the text from an offset to the end of its line, including the line break.
func restOfLine(data []byte, offset int) []byte {
	if i := bytes.IndexByte(data[offset:], '\n'); i >= 0 {
		return data[offset : offset+i+1]
	}
	return data[offset:]
}
