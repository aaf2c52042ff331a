package audit

import (
	"math"

	"github.com/marshalbench/marshalbench/internal/discover"
	"github.com/marshalbench/marshalbench/internal/record"
	"github.com/marshalbench/marshalbench/internal/record/recorder"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A typeAndSize stands for a type's documents of one size class.
type typeAndSize struct {
	typ   *discover.Type
	class recorder.SizeClass
}

// A workSplit divides the work of a use in one size class between its type and the types that it
// held in interfaces. A handler that encodes map[string]any{"user": user} mostly encodes a User.
// Only some documents are kept, so the shares are estimates.
type workSplit struct {
	outer typeAndSize
	total result.Work
	// kept is the size of the documents that were kept, and held what each type has of that.
	kept result.Work
	held map[typeAndSize]result.Work
}

// newWorkSplits returns a split for each size class of a use. Its type, outer, may be nil.
func newWorkSplits(use record.Use, outer *discover.Type) map[recorder.SizeClass]*workSplit {
	splits := map[recorder.SizeClass]*workSplit{}
	splitOf := func(class recorder.SizeClass) *workSplit {
		if splits[class] == nil {
			splits[class] = &workSplit{outer: typeAndSize{outer, class}, held: map[typeAndSize]result.Work{}}
		}
		return splits[class]
	}
	for class, work := range use.Work {
		splitOf(class).total = work
	}
	for _, d := range use.Documents {
		split := splitOf(recorder.ClassOfSize(len(d.Data)))
		split.kept = split.kept.Plus(result.Work{Calls: 1, Bytes: int64(len(d.Data))})
	}
	return splits
}

// giveTo notes that a kept document had a value of another type.
func (s *workSplit) giveTo(t *discover.Type, bytes int) {
	key := typeAndSize{t, recorder.ClassOfSize(bytes)}
	s.held[key] = s.held[key].Plus(result.Work{Calls: 1, Bytes: int64(bytes)})
}

// shares returns each type's work. The outer type keeps all its calls.
func (s *workSplit) shares() map[typeAndSize]result.Work {
	scale := func(part, kept, total int64) int64 {
		return int64(math.Round(float64(part) / float64(kept) * float64(total)))
	}
	shares := map[typeAndSize]result.Work{}
	rest := s.total
	for key, held := range s.held {
		if key.typ == s.outer.typ {
			continue
		}
		shares[key] = result.Work{
			Calls: scale(held.Calls, s.kept.Calls, s.total.Calls),
			Bytes: scale(held.Bytes, s.kept.Bytes, s.total.Bytes),
		}
		rest.Bytes = max(rest.Bytes-shares[key].Bytes, 0)
	}
	if s.outer.typ != nil {
		shares[s.outer] = rest
	}
	return shares
}
