package probe

import (
	"strconv"
	"strings"
)

// A Growth is a document that can be made in any size, by repeating one part of it.
type Growth struct {
	Before string `json:"before"`
	Unit   string `json:"unit"`
	After  string `json:"after"`
}

// Counter in a growth's Unit stands for the number of that repetition, so that keys can differ.
// No JSON text has that character.
const Counter = "\x00"

// Document returns the document whose repeated part has about the given number of bytes.
func (g Growth) Document(bytes int) []byte {
	start, end, isCounted := strings.Cut(g.Unit, Counter)
	document := make([]byte, 0, len(g.Before)+bytes+2*len(g.Unit)+len(g.After))
	document = append(document, g.Before...)
	for n := int64(1); len(document) < len(g.Before)+bytes; n++ {
		document = append(document, start...)
		if isCounted {
			document = strconv.AppendInt(document, n, 10)
			document = append(document, end...)
		}
	}
	return append(document, g.After...)
}
