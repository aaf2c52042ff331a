package sample

import (
	"iter"

	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// Spacing returns the share of the documents' bytes that is white space between tokens.
func (s Set) Spacing() float64 {
	content := 0
	for _, d := range s.Documents {
		for part := range splitAtSpace(d.Data) {
			content += len(part)
		}
	}
	return 1 - float64(content)/float64(s.Bytes())
}

// compact removes the white space between the tokens of a valid value. It works in
// place, because the samples may take up most of the host's memory.
func compact(data []byte) []byte {
	size := 0
	for part := range splitAtSpace(data) {
		size += copy(data[size:], part)
	}
	return data[:size:size]
}

// splitAtSpace yields the parts of a valid value that white space separates.
// Spaces inside strings do not count.
func splitAtSpace(data []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for start := 0; start < len(data); {
			end := nextSpace(data, start)
			if !yield(data[start:end]) {
				return
			}
			start = rawjson.SkipSpace(data, end)
		}
	}
}

// nextSpace returns the offset of the next white space outside a string, or len(data).
func nextSpace(data []byte, start int) int {
	inString := false
	for i := start; i < len(data); i++ {
		switch c := data[i]; {
		case c == '\\':
			i++
		case c == '"':
			inString = !inString
		case c <= ' ' && !inString:
			return i
		}
	}
	return len(data)
}
