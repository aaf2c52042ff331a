package check

import (
	"cmp"

	kit "github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/probe"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A history is what one candidate has shown on the types of a module so far. It decides
// which of the shared probes the candidate still gets.
//
// Take a module with 200 fields of the type *string, tagged omitempty. The first gets about
// 250 probes. Say that five of them show a difference, for two reasons. The other 199 fields
// then get one probe for each reason, besides the few that every field gets. So a hazard is
// reported for a field only if it was seen there.
type history struct {
	// tried has the shared probes that have run.
	tried map[sharedProbe]sharedOutcome
	// traced has the hazards for which a probe is already repeated on a class of places.
	traced map[tracedHazard]bool
	// reported has the hazards that an earlier type has shown.
	reported map[hazardIn]bool
}

// A sharedProbe is the same for the probes that give one input to alike places.
type sharedProbe struct {
	api    probe.API
	family family.Family
	kit.Shared
}

// A sharedOutcome is what follows from a shared probe for the other places of its class.
type sharedOutcome struct {
	// repeat is set if they get the probe too.
	repeat bool
	// verdict is the best that a type can have if it is spared the probe. It is worse than
	// identical if the probe has shown a hazard that is not traced to every field.
	verdict result.Verdict
}

// A hazardIn is a hazard in one way to call the library.
type hazardIn struct {
	api probe.API
	hazardKey
}

// A tracedHazard is a hazard in one class of places. Ordinary input that shows it is repeated
// even if exotic input is too, since it makes the hazard a more likely one.
type tracedHazard struct {
	hazardIn
	class    string
	ordinary bool
}

func newHistory() *history {
	return &history{tried: map[sharedProbe]sharedOutcome{}, traced: map[tracedHazard]bool{}, reported: map[hazardIn]bool{}}
}

func sharedProbeOf(api probe.API, p probe.Probe) sharedProbe {
	return sharedProbe{api: api, family: p.Family, Shared: p.Shared}
}

// runOrInherit reports whether a candidate has to run a probe. If its history spares it that, it
// inherits the verdict from the place where the probe did run. So call it for every candidate.
func (c *runningCandidate) runOrInherit(api probe.API, p probe.Probe) bool {
	if p.Shared.Class == "" {
		return true
	}
	outcome, tried := c.history.tried[sharedProbeOf(api, p)]
	if !tried || outcome.repeat {
		return true
	}
	if outcome.verdict != result.Identical {
		c.inherited[api.Op] = result.Worse(outcome.verdict, cmp.Or(c.inherited[api.Op], result.Identical))
	}
	return false
}

// learn records the hazards that a probe has shown, which may be none.
func (h *history) learn(api probe.API, p probe.Probe, shown []*hazard) {
	if p.Shared.Class == "" {
		return
	}
	key := sharedProbeOf(api, p)
	outcome, tried := h.tried[key]
	if !tried {
		outcome.verdict = result.Identical
	}
	for _, hazard := range shown {
		traced := tracedHazard{hazardIn{api, hazard.key}, p.Shared.Class, p.IsOrdinary()}
		switch {
		case !hazard.isWorthTracing():
			outcome.verdict = result.Worse(outcome.verdict, hazard.mismatch.kind.Verdict())
		case !h.traced[traced]:
			h.traced[traced] = true
			outcome.repeat = true
		}
	}
	h.tried[key] = outcome
}

// report notes a hazard, and returns whether it is the first of its kind in the module.
func (h *history) report(api probe.API, key hazardKey) (isFirst bool) {
	isFirst = !h.reported[hazardIn{api, key}]
	h.reported[hazardIn{api, key}] = true
	return isFirst
}

// isWorthTracing reports whether to look for a hazard on every alike field. One that does
// not depend on the field is everywhere, and one that hangs would take too long.
func (h *hazard) isWorthTracing() bool {
	passedLimit := h.mismatch.fault != nil && h.mismatch.fault.Limit
	return h.probe.Family.DependsOnField() && !passedLimit
}
