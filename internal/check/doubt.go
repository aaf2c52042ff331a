package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// A doubt is the question whether the baseline agrees with itself on one
// document. What it does on another document excuses nothing here.
type doubt struct {
	base     *baseline
	op       result.Op
	document sample.Document
	want     observation

	quirks quirks
	trials int
}

func newDoubt(base *baseline, op result.Op, document sample.Document, want observation) *doubt {
	d := &doubt{base: base, op: op, document: document, want: want, quirks: quirks{}}
	d.learn(want) // which holds several calls already
	return d
}

// pursue observes the document again until the quirks cover the discrepancies,
// or enough trials say that they will not. There is always one more trial,
// since a clock may have ticked after the last.
func (d *doubt) pursue(ctx context.Context, found []discrepancy) error {
	for times := 1; times > 0; times = min(4*times, d.enough()-d.trials) {
		if found = slices.DeleteFunc(found, func(f discrepancy) bool { return d.quirks.cover(d.op, f) }); len(found) == 0 {
			break
		}
		observed, err := d.base.control.observe(ctx, d.op, slices.Repeat([][]byte{d.document.Data}, times), 1)
		if fault := process.AsFault(err); fault != nil {
			return fmt.Errorf("%s: encoding/json cannot %s this document a second time: it %w", d.document.Position(0), d.op, fault)
		} else if err != nil {
			return err
		}
		for _, o := range observed {
			d.learn(o)
		}
		d.trials += times
	}
	return nil
}

// enough is far more for a document on which something has varied, since more
// is then likely to, such as each of many small maps.
func (d *doubt) enough() int {
	size := len(d.document.Data)
	if d.quirks.vary() {
		return repeatsFor(size/32 + 1)
	}
	return min(repeatBytes/size, maxRepeats)
}

func (d *doubt) learn(again observation) {
	for _, f := range compare(d.op, d.document.Data, d.want, again) {
		// A baseline that fails now and then excuses nothing.
		if f.kind.Verdict() != result.Failed {
			d.quirks[quirkOf(d.op, f)], d.base.quirks[quirkOf(d.op, f)] = true, true
		}
	}
}
