package report

import (
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
)

// growthCell says what becomes of a stream's memory, and why.
func growthCell(s result.Stream) outline.Cell {
	switch {
	case s.Flat:
		return outline.Cell{Text: "flat", Tone: outline.Good}
	case s.Op.Decodes() && !s.Elementwise:
		return outline.Cell{Text: "grows: reads only whole arrays", Tone: outline.Caution}
	}
	return outline.Cell{Text: "grows", Tone: outline.Caution}
}

const streamMeaning = "The most live heap while one array is read from a reader, an element at a time where the library " +
	"can, or is written to a writer in one call."
