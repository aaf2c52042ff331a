package check

import (
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/probe"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

// conclude shrinks the player's hazards and makes findings of them.
func (r *round) conclude(ctx context.Context, p *player) error {
	switch {
	case r.baseFault.exhausted() || r.ran == 0:
		p.Check.Reason = "too few probes ran for a verdict: the type's own code ends or hangs the process on them"
	case p.Check.Class == result.Binary:
		p.Check.SetProbes(r.op, result.Equivalent)
	default:
		p.Check.SetProbes(r.op, result.Identical)
	}
	for _, h := range p.hazards.all {
		small, d := r.shrink(ctx, &p.session, h.probe, h.discrepancy)
		f := result.Finding{
			Source: result.FromProbe, Op: r.op, Kind: d.kind, Path: diff.Display(h.Path), Explanation: h.explanation,
			Input: diff.Shorten(probe.Describe(small, r.op.Decodes())), Want: d.Want, Got: d.Got, Recipe: &small,
		}
		for _, path := range h.paths {
			if path != h.Path && path != "" && len(f.Paths) < maxPaths {
				f.Paths = append(f.Paths, diff.Display(path))
			}
		}
		p.Check.Add(f)
	}
	return ctx.Err()
}

// shows returns how a candidate departs from the baseline on one probe. ok is
// false if the baseline gives nothing to compare with.
func (r *round) shows(ctx context.Context, s *session, p probe.Probe) (found []discrepancy, ok bool) {
	r.mu.Lock()
	want, err := r.base.probeOne(ctx, r.op, p)
	r.mu.Unlock()
	if err != nil || !want.isSound() {
		return nil, false
	}
	got, err := s.probeOne(ctx, r.op, p)
	if err != nil {
		return nil, false
	}
	return r.compareProbe(p, want.observation, got), true
}

// shrink returns a smaller probe with the same discrepancy.
func (r *round) shrink(ctx context.Context, s *session, p probe.Probe, d discrepancy) (probe.Probe, discrepancy) {
	tries := 40
	if d.fatal {
		tries = 3
	}
	if d.limit {
		tries = 0
	}
	small := probe.Shrink(p, tries, func(smaller probe.Probe) bool {
		// Without its base or its odd part, a failure may well remain for another reason.
		if d.isAboutAcceptance() && d.kind != result.Crash && !p.Random && len(p.Input)+len(p.Base) < 200 {
			return false
		}
		found, _ := r.shows(ctx, s, smaller)
		i := slices.IndexFunc(found, func(other discrepancy) bool {
			return other.kind == d.kind && other.Cause == d.Cause && other.Path == d.Path &&
				withoutNumbers(other.Want+other.Got) == withoutNumbers(d.Want+d.Got)
		})
		if i >= 0 {
			d = found[i]
		}
		return i >= 0
	})
	return small, d
}

// findAlternatives shares workers, since a library may take long to compile for a type.
func (r *round) findAlternatives(ctx context.Context) {
	sessions := map[process.Program]*session{}
	for _, p := range r.players {
		sessions[p.program] = &p.session
	}
	for _, p := range r.players {
		for _, sibling := range p.siblings {
			if sessions[sibling.Program] == nil {
				sessions[sibling.Program] = &session{program: sibling.Program}
				defer sessions[sibling.Program].close()
			}
			r.tryAlternative(ctx, p, sibling.ID, sessions[sibling.Program])
		}
	}
}

// tryAlternative tries each finding's input on another configuration of the library.
func (r *round) tryAlternative(ctx context.Context, p *player, id candidate.ID, s *session) {
	const largest = 64 << 10
	for i := range p.Check.Findings {
		f := &p.Check.Findings[i]
		if f.Op != r.op || f.Kind == result.Hang || f.Recipe == nil || len(f.Recipe.Input)+len(f.Recipe.Base) > largest {
			continue
		}
		has := func(s *session) (bool, bool) {
			found, ok := r.shows(ctx, s, *f.Recipe)
			return slices.ContainsFunc(found, func(d discrepancy) bool {
				return d.isAboutAcceptance() || diff.Display(d.Path) == f.Path && (d.kind == f.Kind || d.kind != result.Bytes)
			}), ok
		}
		// A probe is observed less closely than a sample, so it may show nothing in either.
		if f.Source == result.FromSample {
			if own, _ := has(&p.session); !own {
				continue
			}
		}
		if theirs, ok := has(s); ok && !theirs {
			f.Alternatives = append(f.Alternatives, id)
		}
	}
}
