package worker

import (
	"io"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/sites"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// sites returns the swapped call sites that run in the calls that are timed. Those
// that run only to build a value do not count, and failures are left to the check.
func (s *session) sites(request wire.Request, documents [][]byte) wire.Reply {
	var ran []int
	for _, document := range documents {
		input, outcome := s.inputFor(request.Op, document)
		if outcome.Failed {
			continue
		}
		callOnce := func() error {
			_, err := s.callOn(request, []item{input}, io.Discard)(0)
			return err
		}
		ran = append(ran, sites.During(func() { s.call("", callOnce) })...)
		slices.Sort(ran)
		ran = slices.Compact(ran)
	}
	return wire.Reply{Sites: ran}
}
