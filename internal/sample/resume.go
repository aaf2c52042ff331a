package sample

import (
	"bytes"

	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// resume returns where reading goes on after an invalid value that starts at
// an offset. It goes by the layout, so that no part of that value is taken for a document.
func resume(data []byte, start int) int {
	first := data[bytes.LastIndexByte(data[:start], '\n')+1:]
	depth := indentation(first)
	at := start + len(lineFrom(data, start))
	for at < len(data) {
		line := lineFrom(data, at)
		content := bytes.TrimSpace(line)
		switch {
		case len(content) == 0 || indentation(line) > depth:
		case content[0] == '}' || content[0] == ']':
			if len(content) == 1 {
				return at + len(line)
			}
		case isElement(data, at, content):
		default:
			return at
		}
		at += len(line)
	}
	return len(data)
}

// isElement reports whether a line is part of a list that is not indented.
func isElement(data []byte, at int, content []byte) bool {
	next := rawjson.SkipSpace(data, at+len(lineFrom(data, at)))
	_, partial := rawjson.Parse(content)
	return content[0] == ',' || content[0] == '"' && partial != nil ||
		content[len(content)-1] == ',' || next < len(data) && (data[next] == ']' || data[next] == ',')
}

func indentation(line []byte) int { return len(line) - len(bytes.TrimLeft(line, " \t")) }

// lineFrom returns the rest of a line, with its end.
func lineFrom(data []byte, at int) []byte {
	if i := bytes.IndexByte(data[at:], '\n'); i >= 0 {
		return data[at : at+i+1]
	}
	return data[at:]
}
