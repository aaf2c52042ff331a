package check

import (
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/probe"
	"github.com/marshalbench/marshalbench/internal/result"
)

// tryProbe returns how a candidate differs from the baseline on one probe. ok is
// false if either gives nothing to compare with.
func (r *probeRun) tryProbe(ctx context.Context, s *session, p probe.Probe) (found []mismatch, ok bool) {
	r.baselineMu.Lock()
	want, err := r.baseline.probeOne(ctx, r.Op, p)
	r.baselineMu.Unlock()
	if err != nil || !want.isUsable() {
		return nil, false
	}
	got, err := s.probeOne(ctx, r.Op, p)
	if err != nil || got.fault == nil && got.observation[0].Step == wire.Inapplicable {
		return nil, false
	}
	return r.compareProbe(p, want.observation, got), true
}

// shrink returns a smaller probe that has the same mismatch, and that mismatch.
func (r *probeRun) shrink(ctx context.Context, s *session, p probe.Probe, m mismatch) (probe.Probe, mismatch) {
	shows := func(smaller probe.Probe) bool {
		found, _ := r.tryProbe(ctx, s, smaller)
		i := slices.IndexFunc(found, func(other mismatch) bool { return isSameMismatch(other, m) })
		if i < 0 {
			return false
		}
		m = found[i]
		return true
	}
	// A finding names a reader only if it takes that reader to show.
	if p.Call.IO.OnlyDivides() && (m.fault == nil || !m.fault.Limit) {
		plain := p
		plain.Call.IO, plain.Call.At = "", 0
		if shows(plain) {
			p = plain
		}
	}
	// Where a reader stops is an offset, which would mean something else in a shorter input.
	if p.Call.At == 0 {
		p = probe.Shrink(p, shrinkTries(p, m), shows)
	}
	return p, m
}

// shrinkTries returns how many smaller probes may be tried.
func shrinkTries(p probe.Probe, m mismatch) int {
	const shortProbe = 200 // bytes
	isRefusal := m.isAboutAcceptance() && m.kind != result.Crash || m.kind == result.Error
	switch {
	case m.fault != nil && m.fault.Limit:
		return 0 // each try would run into the limit
	case p.Family.Code == family.Cycle:
		return 0 // it has nothing to drop
	case isRefusal && !p.Random && len(p.Input)+len(p.Base) < shortProbe:
		return 0 // without its odd part, a probe may still be refused, for another reason
	case p.Call.Script.Calls > 0 && len(p.Input)+len(p.Base) < shortProbe:
		return 0
	case p.Call.Script.Calls > 0 && m.fault == nil:
		return 12 // each try makes several calls
	case m.fault != nil:
		return 3 // each try costs a process
	}
	return 40
}

func isSameMismatch(a, b mismatch) bool {
	return a.kind == b.kind && a.Cause == b.Cause && a.Path == b.Path &&
		withoutNumbers(a.Want+a.Got) == withoutNumbers(b.Want+b.Got)
}
