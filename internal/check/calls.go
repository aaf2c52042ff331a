package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/probe"
	"github.com/marshalbench/marshalbench/internal/result"
)

// This file is about the calls that a run does not ask for, and probes all the same: streams,
// options, indenting and Valid. Each [probe.CallSet] gets a [probeRun] of its own. Those give no
// verdicts, and report only what the plain operations have not shown.

// planCalls returns the sets of probes that any candidate still needs.
func (c *checker) planCalls(plan probe.Plan) []probe.CallSet {
	probed := map[bool][]*runningCandidate{true: c.probedForCalls(true), false: c.probedForCalls(false)}
	return plan.CallSets(c.Ops, func(api probe.API, p probe.Probe) bool {
		// Unless the code calls SetIndent, it is enough that MarshalIndent gets the probes on single fields.
		isDispensable := c.Quick || api.Option == call.SetIndent && p.Path != ""
		if isDispensable && !c.Reliance.Calls(api.Op, causeIn(api)) {
			return false
		}
		candidates := probed[api.Op.Decodes()]
		if c.Module != nil && p.Shared.Class == "" {
			// Each type of an audit gets these, so only the few on a whole value run, and only if they matter.
			_, isUsed := c.Reliance.Of(api.Op, causeIn(api), c.Ops)
			return isUsed && p.Path == "" && len(candidates) > 0
		}
		return slices.ContainsFunc(candidates, func(cand *runningCandidate) bool { return cand.runOrInherit(api, p) })
	})
}

func causeIn(api probe.API) cause.Cause {
	return cause.Cause{Details: cause.Details{Option: api.Option, Layout: api.Layout}}
}

// callName returns the name that encoding/json has for a way to call a library.
func callName(api probe.API) string {
	switch {
	case api.Op == wire.Valid:
		return "Valid"
	case api.Op == wire.Token:
		return "Token"
	case api.Option != "":
		return string(api.Option)
	case api.Op.Decodes():
		return "NewDecoder"
	}
	return "NewEncoder"
}

// probedForCalls returns the Go libraries for JSON that are probed in decoding, or else in encoding.
func (c *checker) probedForCalls(decoding bool) []*runningCandidate {
	return slices.DeleteFunc(slices.Clone(c.candidates), func(cand *runningCandidate) bool {
		isFit := func(op result.Op) bool { return op.Decodes() == decoding && c.isFitForProbes(cand, op) }
		return !cand.buildsValues || cand.Check.Class.IsOtherFormat() || !slices.ContainsFunc(c.Ops, isFit)
	})
}

// probeCalls runs one set.
func (c *checker) probeCalls(ctx context.Context, set probe.CallSet) (*probeRun, error) {
	r := newProbeRun(c, set.API, set.Probes, c.probedForCalls(set.Op.Decodes()))
	r.isCallSet = true
	return r, r.run(ctx)
}

// simplerThan returns the ways to call a library whose findings count wherever those of api
// do. What one of them has shown need not be reported again.
func simplerThan(api probe.API) []probe.API {
	simpler := []probe.API{{Op: wire.Encode}, {Op: wire.StreamEncode}}
	switch {
	case api.Op == wire.Valid || api.Option.Reformats():
		simpler = nil
	case api.Op == wire.Token:
		simpler = []probe.API{{Op: wire.Decode}, {Op: wire.Token}}
	case api.Op.Decodes():
		simpler = []probe.API{{Op: wire.Decode}, {Op: wire.StreamDecode}}
	case api.Option == call.MarshalIndent:
		simpler = simpler[:1]
	}
	if api.Layout != "" {
		simpler = append(simpler, probe.API{Op: api.Op, Option: api.Option, Layout: call.Spaces})
	}
	return slices.DeleteFunc(simpler, func(other probe.API) bool { return other == api })
}

// A plainProbe is a document or a value of the plan, by its number.
type plainProbe struct {
	decodes bool
	number  int
	// indentedBy is set if that option has indented the value with spaces.
	indentedBy call.Option
}

// repeatsSimplerCall reports whether a hazard of a call set has shown in a simpler call too.
func (r *probeRun) repeatsSimplerCall(c *probedCandidate, h *hazard) bool {
	m := h.mismatch
	// White space is what indenting is about, whatever Marshal does with it.
	isOfIndenting := r.Op == wire.Indent && m.Cause.Code == cause.WhiteSpace
	onOrigin, hasOriginRun := c.shownOn[plainProbe{decodes: r.Op.Decodes(), number: h.probe.Origin}]
	withSpaces, wasIndented := c.shownOn[plainProbe{number: h.probe.Origin, indentedBy: r.Option}]
	switch {
	case !isOfIndenting && slices.Contains(onOrigin, symptomAt{symptomOf(m), m.Pattern}):
		return true
	case r.Layout != "" && wasIndented:
		return slices.ContainsFunc(withSpaces, func(s symptomAt) bool { return s.symptom == symptomOf(m) })
	case hasOriginRun && m.kind != result.Error && r.Op != wire.Indent:
		// A simpler call may have a hazard on input of the same family, but on this input it is right.
		return false
	case r.repeatsDecoding(c, h):
		return true
	}
	return slices.ContainsFunc(simplerThan(r.API), func(simpler probe.API) bool {
		return c.history.reported[hazardIn{simpler, h.key}] && (!isOfIndenting || simpler.Op == wire.Indent)
	})
}

// repeatsDecoding reports whether a hazard has also shown in Unmarshal, or in Decode
// without the other methods that a script calls in between.
func (r *probeRun) repeatsDecoding(c *probedCandidate, h *hazard) bool {
	key := h.key
	key.cause.Method = ""
	hasShownIn := func(op result.Op) bool {
		return c.history.reported[hazardIn{probe.API{Op: op}, key}] || c.history.reported[hazardIn{probe.API{Op: op, Option: r.Option}, key}]
	}

	m := h.mismatch
	if r.Op == wire.Token && m.calls > 0 && h.probe.Call.Script.Method(m.calls-1) == call.Decode {
		return hasShownIn(wire.Decode) || hasShownIn(wire.StreamDecode)
	}
	// Code checks for an error in the same way, whichever call has returned it.
	return m.kind == result.Error && hasShownIn(wire.Decode)
}

// addHazard gives a candidate a finding on a probe. It is an unused one if it is
// on a call that neither the module nor the run makes.
func (c *checker) addHazard(cand *runningCandidate, f result.Finding) {
	sites, counts := c.Reliance.Of(f.Op, f.FullCause(), c.Ops)
	if !counts {
		cand.Check.AddUnused(f)
		return
	}
	for _, site := range sites[:min(len(sites), result.MaxPaths)] {
		f.ReliedOn = append(f.ReliedOn, fmt.Sprintf("%s:%d", site.File, site.Line))
	}
	cand.Check.Add(f)
}
