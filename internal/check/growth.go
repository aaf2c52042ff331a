package check

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/probe"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// A library is slow if a document of sizeRatio times the size takes it far more than sizeRatio
// times as long. Time that grows with the square of the size makes each byte sizeRatio times
// as costly. Caches, page faults and sorting make it up to about three times as costly.
const (
	sizeRatio = wire.GrowthStep * wire.GrowthStep
	// suspiciousGrowth is the growth of the time per byte that is looked at more closely, and slowGrowth that of a finding.
	suspiciousGrowth = 2.0
	slowGrowth       = 5.0
	// A finding also needs these margins over the baseline: in the growth, and in the time for the large document.
	growthMargin = 3.0
	timeMargin   = 2.0
	// leastSlowTime is what the large document must take. Below it, nobody is harmed.
	leastSlowTime = 10 * time.Millisecond
	// No document is made larger once it has largestGrowth bytes, or takes longestGrowth.
	largestGrowth = 1 << 20
	longestGrowth = 200 * time.Millisecond
)

func timePerByte(g wire.Growth) float64 { return float64(max(g.Time, 1)) / float64(g.Bytes) }

// A growthPair is the time for a small document, and for one of sizeRatio times the size.
type growthPair struct{ small, large wire.Growth }

// perByte returns how many times as long each byte of the large document takes.
func (g growthPair) perByte() float64 { return timePerByte(g.large) / timePerByte(g.small) }

func (g growthPair) isSuspicious() bool { return g.perByte() >= suspiciousGrowth }

func (g growthPair) isSlow() bool { return g.large.Time >= leastSlowTime && g.perByte() >= slowGrowth }

// isClearlySlow reports whether a larger size would add nothing to the evidence.
func (g growthPair) isClearlySlow() bool { return g.isSlow() && g.perByte() >= 1.5*slowGrowth }

func (g growthPair) String() string {
	describe := func(g wire.Growth) string {
		return units.Time(float64(g.Time)) + " for " + units.Size(float64(g.Bytes))
	}
	return fmt.Sprintf("%s, and %s", describe(g.small), describe(g.large))
}

// checkGrowth looks for time that grows faster than the input. It returns how many probes ran.
func (c *checker) checkGrowth(ctx context.Context, probes []probe.Probe) (ran int, err error) {
	if c.Quick {
		return 0, nil
	}
	sets := c.planGrowth(probes)
	for _, set := range sets {
		ran += len(set.probes)
	}
	// Each candidate goes through all sets at its own pace, since a slow one would keep the others waiting in each.
	return ran, parallel.Each(c.candidates, func(cand *runningCandidate) error {
		for _, set := range sets {
			if !slices.Contains(set.candidates, cand) {
				continue
			}
			for _, p := range set.probes {
				if err := c.checkGrowthOf(ctx, cand, set.op, p); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// A growthSet is the growing probes of one operation, with the candidates that get them.
type growthSet struct {
	op         result.Op
	probes     []probe.Probe
	candidates []*runningCandidate
}

// planGrowth returns a set for each operation that is timed.
func (c *checker) planGrowth(probes []probe.Probe) []growthSet {
	var sets []growthSet
	for _, op := range c.growthOps() {
		candidates := lists.Filter(c.probedForCalls(op.Decodes()), func(cand *runningCandidate) bool {
			return slices.Contains(cand.offered, op)
		})
		needed := lists.Filter(probes, func(p probe.Probe) bool {
			needs := func(cand *runningCandidate) bool { return cand.runOrInherit(probe.API{Op: op}, p) }
			return growsIn(op, p) && c.canGrow(p) && slices.ContainsFunc(candidates, needs)
		})
		sets = append(sets, growthSet{op: op, probes: needed, candidates: candidates})
	}
	return sets
}

// growthOps returns the operations in which growing probes are timed.
func (c *checker) growthOps() []result.Op {
	return lists.Filter([]result.Op{wire.Decode, wire.StreamDecode, wire.Encode, wire.StreamEncode}, func(op result.Op) bool {
		// An Encoder runs the same code as Marshal, so it is timed only where it is used.
		isStream := op == wire.StreamDecode || op == wire.StreamEncode && c.Reliance.Calls(op, cause.Cause{})
		return (slices.Contains(c.Ops, op) || isStream) && slices.Contains(c.baseline.offered, op)
	})
}

// growsIn reports whether a probe gives an operation more to do as it grows.
func growsIn(op result.Op, p probe.Probe) bool {
	if p.Call.Script.Calls > 0 {
		return op == wire.StreamDecode
	}
	// What is under an unknown key never gets into the value to encode.
	return op.Decodes() || p.Family.Variant != family.Skipped
}

func (c *checker) checkGrowthOf(ctx context.Context, cand *runningCandidate, op result.Op, p probe.Probe) error {
	if !cand.runOrInherit(probe.API{Op: op}, p) {
		return nil
	}
	cand.Check.ProbesRun++
	cand.history.learn(probe.API{Op: op}, p, nil)
	// One example is enough for an operation. Each takes long to confirm, and all have the same fix.
	onAnyInput := hazardKey{symptom: symptom{kind: result.Slow}}
	onThisInput := hazardKey{symptom: onAnyInput.symptom, family: p.Family}
	reported := cand.history.reported
	if reported[hazardIn{probe.API{Op: op}, onAnyInput}] || reported[hazardIn{probe.API{Op: op.Plain()}, onThisInput}] {
		return nil
	}

	m, size, err := c.compareGrowth(ctx, cand, op, p)
	if m == nil || m.fault != nil && cand.hasFault(op, m.fault) || m.kind == result.Rejects && c.callsMarshalersOften(p) {
		return err
	}
	cand.history.report(probe.API{Op: op}, onThisInput)
	if m.fault == nil {
		cand.history.report(probe.API{Op: op}, onAnyInput)
	}
	m.Path = p.Path
	m.Cause.Probe = p.Family
	f := m.finding(result.FromProbe, op)
	f.Input = diff.LongExcerpt(probe.Describe(p, op.Decodes()))
	if m.kind == result.Rejects {
		f.Input = diff.LongExcerpt(units.Size(float64(size)) + " of " + probe.Describe(p, op.Decodes()))
	}
	f.Exotic = m.kind != result.Rejects
	p.Call.At = size
	if op == wire.StreamDecode {
		p.Call.IO = call.Packets
	}
	f.Recipe = &p
	c.addHazard(cand, f)
	return nil
}

// callsMarshalersOften reports whether a larger document may mean more calls of the user's
// marshalers. One that fails now and then would look like a limit on the size.
func (c *checker) callsMarshalersOften(p probe.Probe) bool {
	switch p.Family.Code {
	case family.LongString, family.ManyEscapes:
		return false
	case family.ManyValues:
		return !c.target.IsPlainAt("")
	default:
		return mayHaveMarshalers(c.target)
	}
}

// compareGrowth returns nil unless the candidate is slow on a probe, or fails on a size that the baseline
// handles. size is that of the large document.
func (c *checker) compareGrowth(
	ctx context.Context, cand *runningCandidate, op result.Op, p probe.Probe,
) (_ *mismatch, size int, err error) {
	got, err := c.Memo.slowPairOf(ctx, &cand.session, op, p)
	fault := process.AsFault(err)
	if fault == nil && (err != nil || got == nil) {
		return nil, 0, err
	}
	size = largestGrowth
	if fault == nil {
		size = got.large.Bytes
	}

	c.baselineMu.Lock()
	defer c.baselineMu.Unlock()
	want, err := c.baseline.timePair(ctx, op, p, size)
	switch {
	case process.AsFault(err) != nil || err == nil && want == nil:
		return nil, 0, nil // there is nothing to compare with
	case err != nil:
		return nil, 0, err
	case fault != nil:
		return new(faultMismatch(fault)), size, nil
	case got.large.Refusal != "":
		return new(failedMismatch(wire.Outcome{Message: got.large.Refusal})), size, nil
	case got.perByte() < growthMargin*want.perByte() || float64(got.large.Time) < timeMargin*float64(want.large.Time):
		return nil, 0, nil
	}
	d := diff.Difference{Want: want.String(), Got: got.String()}
	return &mismatchesAs(result.Slow, cause.GrowsFaster, d)[0], size, nil
}

// findSlowPair returns two sizes between which the time grows too fast, or nil. If a size is refused, the pair
// has only that, as its large one. One quick call for each size clears most libraries, and only a suspect is timed with care.
func (s *session) findSlowPair(ctx context.Context, op result.Op, p probe.Probe) (*growthPair, error) {
	times, err := s.grow(ctx, op, p, 0)
	if err != nil || len(times) < 2 {
		return nil, err // what a library refuses at any size is for other probes to find
	}
	last := times[len(times)-1]
	if last.Refusal != "" {
		again, err := s.grow(ctx, op, p, last.Bytes)
		if len(again) == 0 || again[0].Refusal == "" {
			return nil, err
		}
		return &growthPair{large: last}, nil
	}
	if len(times) < 3 {
		return nil, nil
	}
	// Any one small size may have been slowed by noise, so the quickest of them is the measure.
	cheapest := slices.Min(lists.Map(times[:len(times)-2], timePerByte))
	if timePerByte(last) < suspiciousGrowth*cheapest {
		return nil, nil
	}
	// A single call is noisy, so the suspicion has to hold for the shortest of a few.
	size := last.Bytes
	pair, err := s.timePairWhile(ctx, op, p, size, growthPair.isSuspicious)
	// A square may only begin to show beside the linear part. So the size is raised until it does.
	for pair != nil && !pair.isClearlySlow() && size < largestGrowth && pair.large.Time < longestGrowth {
		size *= 2
		pair, err = s.timePairWhile(ctx, op, p, size, growthPair.isSuspicious)
	}
	if pair == nil || !pair.isSlow() {
		return nil, err
	}
	return pair, nil
}

// timePair returns the shortest of a few times for a size, and for a sizeRatio'th of it.
// Noise can only make a call longer. It returns nil if the library refuses the document.
func (s *session) timePair(ctx context.Context, op result.Op, p probe.Probe, size int) (*growthPair, error) {
	return s.timePairWhile(ctx, op, p, size, func(growthPair) bool { return true })
}

func (s *session) timePairWhile(
	ctx context.Context, op result.Op, p probe.Probe, size int, goOn func(growthPair) bool,
) (*growthPair, error) {
	const tries, longEnough = 2, 150 * time.Millisecond
	var pair growthPair
	// keepShortest reports false if there is no time.
	keepShortest := func(shortest *wire.Growth, size int) (bool, error) {
		times, err := s.grow(ctx, op, p, size)
		if len(times) == 0 || times[0].Refusal != "" {
			return false, err
		}
		if shortest.Bytes == 0 || times[0].Time < shortest.Time {
			*shortest = times[0]
		}
		return true, err
	}
	for range tries {
		if ok, err := keepShortest(&pair.small, size/sizeRatio); !ok {
			return nil, err
		}
	}
	for range tries {
		if ok, err := keepShortest(&pair.large, size); !ok || !goOn(pair) {
			return nil, err
		}
		// The time is the processor's, which no pause of the machine can stretch that far.
		if pair.large.Time > longEnough {
			break
		}
	}
	return &pair, nil
}

// grow times a probe at one size, or if that is 0 at ever larger ones.
func (s *session) grow(ctx context.Context, op result.Op, p probe.Probe, size int) (times []wire.Growth, err error) {
	_, err = s.ask(ctx, 1, func() (_ [][]wire.Outcome, err error) {
		times, err = s.worker.Grow(ctx, op, p, size)
		return nil, err
	})
	return times, err
}
