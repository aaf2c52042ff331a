package measure

import (
	"context"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/process"
)

// runFork measures each series once, in fresh workers that take turns. Forks are numbered from 0.
func (m *meter) runFork(ctx context.Context, fork int, series []*Series) error {
	part := m.parts[fork%len(m.parts)]
	runners := make([]*runner, len(series))
	for i, s := range series {
		runners[i] = &runner{Series: s}
	}
	defer closeAll(runners)

	m.shuffle(runners)
	err := startEach(runners, func(r *runner) error {
		documents := m.documentsFor(r.Series, part, fork)
		r.toVerify = documentsToVerify(documents, fork)
		if err := r.learnFreshResults(ctx, r.toVerify); err != nil {
			return m.recordFault(r.Series, err)
		}
		return m.recordFault(r.Series, r.startAndWarmUp(ctx, documents, fork))
	})
	if err != nil {
		return err
	}
	pinToOneCore(runners)
	if err := m.takeTurns(ctx, runners); err != nil {
		return err
	}
	if m.Latency {
		if err := m.measureLatencies(ctx, runners); err != nil {
			return err
		}
	}
	if err := m.verifyAll(ctx, runners); err != nil {
		return err
	}
	for _, r := range runners {
		if r.isRunning() {
			r.recordFork(part)
		}
	}
	return nil
}

// startEach calls start for the runners in parallel. A worker is often idle while it starts, so more
// start at once than there are cores. But not if that would pause the long collections of a warm-up.
func startEach(runners []*runner, start func(*runner) error) error {
	if slices.ContainsFunc(runners, func(r *runner) bool { return r.plan.collection >= longCollection }) {
		return parallel.Each(runners, start)
	}
	return parallel.EachWaiting(runners, start)
}

// pinToOneCore puts all workers that use one processor on the same core. Cores differ in speed,
// by their kind or by what else runs on them. That cancels out in a ratio only if both workers
// ran on the same one.
func pinToOneCore(runners []*runner) {
	core := process.CurrentCore()
	for _, r := range runners {
		if r.isRunning() && r.Condition.CPU == 1 {
			r.worker.Pin(core)
		}
	}
}

// closeAll closes the workers in parallel, and waits for them.
func closeAll(runners []*runner) {
	var closing sync.WaitGroup
	for _, r := range runners {
		if r.worker != nil {
			closing.Go(r.worker.Close)
		}
	}
	closing.Wait()
}

// documentsFor returns the documents that a series loads in a fork. If it times only a subset,
// they are shuffled, in the same way for every series in that fork.
func (m *meter) documentsFor(s *Series, p part, fork int) [][]byte {
	documents := p.documents
	if s.plan.subsetCalls > 0 {
		documents = slices.Clone(documents)
		random := rand.New(rand.NewPCG(m.Seed, uint64(fork+1)))
		random.Shuffle(len(documents), reflect.Swapper(documents))
	}
	return Spread(documents, s.Condition.Goroutines)
}

// takeTurns runs the timed calls of a fork. In each round, every runner may take one turn, in a
// random order. One that waits for a collection to end may need more rounds than were planned.
func (m *meter) takeTurns(ctx context.Context, runners []*runner) error {
	rounds := 1
	var planned time.Duration
	for _, r := range lists.Filter(runners, (*runner).isRunning) {
		rounds = max(rounds, r.plannedSlices())
		planned += r.progressPerFork
	}
	hasCallsLeft := func(r *runner) bool { return r.isRunning() && r.callsLeft() > 0 }
	for round := 1; slices.ContainsFunc(runners, hasCallsLeft); round++ {
		if err := m.runRound(ctx, runners, round, rounds); err != nil {
			return err
		}
		if round <= rounds {
			m.Done(planned / time.Duration(rounds))
		}
	}
	for _, r := range lists.Filter(runners, (*runner).isRunning) {
		if err := m.recordFault(r.Series, r.endTurns(ctx)); err != nil {
			return err
		}
	}
	return nil
}

func (m *meter) runRound(ctx context.Context, runners []*runner, round, rounds int) error {
	m.shuffle(runners)
	for _, r := range runners {
		if !r.isRunning() {
			continue
		}
		turn, hasTurn := r.nextTurn(round, rounds)
		if !hasTurn {
			continue
		}
		if err := m.recordFault(r.Series, r.takeTurn(ctx, turn)); err != nil {
			return err
		}
	}
	return nil
}

func (m *meter) shuffle(runners []*runner) {
	m.random.Shuffle(len(runners), reflect.Swapper(runners))
}
