package check

import (
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/probe"
)

// largeValue is the size of a target from which not all of its probes are run. Each would
// have to build, dump or encode the whole value, as with an array of a million elements.
const largeValue = 256 << 10

// leaveOutIfLarge returns the indexes of the probes that a large target does not get. It keeps
// the first of each family at each place, for as long as their values fit into a budget.
func (r *probeRun) leaveOutIfLarge() map[int]bool {
	if r.valueSize < largeValue {
		return nil
	}
	// Encoding writes every element, where decoding only has to clear their memory.
	budget := 128 << 20
	if r.Op.Decodes() {
		budget *= 8
	}
	if r.isCallSet {
		budget /= 16
	}

	type familyAt struct {
		family family.Family
		path   string
	}
	seen := map[familyAt]bool{}
	leftOut := map[int]bool{}
	for i, p := range r.probes {
		cost := r.valueSize * valuesIn(r.Op.Decodes(), p)
		lacksBackground := p.Background != 0 && leftOut[p.Background-1]
		isRepeat := seen[familyAt{p.Family, p.Path}] && !r.isBackground[probeNumber(i)]
		if cost > 0 && i > 0 && (cost > budget || lacksBackground || isRepeat) {
			leftOut[i] = true
			continue
		}
		seen[familyAt{p.Family, p.Path}] = true
		budget -= cost
	}
	return leftOut
}

// valuesIn returns how many values of the target a probe decodes or encodes at most.
func valuesIn(decodes bool, p probe.Probe) int {
	if p.Shared.Class == probe.AnyType {
		return 0
	}
	if !decodes && p.Call.Layout != "" {
		return 4 // indenting makes the output that much longer
	}
	return max(p.Call.Script.Calls, 1)
}

// canGrow reports whether a growing probe stays within reason. Thousands of large values would take gigabytes.
func (c *checker) canGrow(p probe.Probe) bool {
	const largestRepeated = 16 << 10
	return c.valueSize <= largestRepeated || p.Family.Code == family.LongString || p.Family.Code == family.ManyEscapes
}
