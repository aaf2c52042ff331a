package worker

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/sites"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// sites makes the calls that are timed. What runs only to build a value does not
// count, and failures are left to the check.
func (w *worker) sites(request wire.Request, documents [][]byte) wire.Reply {
	var ran []int
	for _, document := range documents {
		if input, outcome := w.inputFor(request.Op, document); !outcome.Failed {
			ran = append(ran, sites.During(func() {
				w.call("", func() error {
					_, err := w.callOn(request, []item{input})(0)
					return err
				})
			})...)
			slices.Sort(ran)
			ran = slices.Compact(ran)
		}
	}
	return wire.Reply{Sites: ran}
}
