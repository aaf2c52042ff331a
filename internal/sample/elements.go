package sample

import (
	"fmt"

	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// Elements replaces each document that is an array with its elements, and also
// returns the number of those arrays. It serves samples that were saved as a list
// of values, when the target is the type of one value.
func Elements(documents []Document, limits Limits) (elements []Document, arrays int, err error) {
	for _, d := range documents {
		if d.Value().Kind() != rawjson.Array {
			elements = append(elements, d)
			continue
		}
		arrays++
		array := text{data: d.Data, line: d.Line}
		for item := range d.Value().Items() {
			if len(elements) >= limits.Documents {
				return nil, 0, limits.tooManyDocuments(d.Position(item.Offset))
			}
			elements = append(elements, Document{Data: item.Raw, Sample: d.Sample, Line: array.advanceTo(item.Offset)})
		}
	}
	if len(elements) == 0 {
		return nil, 0, fmt.Errorf("%s: the samples are only empty arrays; give some that have elements", documents[0].Position(0))
	}
	return elements, arrays, nil
}
