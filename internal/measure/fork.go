package measure

import (
	"context"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/process"
)

// fork measures the series once each, in fresh workers that take turns.
func (m *meter) fork(ctx context.Context, number int, series []*Series) error {
	part := m.parts[number%len(m.parts)]
	runners := make([]*runner, len(series))
	for i, s := range series {
		runners[i] = &runner{Series: s}
	}
	defer closeAll(runners)

	m.shuffle(runners)
	if err := parallel.Each(runners, func(r *runner) error {
		return m.settle(r.Series, r.warm(ctx, m.documentsFor(r.Series, part, number), number))
	}); err != nil {
		return err
	}
	// Cores differ in speed at any moment, by kind or by what shares them, and
	// that cancels in a ratio only if all take their turns on the same one.
	core := process.CurrentCore()
	for _, r := range runners {
		if r.isRunning() && r.Condition.CPU == 1 {
			r.worker.Pin(core)
		}
	}
	if err := m.takeTurns(ctx, runners); err != nil {
		return err
	}
	for _, r := range runners {
		// The series that links groups has no latencies of its own.
		if m.Latency && r.isRunning() && r.Latencies != nil {
			if err := m.settle(r.Series, r.timeCalls(ctx)); err != nil {
				return err
			}
		}
	}
	for _, r := range runners {
		if r.isRunning() {
			r.finish(part)
		}
	}
	return nil
}

func closeAll(runners []*runner) {
	var closing sync.WaitGroup
	for _, r := range runners {
		if r.worker != nil {
			closing.Go(r.worker.Close)
		}
	}
	closing.Wait()
}

// documentsFor gives all series of a condition the same documents in the same order.
func (m *meter) documentsFor(s *Series, p part, fork int) [][]byte {
	documents := p.documents
	if s.plan.window > 0 {
		documents = slices.Clone(documents)
		rand.New(rand.NewPCG(m.Seed, uint64(fork+1))).Shuffle(len(documents), reflect.Swapper(documents))
	}
	return Spread(documents, s.Condition.Goroutines)
}

// takeTurns gives a candidate with more to do longer slices, not more of them, so
// that all span the same stretch of time.
func (m *meter) takeTurns(ctx context.Context, runners []*runner) error {
	length := sliceTime
	if slices.ContainsFunc(m.Conditions, func(c Condition) bool { return c.CPU > 1 || c.Goroutines > 1 }) {
		length = parallelSliceTime
	}
	rounds := max(int(m.Time/Forks/length), 1)
	for round := 1; round <= rounds; round++ {
		m.shuffle(runners)
		var planned time.Duration
		for _, r := range runners {
			planned += r.share / time.Duration(rounds)
			if !r.isRunning() {
				continue
			}
			due := r.plan.calls() * round / rounds
			if round < rounds {
				due -= due % r.Condition.Goroutines // so that none sits out a slice
			}
			if due > r.calls {
				if err := m.settle(r.Series, r.run(ctx, due-r.calls)); err != nil {
					return err
				}
			}
		}
		m.Done(planned)
	}
	return nil
}

func (m *meter) shuffle(runners []*runner) { m.random.Shuffle(len(runners), reflect.Swapper(runners)) }
