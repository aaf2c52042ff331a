package check

import (
	"bytes"
	"context"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/probe"
)

// nextBatch returns the indexes of the next probes that any candidate gets, and the index to go on from.
func (r *probeRun) nextBatch(first, size int) (indexes []int, end int) {
	for end = first; end < len(r.probes) && len(indexes) < size; end++ {
		if r.isVariant && !getsToVariant(r.Op, r.probes[end]) {
			continue
		}
		isNeeded := false
		for _, c := range r.probed {
			isNeeded = c.runOrInherit(r.API, r.probes[end]) || isNeeded
		}
		if isNeeded && !r.leftOut[end] {
			indexes = append(indexes, end)
		}
	}
	return indexes, end
}

// runBatch runs some probes with the baseline, and then with all candidates at once.
func (r *probeRun) runBatch(ctx context.Context, indexes []int) error {
	if len(r.baseline.variations.seen) > 0 {
		r.baseline.answers.discard()
	}
	want, err := r.baseline.probeEach(ctx, r.Op, r.probes, indexes, &r.baselineBudget)
	if err != nil {
		return err
	}
	for _, i := range indexes {
		r.count(r.probes[i], want[i])
		if r.Module != nil && !r.Op.Decodes() && !r.isCallSet {
			r.noteOutput(i, want[i].output())
		}
	}
	r.reruns = map[int]*baselineRerun{}

	return parallel.EachWaiting(r.probed, func(c *probedCandidate) error {
		own := r.ownProbes(c, indexes, want)
		results, err := c.probeEach(ctx, r.Op, r.probes, own, &c.budget)
		if err != nil {
			return err
		}
		c.Check.ProbesSkipped += len(own) - len(results)
		for _, i := range own {
			got, ran := results[i]
			if !r.isCallSet && (!ran || got.fault != nil) {
				c.endedBy[plainProbe{decodes: r.Op.Decodes(), number: probeNumber(i)}] = true
			}
			if !ran {
				continue
			}
			if err := r.addHazards(ctx, c, i, want[i].observation, got); err != nil {
				return err
			}
		}
		return nil
	})
}

// noteOutput takes what the baseline has encoded for the probe at an index.
func (r *probeRun) noteOutput(index int, output []byte) {
	p := r.probes[index]
	if r.isBackground[probeNumber(index)] {
		r.backgroundOutputs[probeNumber(index)] = output
	}
	if !bytes.Equal(output, r.backgroundOutputs[p.Background]) {
		r.isWritten[p.Path] = true
	}
}

// ownProbes returns the indexes of those probes in a batch that a candidate gets.
func (r *probeRun) ownProbes(c *probedCandidate, indexes []int, want map[int]probeResult) []int {
	var own, unusable []int
	for _, i := range indexes {
		switch {
		case !c.runOrInherit(r.API, r.probes[i]):
		case r.isCallSet && r.wouldEnd(c, i):
			c.Check.ProbesSkipped++
		case !want[i].isUsable():
			unusable = append(unusable, i)
		case c.takes(r.probes[i], want[i]):
			own = append(own, i)
		}
	}
	for _, i := range unusable {
		if r.isBackground[probeNumber(i)] {
			c.failedOn[probeNumber(i)] = true
		}
		// The baseline refuses the document that the value is built from, and will at any alike place.
		if want[i].observation != nil && !want[i].panicked() {
			r.learn(c, r.probes[i], nil)
		}
	}
	return own
}

// wouldEnd reports whether a probe of a call set, or one that it builds on, has ended a candidate's worker in the plain call.
func (r *probeRun) wouldEnd(c *probedCandidate, index int) bool {
	p := r.probes[index]
	if c.endedBy[plainProbe{decodes: r.Op.Decodes(), number: p.Origin}] {
		return true
	}
	return p.Background != 0 && r.wouldEnd(c, p.Background-1)
}

// count adds a probe to the coverage, by the baseline's result.
func (r *probeRun) count(p probe.Probe, want probeResult) {
	switch {
	case want.observation == nil || want.panicked():
		r.setAside++
	case want.observation[0].Step == wire.Inapplicable:
		r.notOffered++
	case !want.isUsable():
		// The baseline refuses the document that the value is built from, so there is no probe.
	default:
		r.ran++
		r.largestDump = max(r.largestDump, len(want.observation[0].Data), len(want.output()))
		if p.Fills && want.failure() == nil {
			r.filled = append(r.filled, p.Path)
			r.filled = append(r.filled, p.Packed...)
		}
	}
}
