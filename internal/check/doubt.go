package check

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A doubt is the question whether the baseline agrees with itself on one input.
type doubt struct {
	base *baseline
	op   result.Op
	size int // of the input, which decides how many trials it gets
	// departures compares an observation with the first, and again makes more.
	departures func(observation) []discrepancy
	again      func(times int) ([]observation, error)

	quirks quirks
	// erratic is set if the baseline fails on the input only now and then.
	erratic bool
	trials  int
}

func newDoubt(base *baseline, op result.Op, size int, want observation,
	departures func(observation) []discrepancy, again func(times int) ([]observation, error),
) *doubt {
	d := &doubt{base: base, op: op, size: size, departures: departures, again: again, quirks: quirks{}}
	d.learn(want) // which holds several calls already
	return d
}

// pursue observes the input again until the quirks cover the discrepancies, or
// enough trials say that they will not. There is always one more trial, since a
// clock may have ticked after the last.
func (d *doubt) pursue(found []discrepancy) error {
	for times := 1; times > 0; times = min(4*times, d.enough(found)-d.trials) {
		if found = slices.DeleteFunc(found, func(f discrepancy) bool { return d.quirks.cover(d.op, f) }); len(found) == 0 {
			break
		}
		observed, err := d.again(times)
		if err != nil {
			d.erratic = process.AsFault(err) != nil
			return err
		}
		for _, o := range observed {
			d.learn(o)
		}
		d.trials += times
	}
	return nil
}

// enough is far more for an input on which something has varied, since more is
// then likely to, such as each of many small maps.
func (d *doubt) enough(found []discrepancy) int {
	switch {
	case !slices.ContainsFunc(found, func(f discrepancy) bool { return !f.isAboutAcceptance() }):
		return minRepeats
	case d.quirks.vary():
		return repeatsFor(d.size/32 + 1)
	}
	return min(repeatBytes/d.size, maxRepeats)
}

func (d *doubt) learn(again observation) {
	for _, f := range d.departures(again) {
		if f.isAboutAcceptance() {
			d.erratic = true
		} else {
			d.quirks[quirkOf(d.op, f)], d.base.quirks[quirkOf(d.op, f)] = true, true
		}
	}
}
