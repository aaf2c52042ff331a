package check

import (
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/probe"
	"github.com/marshalbench/marshalbench/internal/result"
)

// TimeGrowthAhead times a job's growing probes before the job runs, until it is done or ctx ends.
// It is for the cores that other work leaves idle, and uses all but one.
//
// It judges nothing. The times go into the job's Memo, where [Run] finds them. Whatever
// is unfinished or has failed is left out, so that Run times it and reports the failure.
func TimeGrowthAhead(ctx context.Context, job Job) {
	if !job.Probe || len(job.Candidates) == 0 {
		return
	}
	c := newChecker(job)
	defer c.release()
	if err := c.startWorkers(ctx); err != nil {
		return
	}
	plan, err := c.planProbes(ctx)
	if err != nil {
		return
	}
	parallel.EachOnSpareCores(c.candidates, func(cand *runningCandidate) {
		if cand.buildsValues && !cand.Check.Class.IsOtherFormat() {
			c.timeGrowthOf(ctx, cand, plan.Growing)
		}
		cand.close()
	})
}

// timeGrowthOf stops at the first error.
func (c *checker) timeGrowthOf(ctx context.Context, cand *runningCandidate, probes []probe.Probe) {
	for _, op := range c.growthOps() {
		for _, p := range probes {
			if !slices.Contains(cand.offered, op) || !growsIn(op, p) || !c.canGrow(p) {
				continue
			}
			pair, err := c.Memo.slowPairOf(ctx, &cand.session, op, p)
			if err != nil {
				return
			}
			if pair != nil {
				break // it is probably a finding, after which a check skips the operation's other probes
			}
		}
	}
}

// slowPairOf is like [session.findSlowPair], but times a probe only once for a candidate.
func (m *Memo) slowPairOf(ctx context.Context, s *session, op result.Op, p probe.Probe) (*growthPair, error) {
	find := func() (*growthPair, error) { return s.findSlowPair(ctx, op, p) }
	if m == nil {
		return find()
	}
	return m.growth.recallOrAsk(s.program, op, []probe.Probe{p}, find)
}

// memory makes a pair an [answer]. It is too small to count.
func (*growthPair) memory() int { return 0 }
