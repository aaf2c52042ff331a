package worker

import (
	"runtime"
	"slices"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/image"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// prepare does for another process the set-up that would warm its caches:
// building a value fills encoding/json's, and transcoding the library's own.
func (w *worker) prepare(op wire.Op, document []byte) error {
	var outcome wire.Outcome
	if op.Decodes() {
		var input item
		input, outcome = w.inputFor(op, document)
		outcome.Data = input.data
	} else {
		var ptr any
		if ptr, outcome = w.source(document); !outcome.Failed {
			outcome = w.callFor("", func() ([]byte, error) { return image.Of(ptr), nil })
		}
	}
	return w.send(wire.Reply{Failure: failureIn(outcome)}, outcome.Data)
}

// first times the first call, and a few more on the same input.
func (w *worker) first(request wire.Request, prepared []byte) wire.Reply {
	const mostCalls, enough = 10, 5 * time.Millisecond
	var times []time.Duration
	outcome := attempt("", func() (err error) {
		input := item{data: prepared}
		if !request.Op.Decodes() {
			ptr := w.newValue()
			image.Restore(prepared, ptr)
			if input.value, err = w.toOwn(ptr); err != nil {
				return err
			}
		}
		call := w.callOn(request, []item{input})
		runtime.GC() // of the set-up's garbage
		for later := time.Duration(0); err == nil && len(times) < mostCalls && later < enough; {
			start := time.Now()
			_, err = call(0)
			if times = append(times, time.Since(start)); len(times) > 1 {
				later += times[len(times)-1]
			}
		}
		return err
	})
	if outcome.Failed {
		return wire.Reply{Failure: &outcome}
	}
	later := slices.Sorted(slices.Values(times[1:]))
	return wire.Reply{FirstCall: &wire.FirstCall{First: times[0], Later: later[len(later)/2]}}
}
