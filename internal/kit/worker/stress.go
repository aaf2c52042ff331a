package worker

import (
	"bytes"
	"runtime"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// A stress runs in bursts, with a heartbeat after each. It ends once it has had
// both its time and its least number of bursts.
const (
	stressTime = 200 * time.Millisecond
	burstTime  = stressTime / 10
	minBursts  = 2
)

// stress looks whether results stay the same while goroutines call at once. Each
// document is handled alone, then together with the others, then alone again.
func (s *session) stress(request wire.Request, documents [][]byte) error {
	pool, failure := s.newPool(request, documents)
	if failure != nil {
		return s.host.send(wire.Reply{Failure: failure})
	}
	defer pool.stop()

	runners := make([]*stressRunner, len(pool.shards))
	for i, sh := range pool.shards {
		r := &stressRunner{
			session: s,
			shard:   sh,
			op:      request.Op,
			dumper:  s.reference.NewDumper(nil),
			changed: map[int]wire.Outcome{},
		}
		r.before = r.pass(wire.Alone)
		runners[i] = r
		s.host.heartbeat()
	}

	start := clock()
	for bursts := 0; bursts < minBursts || clock()-start < stressTime; bursts++ {
		end := clock() + burstTime
		// The pool sees one call in each shard. The runners catch their own failures.
		pool.run(len(pool.shards), func(sh *shard, _ int) error {
			runners[sh.index].runUntil(end)
			return nil
		})
		pool.position = 0
		s.host.heartbeat()
	}

	for _, r := range runners {
		r.after = r.pass(wire.Alone)
		s.host.heartbeat()
	}
	for document := range documents {
		r := runners[document%len(runners)]
		if err := s.host.sendOutcomes(r.outcomes(document / len(runners))); err != nil {
			return err
		}
	}
	return nil
}

// A stressRunner is one goroutine of a stress.
type stressRunner struct {
	session *session
	shard   *shard
	op      wire.Op
	dumper  Dumper

	// before and after have each document's result while no other goroutine ran.
	before, after []wire.Outcome
	// changed has, by document, the first result that differed while others ran.
	changed map[int]wire.Outcome
}

// runUntil makes passes until the clock reads end, and at least one.
func (r *stressRunner) runUntil(end time.Duration) {
	for {
		for i, outcome := range r.pass(wire.Together) {
			_, seen := r.changed[i]
			if !seen && !r.before[i].Failed && !r.same(r.before[i], outcome) {
				r.changed[i] = outcome
			}
		}
		if clock() >= end {
			return
		}
	}
}

// pass returns a result for each of the shard's documents. It makes all its calls
// first, so that they overlap with those of other shards, and reads the results
// only after yielding, so that another goroutine has had a chance to spoil them.
func (r *stressRunner) pass(step wire.Step) []wire.Outcome {
	results := make([]item, r.shard.size)
	outcomes := make([]wire.Outcome, r.shard.size)
	for i := range results {
		outcomes[i] = attempt(step, func() (err error) {
			results[i], err = r.shard.call(i)
			return err
		})
	}
	runtime.Gosched()
	for i, result := range results {
		if outcomes[i].Failed {
			continue
		}
		var data []byte
		outcomes[i] = attempt(step, func() (err error) {
			data, err = r.session.comparableData(r.op, result, r.dumper)
			return err
		})
		outcomes[i].Data = bytes.Clone(data)
	}
	return outcomes
}

// outcomes returns a document's result alone and together, if concurrency changed
// it. A result that also varies alone, as one with a timestamp does, shows nothing.
func (r *stressRunner) outcomes(document int) []wire.Outcome {
	together, changed := r.changed[document]
	if !changed || !r.same(r.before[document], r.after[document]) {
		return nil
	}
	return []wire.Outcome{r.before[document], together}
}

func (r *stressRunner) same(a, b wire.Outcome) bool { return r.session.sameResult(r.op, a, b) }
