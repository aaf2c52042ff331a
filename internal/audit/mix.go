package audit

import (
	"maps"
	"math"
	"slices"

	"github.com/marshalbench/marshalbench/internal/record/recorder"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// The limits on the documents that a type is timed on.
const (
	// The size class with most of the work gets about this many documents, or this many bytes if that is less.
	busiestClassDocuments = 64
	busiestClassBytes     = 1 << 20
	// Any other class is left out if it would need more documents than this.
	mostClassDocuments = 4096
)

// A Mix is the documents to time a type on.
//
// Libraries rank differently on small and on large documents, and the documents that are kept say
// nothing of how often the tests had each size. So they are repeated, until each size has the
// share of the bytes that it had in the tests.
type Mix struct {
	Documents []sample.Document
	// Bytes is the part of the recorded bytes that they stand for. It leaves out the sizes that they lack.
	Bytes int64
}

// Mix takes the documents on which the type was checked in an operation. u may be nil.
func (u *Usage) Mix(op result.Op, checked []sample.Document) Mix {
	if u == nil {
		return Mix{}
	}
	recorded := u.bytesBySize[op]
	bySize := map[recorder.SizeClass][]sample.Document{}
	for _, d := range checked {
		class := recorder.ClassOfSize(len(d.Data))
		if recorded[class] > 0 {
			bySize[class] = append(bySize[class], d)
		}
	}
	classes := slices.Sorted(maps.Keys(bySize))
	if len(classes) == 0 {
		return Mix{}
	}
	callsIn := func(class recorder.SizeClass) float64 { return float64(recorded[class]) / meanSize(bySize[class]) }

	busiest := Busiest(classes, func(class recorder.SizeClass) int64 { return recorded[class] })[0]
	wanted := min(busiestClassDocuments, math.Ceil(busiestClassBytes/meanSize(bySize[busiest])))
	documentsPerCall := wanted / callsIn(busiest)
	var mix Mix
	for _, class := range classes {
		count := int(math.Round(callsIn(class) * documentsPerCall))
		if count == 0 || count > mostClassDocuments {
			continue
		}
		for i := range count {
			mix.Documents = append(mix.Documents, bySize[class][i%len(bySize[class])])
		}
		mix.Bytes += recorded[class]
	}
	return mix
}

func meanSize(documents []sample.Document) float64 {
	return float64(sample.Set{Documents: documents}.Bytes()) / float64(len(documents))
}
