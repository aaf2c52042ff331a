package worker

import (
	"io"
	"runtime"
	"slices"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/image"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// prepare makes the input for a first call in another process. That process
// cannot make it itself: building a value would fill encoding/json's caches, and
// transcoding a document would fill the library's.
func (s *session) prepare(op wire.Op, document []byte) error {
	if op.Decodes() {
		input, outcome := s.inputFor(op, document)
		return s.host.send(wire.Reply{Failure: failureIn(outcome)}, input.data)
	}
	ptr, outcome := s.buildValue(document)
	if !outcome.Failed {
		outcome = s.callForData("", func() ([]byte, error) { return image.Of(ptr), nil })
	}
	return s.host.send(wire.Reply{Failure: failureIn(outcome)}, outcome.Data)
}

// firstCall times the first call on a prepared input, and a few more to compare it with.
func (s *session) firstCall(request wire.Request, prepared []byte) wire.Reply {
	var times []time.Duration
	outcome := attempt("", func() (err error) {
		input := item{data: prepared}
		if !request.Op.Decodes() {
			ptr := s.target.New()
			image.Restore(prepared, ptr)
			input.value, err = s.toNative(ptr)
			if err != nil {
				return err
			}
		}
		times, err = timeFirstCalls(s.callOn(request, []item{input}, io.Discard))
		return err
	})
	if outcome.Failed {
		return wire.Reply{Failure: &outcome}
	}
	later := slices.Sorted(slices.Values(times[1:]))
	return wire.Reply{FirstCall: &wire.FirstCall{First: times[0], Later: later[len(later)/2]}}
}

// timeFirstCalls returns the time of each of the first few calls, which are at least two.
func timeFirstCalls(c callFunc) ([]time.Duration, error) {
	const (
		maxCalls     = 10
		maxLaterTime = 5 * time.Millisecond
	)
	runtime.GC() // so that the set-up's garbage is not collected during a call

	var times []time.Duration
	var laterTime time.Duration
	for len(times) < maxCalls && laterTime < maxLaterTime {
		start := clock()
		_, err := c(0)
		took := clock() - start
		if err != nil {
			return nil, err
		}
		if len(times) > 0 {
			laterTime += took
		}
		times = append(times, took)
	}
	return times, nil
}
