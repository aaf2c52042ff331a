package worker

import (
	"runtime"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// A shard is one goroutine's share of the documents. Its calls take them in
// order, and start over after the last.
type shard struct {
	call callFunc
	// marshal and inputs are set for the operation encode, and then take the place
	// of call. An encoding can be so quick that one more call around it shows.
	marshal func(any) ([]byte, error)
	inputs  []item
	// output is what it writes to in the operation stream-encode.
	output discarder

	index    int // of the shard in its pool
	size     int // the number of its documents
	position int // the document that is next
	tasks    chan task
	// The padding keeps other shards off this one's cache line.
	_ [128]byte
}

// A loop makes n calls on a shard's documents.
type loop func(s *shard, n int) error

// A task asks a shard's goroutine to run a loop.
type task struct {
	loop  loop
	calls int
}

// run is the loop that is timed.
func (s *shard) run(n int) error {
	if s.marshal != nil {
		return s.encode(n)
	}
	for range n {
		if _, err := s.call(s.next()); err != nil {
			return err
		}
	}
	return nil
}

// encode is run for the operation encode. It keeps all that it needs in local variables.
func (s *shard) encode(n int) error {
	marshal := s.marshal
	inputs := s.inputs
	position := s.position
	for range n {
		if _, err := marshal(inputs[position].value); err != nil {
			return err
		}
		position++
		if position == len(inputs) {
			position = 0
		}
	}
	s.position = position
	return nil
}

// next returns the index of the next document. It avoids a division, since it runs inside the clock.
func (s *shard) next() int {
	i := s.position
	s.position++
	if s.position == s.size {
		s.position = 0
	}
	return i
}

// withForcedGC adds a collection after each call of a loop, if the setting asks for that.
func withForcedGC(setting wire.Setting, inner loop) loop {
	if !setting.GC.Each {
		return inner
	}
	return func(s *shard, n int) error {
		for range n {
			if err := inner(s, 1); err != nil {
				return err
			}
			runtime.GC()
		}
		return nil
	}
}

// A goroutinePool has a goroutine for each shard. They outlive a slice, so that
// starting them and growing their stacks is not timed. A single shard needs no
// goroutine, and runs on the caller's.
//
// Document i belongs to shard i modulo the number of shards.
type goroutinePool struct {
	shards    []*shard
	documents int // in all shards
	position  int // the document that is next
	done      chan wire.Outcome
	// firstInputs are those of the first few documents, for the command Results.
	firstInputs []item
}

func newGoroutinePool(shards []*shard) *goroutinePool {
	p := &goroutinePool{shards: shards, done: make(chan wire.Outcome, len(shards))}
	for i, s := range shards {
		s.index = i
		s.tasks = make(chan task, 1)
		p.documents += s.size
		if len(shards) > 1 {
			go p.serve(s, len(shards) > runtime.GOMAXPROCS(0))
		}
	}
	return p
}

// stop ends the goroutines.
func (p *goroutinePool) stop() {
	for _, s := range p.shards {
		close(s.tasks)
	}
}

// run makes the calls for the next n documents, and returns a failure if there was one.
func (p *goroutinePool) run(n int, calls loop) (failure *wire.Outcome) {
	if len(p.shards) == 1 {
		return failureIn(attempt("", func() error { return calls(p.shards[0], n) }))
	}
	for _, s := range p.shards {
		s.tasks <- task{calls, p.callsOf(s, p.position+n) - p.callsOf(s, p.position)}
	}
	p.position = (p.position + n) % p.documents
	for range p.shards {
		outcome := <-p.done
		if failure == nil {
			failure = failureIn(outcome)
		}
	}
	return failure
}

// callsOf returns how many of the pool's first n calls fall to a shard.
func (p *goroutinePool) callsOf(s *shard, n int) int {
	passes := n / p.documents
	rest := n % p.documents
	return passes*s.size + (rest+len(p.shards)-1-s.index)/len(p.shards)
}

// serve runs a shard's tasks. Goroutines that outnumber the processors yield to
// each other between calls, as they do in a service. Otherwise they would run
// one after the other, and the last of five would leave one of two cores idle.
func (p *goroutinePool) serve(s *shard, yields bool) {
	const quantum = 250 * time.Microsecond
	batch := 1 // the number of calls that take about a quantum
	for t := range s.tasks {
		p.done <- attempt("", func() error {
			if !yields {
				return t.loop(s, t.calls)
			}
			for t.calls > 0 {
				n := min(batch, t.calls)
				start := clock()
				if err := t.loop(s, n); err != nil {
					return err
				}
				took := clock() - start
				if took < quantum/2 && n == batch {
					batch *= 2
				} else if took > 2*quantum {
					batch = max(batch/2, 1)
				}
				t.calls -= n
				runtime.Gosched()
			}
			return nil
		})
	}
}

// newResults returns room for the result of each document, by shard.
func (p *goroutinePool) newResults() [][]item {
	results := make([][]item, len(p.shards))
	for i, s := range p.shards {
		results[i] = make([]item, s.size)
	}
	return results
}

// keepResults returns a loop that stores what each call returns in results, which
// come from newResults. It calls afterCall with the shard and the document's index.
func keepResults(results [][]item, afterCall func(s *shard, document int)) loop {
	return func(s *shard, n int) error {
		for range n {
			i := s.next()
			result, err := s.call(i)
			if err != nil {
				return err
			}
			results[s.index][i] = result
			afterCall(s, i)
		}
		return nil
	}
}
