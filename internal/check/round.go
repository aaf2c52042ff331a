package check

import (
	"context"
	"slices"
	"sync"

	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/probe"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A batch bounds how many observations are in memory at once.
const batchProbes, batchObserved = 256, 16 << 20

// A round is the probing of one operation.
type round struct {
	*checker
	op     result.Op
	target shape.Shape
	probes []probe.Probe
	// isBackground is by number, and has the probes that others are told from.
	isBackground map[int]bool
	// moody is set if the user's code runs, which alone can make the baseline vary.
	moody   bool
	players []*player

	ran, setAside int
	largest       int      // of the baseline's dumps so far
	filled        []string // the paths that got an ordinary value

	mu        sync.Mutex // players take turns with the baseline
	baseFault kin
	doubts    map[int]*doubt // by index, in the current batch
}

// A player is an entrant in a round.
type player struct {
	*entrant
	faults  kin
	hazards hazards
	// backgrounds has what showed on each background probe, by its number.
	backgrounds map[int]map[occurrence]bool
}

func newRound(c *checker, op result.Op, target shape.Shape, probes []probe.Probe) *round {
	r := &round{checker: c, op: op, target: target, probes: probes, isBackground: map[int]bool{}}
	for _, p := range probes {
		r.isBackground[p.Background] = true
	}
	r.moody = slices.ContainsFunc(target, func(t shape.Type) bool {
		return t.Name != "" && t.Scalar != shape.Time && t.Scalar != shape.Raw && t.Scalar != shape.Number
	})
	for _, e := range c.entrants[1:] {
		// A binary format cannot read JSON, and a worker that is not Go cannot build a value.
		able := e.Check.Class != result.Binary && op.Decodes() || e.buildsValues && !op.Decodes()
		if able && e.Check.Ops[op].Samples.Probed() {
			r.players = append(r.players, &player{entrant: e, backgrounds: map[int]map[occurrence]bool{}})
		}
	}
	return r
}

func (r *round) run(ctx context.Context) error {
	if len(r.players) == 0 {
		return nil
	}
	if err := r.refill(ctx); err != nil {
		return err
	}
	for first, end := 0, 1; first < len(r.probes); first = end {
		if first > 0 {
			end = min(first+min(batchProbes, 1+batchObserved/(r.largest+1)), len(r.probes))
		}
		if err := r.batch(ctx, first, end); err != nil {
			return err
		}
		r.Done(end - first)
	}
	r.entrants[0].Check.SetProbes(r.op, result.Identical)
	if err := parallel.Each(r.players, func(p *player) error { return r.conclude(ctx, p) }); err != nil {
		return err
	}
	r.findAlternatives(ctx)
	return ctx.Err()
}

// refill repeats value probes among filled neighbours where zero ones cannot be
// encoded, by the baseline or by a player. A failure there would hide all else.
func (r *round) refill(ctx context.Context) error {
	filled := slices.IndexFunc(r.probes, func(p probe.Probe) bool { return p.Filled })
	if filled < 0 {
		return nil
	}
	var backgrounds []int
	for i, p := range r.probes {
		if r.isBackground[i+1] && len(p.Base) == 0 {
			backgrounds = append(backgrounds, i)
		}
	}
	sessions := []*session{&r.base.session}
	for _, p := range r.players {
		sessions = append(sessions, &p.session)
	}
	failing := map[int]bool{}
	for _, s := range sessions {
		// A few at a time, for the memory.
		faults := new(kin)
		for indexes := range slices.Chunk(backgrounds, 16) {
			seen, err := s.probeEach(ctx, r.op, r.probes, indexes, faults)
			if err != nil {
				return err
			}
			for _, i := range indexes {
				failing[i+1] = failing[i+1] || seen[i].observation == nil || seen[i].failure() != nil
			}
		}
	}
	var again []probe.Probe
	for _, p := range r.probes {
		if failing[p.Background] && len(p.Base) == 0 {
			p.Base, p.Background = r.probes[filled].Base, filled+1
			again = append(again, p)
		}
	}
	r.probes = slices.Concat(r.probes, again)
	return nil
}

func (r *round) batch(ctx context.Context, first, end int) error {
	var indexes []int
	for i := first; i < end; i++ {
		indexes = append(indexes, i)
	}
	want, err := r.base.probeEach(ctx, r.op, r.probes, indexes, &r.baseFault)
	if err != nil {
		return err
	}
	indexes = slices.DeleteFunc(indexes, func(i int) bool { return !r.admit(r.probes[i], want[i]) })
	r.doubts = map[int]*doubt{}

	return parallel.Each(r.players, func(p *player) error {
		own := slices.DeleteFunc(slices.Clone(indexes), func(i int) bool { return !p.takes(r.probes[i], want[i]) })
		got, err := p.probeEach(ctx, r.op, r.probes, own, &p.faults)
		if err != nil {
			return err
		}
		p.Check.ProbesRun += len(got)
		p.Check.ProbesSkipped += len(own) - len(got)
		for _, i := range own {
			if seen, ok := got[i]; ok {
				if err := r.weigh(ctx, p, i, want[i].observation, seen); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// admit reports whether the baseline has given something to compare with, and counts the probe.
func (r *round) admit(p probe.Probe, want sighting) bool {
	if !want.isSound() {
		// A document that the baseline refuses just gives no value to encode.
		if want.observation == nil || slices.ContainsFunc(want.observation, func(o wire.Outcome) bool { return o.Panicked }) {
			r.setAside++
		}
		return false
	}
	r.ran, r.largest = r.ran+1, max(r.largest, len(want.observation[0].Data))
	if p.Fills && want.failure() == nil {
		r.filled = append(append(r.filled, p.Path), p.Packed...)
	}
	return true
}

// takes reports whether a probe applies to the player.
func (p *player) takes(pr probe.Probe, want sighting) bool {
	if p.Check.Class == result.Binary {
		// That JSON has no form for a value says nothing about another format.
		return want.failure() == nil
	}
	return p.buildsValues || len(pr.Base) == 0 && len(pr.Edits) == 0
}
