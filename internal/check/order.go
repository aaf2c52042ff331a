package check

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// setOrderVaries changes the cause from a fixed order of keys to a random one.
func (m *mismatch) setOrderVaries() {
	m.Cause = cause.Of(cause.KeyOrderVaries)
	m.Got = "a random order"
}

// markVaryingOrders looks at the mismatches from several outputs of one call. An
// order of keys that only some of those outputs have is random.
func markVaryingOrders(found []mismatch, outputs int) {
	occurrences := map[diff.Difference]int{}
	for _, m := range found {
		occurrences[m.Difference]++
	}
	for i, m := range found {
		if m.Cause.Code == cause.KeyOrder && occurrences[m.Difference] < outputs {
			found[i].setOrderVaries()
		}
	}
}

// markUnsortedMaps gives every map that is out of order the same cause, once the
// candidate's order has been seen to vary. In a few calls a random order can look
// fixed, or seem to depend on how the value is passed.
func (c *runningCandidate) markUnsortedMaps(want observation, found []mismatch) {
	if slices.ContainsFunc(found, func(m mismatch) bool { return m.Cause.Code == cause.KeyOrderVaries }) {
		c.orderVaries = true
	}
	if !c.orderVaries {
		return
	}
	for i, m := range found {
		if m.Cause.Code.IsAboutOrder() && diff.IsMap(want.first(wire.Source).Data, m.Path) {
			found[i].setOrderVaries()
		}
	}
}
