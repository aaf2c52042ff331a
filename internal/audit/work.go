package audit

import (
	"math"

	"github.com/marshalbench/marshalbench/internal/discover"
	"github.com/marshalbench/marshalbench/internal/record"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A workSplit divides the work of a use between its type and the types that it held in
// interfaces. A handler that encodes map[string]any{"user": user} mostly encodes a User.
// Only some documents are kept, so the shares are estimates.
type workSplit struct {
	total result.Work
	// kept is the size of the documents that were kept, and held what each type has of that.
	kept result.Work
	held map[*discover.Type]result.Work
}

func newWorkSplit(use record.Use) workSplit {
	split := workSplit{total: use.Work, held: map[*discover.Type]result.Work{}}
	for _, d := range use.Documents {
		split.kept.Calls++
		split.kept.Bytes += int64(len(d.Data))
	}
	return split
}

// giveTo notes that a kept document had a value of another type.
func (s workSplit) giveTo(t *discover.Type, bytes int) {
	s.held[t] = result.Work{Calls: s.held[t].Calls + 1, Bytes: s.held[t].Bytes + int64(bytes)}
}

// shares returns each type's work. The outer type, which may be nil, keeps all its calls.
func (s workSplit) shares(outer *discover.Type) map[*discover.Type]result.Work {
	scale := func(part, kept, total int64) int64 {
		return int64(math.Round(float64(part) / float64(kept) * float64(total)))
	}
	shares := map[*discover.Type]result.Work{}
	rest := s.total
	for t, held := range s.held {
		if t == outer {
			continue
		}
		shares[t] = result.Work{
			Calls: scale(held.Calls, s.kept.Calls, s.total.Calls),
			Bytes: scale(held.Bytes, s.kept.Bytes, s.total.Bytes),
		}
		rest.Bytes = max(rest.Bytes-shares[t].Bytes, 0)
	}
	if outer != nil {
		shares[outer] = rest
	}
	return shares
}
