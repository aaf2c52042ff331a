package worker

import (
	"runtime"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// A lane is one goroutine's share of the documents, which it goes round.
type lane struct {
	call call
	// marshal, if set, does what call does with the inputs. An encoding can be so
	// quick that one more call around it shows.
	marshal func(any) ([]byte, error)
	inputs  []item
	// index is its place in the crew, size the number of its documents, and at the next of them.
	index, size, at int
	tasks           chan task
	// Keeps neighbours off its cache line.
	_ [128]byte
}

// Work makes n calls in a lane.
type work func(l *lane, n int) error

type task struct {
	do    work
	calls int
}

// run is the work that is timed.
func (l *lane) run(n int) error {
	if l.marshal != nil {
		return l.encode(n)
	}
	for range n {
		if _, err := l.call(l.next()); err != nil {
			return err
		}
	}
	return nil
}

func (l *lane) encode(n int) error {
	marshal, inputs, at := l.marshal, l.inputs, l.at
	for range n {
		if _, err := marshal(inputs[at].value); err != nil {
			return err
		}
		if at++; at == len(inputs) {
			at = 0
		}
	}
	l.at = at
	return nil
}

// next goes round without a division inside the clock.
func (l *lane) next() int {
	i := l.at
	if l.at++; l.at == l.size {
		l.at = 0
	}
	return i
}

// collecting adds a collection after each call, if the request asks for that.
func collecting(request wire.Request, do work) work {
	if !request.Setting.GC.Each {
		return do
	}
	return func(l *lane, n int) error {
		for range n {
			if err := do(l, 1); err != nil {
				return err
			}
			runtime.GC()
		}
		return nil
	}
}

// A crew is the goroutines that call the library. They outlive a slice, so
// that starting them and growing their stacks is not timed.
type crew struct {
	lanes []*lane
	// documents is the number in all lanes, and at is the next of them.
	documents, at int
	done          chan wire.Outcome
}

func newCrew(lanes []*lane) *crew {
	c := &crew{lanes: lanes, done: make(chan wire.Outcome, len(lanes))}
	for i, l := range lanes {
		l.index, l.tasks = i, make(chan task, 1)
		c.documents += l.size
		if len(lanes) > 1 {
			go c.serve(l, len(lanes) > runtime.GOMAXPROCS(0))
		}
	}
	return c
}

// run does the work for the next n documents, and returns a failure if there was one.
func (c *crew) run(n int, do work) (failure *wire.Outcome) {
	if len(c.lanes) == 1 {
		return failureIn(attempt("", func() error { return do(c.lanes[0], n) }))
	}
	for _, l := range c.lanes {
		l.tasks <- task{do, c.among(l, c.at+n) - c.among(l, c.at)}
	}
	c.at = (c.at + n) % c.documents
	for range c.lanes {
		if outcome := <-c.done; failure == nil {
			failure = failureIn(outcome)
		}
	}
	return failure
}

// among returns how many of the first n calls are a lane's.
func (c *crew) among(l *lane, n int) int {
	return n/c.documents*l.size + (n%c.documents+len(c.lanes)-1-l.index)/len(c.lanes)
}

// serve does a lane's tasks. Goroutines that outnumber the processors give way
// to each other between calls, as they do in a service. Otherwise they would run
// one after the other, and the last of five would have one of two cores idle.
func (c *crew) serve(l *lane, crowded bool) {
	const turn = 250 * time.Microsecond
	burst := 1
	for t := range l.tasks {
		c.done <- attempt("", func() error {
			if !crowded {
				return t.do(l, t.calls)
			}
			for t.calls > 0 {
				n, start := min(burst, t.calls), time.Now()
				if err := t.do(l, n); err != nil {
					return err
				}
				if took := time.Since(start); took < turn/2 && n == burst {
					burst *= 2
				} else if took > 2*turn {
					burst = max(burst/2, 1)
				}
				t.calls -= n
				runtime.Gosched()
			}
			return nil
		})
	}
}

// failureIn allocates nothing on success.
func failureIn(outcome wire.Outcome) *wire.Outcome {
	if !outcome.Failed {
		return nil
	}
	return new(outcome)
}
