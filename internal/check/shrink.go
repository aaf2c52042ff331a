package check

import (
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/probe"
	"github.com/marshalbench/marshalbench/internal/result"
)

// tryProbe returns how a candidate differs from the baseline on one probe. ok is
// false if the baseline gives nothing to compare with.
func (r *probeRun) tryProbe(ctx context.Context, s *session, p probe.Probe) (found []mismatch, ok bool) {
	r.mu.Lock()
	want, err := r.baseline.probeOne(ctx, r.op, p)
	r.mu.Unlock()
	if err != nil || !want.isUsable() {
		return nil, false
	}
	got, err := s.probeOne(ctx, r.op, p)
	if err != nil {
		return nil, false
	}
	return r.compareProbe(p, want.observation, got), true
}

// shrink returns a smaller probe that has the same mismatch, and that mismatch.
func (r *probeRun) shrink(ctx context.Context, s *session, p probe.Probe, m mismatch) (probe.Probe, mismatch) {
	small := probe.Shrink(p, shrinkTries(p, m), func(smaller probe.Probe) bool {
		found, _ := r.tryProbe(ctx, s, smaller)
		i := slices.IndexFunc(found, func(other mismatch) bool { return isSameMismatch(other, m) })
		if i < 0 {
			return false
		}
		m = found[i]
		return true
	})
	return small, m
}

// shrinkTries returns how many smaller probes may be tried.
func shrinkTries(p probe.Probe, m mismatch) int {
	const shortProbe = 200 // bytes
	switch {
	case m.fault != nil && m.fault.Limit:
		return 0 // each try would run into the limit
	case m.isAboutAcceptance() && m.kind != result.Crash && !p.Random && len(p.Input)+len(p.Base) < shortProbe:
		return 0 // without its odd part, a probe may still be refused, for another reason
	case m.fault != nil:
		return 3 // each try costs a process
	}
	return 40
}

func isSameMismatch(a, b mismatch) bool {
	return a.kind == b.kind && a.Cause == b.Cause && a.Path == b.Path &&
		withoutNumbers(a.Want+a.Got) == withoutNumbers(b.Want+b.Got)
}
