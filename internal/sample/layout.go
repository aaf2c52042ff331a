package sample

import (
	"errors"
	"iter"

	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// stretches yields the parts of a valid value that lie between white space.
func stretches(data []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for start := 0; start < len(data); {
			end := start
			for quoted := false; end < len(data) && (quoted || data[end] > ' '); end++ {
				switch data[end] {
				case '\\':
					end++
				case '"':
					quoted = !quoted
				}
			}
			if !yield(data[start:end]) {
				return
			}
			start = rawjson.SkipSpace(data, end)
		}
	}
}

// compact works in place, since the samples may be most of the host's memory.
func compact(data []byte) []byte {
	n := 0
	for stretch := range stretches(data) {
		n += copy(data[n:], stretch)
	}
	return data[:n:n]
}

// Spacing returns the share of the documents' bytes that is white space between tokens.
func (s Set) Spacing() float64 {
	content := 0
	for _, d := range s.Documents {
		for stretch := range stretches(d.Data) {
			content += len(stretch)
		}
	}
	return 1 - float64(content)/float64(s.Bytes())
}

// Elements returns the documents with each array replaced by its elements, and the number of those arrays.
func Elements(documents []Document, limits Limits) (elements []Document, arrays int, err error) {
	for _, d := range documents {
		if d.Value().Kind() != rawjson.Array {
			elements = append(elements, d)
			continue
		}
		arrays++
		t := text{data: d.Data, line: d.Line}
		for item := range d.Value().Items() {
			if len(elements) >= limits.Documents {
				return nil, 0, limits.tooMany(d.Position(item.Offset))
			}
			elements = append(elements, Document{Data: item.Raw, Sample: d.Sample, Line: t.lineAt(item.Offset)})
		}
	}
	if len(elements) == 0 {
		return nil, 0, errors.New(documents[0].Position(0) + ": the samples are only empty arrays; give some that have elements")
	}
	return elements, arrays, nil
}
