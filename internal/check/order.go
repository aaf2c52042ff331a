package check

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

func (d discrepancy) isAboutOrder() bool {
	return strings.HasPrefix(d.Cause, diff.Reordered) || strings.HasPrefix(d.Cause, result.VaryingOrder)
}

func (d *discrepancy) setVarying() { d.Cause, d.Got = result.VaryingOrder, "a random order" }

// markVarying tells keys that come in random order from those in another fixed
// one, which every output has alike.
func markVarying(found []discrepancy, outputs int) {
	orders := map[diff.Difference]int{}
	for _, d := range found {
		orders[d.Difference]++
	}
	for i, d := range found {
		if d.Cause == diff.Reordered && orders[d.Difference] < outputs {
			found[i].setVarying()
		}
	}
}

// blameChance gives all maps that are out of order one cause, once the entrant's
// order has been seen to vary. In a few calls, a random order can look fixed, or
// seem to depend on how the value is passed.
func (e *entrant) blameChance(want observation, found []discrepancy) {
	e.unordered = e.unordered || slices.ContainsFunc(found, func(d discrepancy) bool { return strings.HasPrefix(d.Cause, result.VaryingOrder) })
	for i, d := range found {
		if e.unordered && d.isAboutOrder() && d.Cause != result.VaryingOrder && diff.IsMap(want.first(wire.Source).Data, d.Path) {
			found[i].setVarying()
		}
	}
}
