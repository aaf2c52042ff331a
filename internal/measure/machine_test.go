package measure

import (
	"context"
	"math"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A machine is a fake clock, on which workers take as long as they are told to.
type machine struct {
	// swing is how much slower it gets at its worst, and jitter the noise in a slice.
	swing, jitter float64
	seed          uint64

	mu               sync.Mutex
	now              float64 // nanoseconds of measuring
	workers          []*fakeWorker
	alive, mostAlive int
	turns            []*fakeWorker
}

// A library is the true cost of a fake candidate.
type library struct {
	id            string
	ns, nsPerByte float64
	// A call allocates bytes. After runway bytes, a collection takes its time.
	bytes, runway uint64
	collection    time.Duration
	// firstTouch is the nanoseconds for each byte that the heap grows by.
	firstTouch float64
	// offClock makes collections run between two slices.
	offClock bool
	// firstCall is what compiling costs, and crashIn the process in which it fails.
	firstCall time.Duration
	crashIn   int
	// crashUnder is a collector setting that it does not survive.
	crashUnder string
	// serial keeps it from scaling, as a mutex does.
	serial bool
}

func (m *machine) job(documents int, libraries ...library) Job {
	job := Job{
		Baseline:  candidate.Std(),
		Documents: make([][]byte, documents), Time: time.Second, Seed: m.seed, Memory: 100e9,
		Conditions: []Condition{{Condition: result.Plain()}},
		Planned:    func(time.Duration) {}, Done: func(time.Duration) {},
	}
	for _, l := range libraries {
		started := 0
		job.Candidates = append(job.Candidates, Candidate{ID: candidate.Parse(l.id), Baseline: job.Baseline, Ops: []result.Op{wire.Decode}, Start: func(_ context.Context, c Condition) (Worker, error) {
			m.mu.Lock()
			defer m.mu.Unlock()
			started++
			w := &fakeWorker{library: l, machine: m, condition: c, crashes: started == l.crashIn || c.GC == l.crashUnder}
			m.workers = append(m.workers, w)
			m.alive++
			m.mostAlive = max(m.mostAlive, m.alive)
			return w, nil
		}})
	}
	return job
}

type fakeWorker struct {
	library
	machine   *machine
	condition Condition
	crashes   bool

	documents             int
	calls, timedCalls     int
	allocated, touched    uint64
	counted               wire.Slice
	owed                  time.Duration
	pinned, timed, closed bool
}

func (w *fakeWorker) Load(_ context.Context, _ wire.Op, documents [][]byte) (wire.Heap, error) {
	for _, d := range documents {
		w.ns += w.nsPerByte * float64(len(d)) / float64(len(documents))
	}
	w.documents = len(documents)
	return wire.Heap{Runway: w.runway, Collection: w.collection}, nil
}

func (w *fakeWorker) Age(_ context.Context, aging wire.Aging) error {
	w.allocated, w.touched = uint64(aging.Garbage), uint64(aging.Touched)
	return nil
}

func (w *fakeWorker) Memory() int64 { return 1e9 }
func (w *fakeWorker) Pin(int)       { w.pinned = true }

func (w *fakeWorker) Close() {
	w.machine.mu.Lock()
	defer w.machine.mu.Unlock()
	w.closed = true
	w.machine.alive--
}

// Run holds its counts back until the last turn, as a real worker does.
func (w *fakeWorker) Run(ctx context.Context, turn wire.Turn, expected time.Duration) (wire.Slice, error) {
	w.timed = true
	slice, err := w.Warm(ctx, turn.Calls, expected)
	sum := &w.counted
	sum.Bytes, sum.Allocs, sum.Collections = sum.Bytes+slice.Bytes, sum.Allocs+slice.Allocs, sum.Collections+slice.Collections
	var answer wire.Slice
	if turn.Last {
		answer = *sum
	}
	answer.Elapsed, answer.Between = slice.Elapsed, slice.Between
	return answer, err
}

// Time has one call in 50 take ten times as long.
func (w *fakeWorker) Time(_ context.Context, calls int, _ time.Duration) (wire.Histogram, error) {
	return wire.Histogram{wire.BucketOf(time.Duration(w.ns)): calls - calls/50, wire.BucketOf(time.Duration(10 * w.ns)): calls / 50}, nil
}

func (w *fakeWorker) Warm(ctx context.Context, calls int, _ time.Duration) (wire.Slice, error) {
	if w.crashes && w.timed {
		return wire.Slice{}, &process.Fault{Kind: result.Crash, Cause: cause.Panics}
	}
	slice := wire.Slice{Between: 100*time.Microsecond + w.owed, Bytes: uint64(calls) * w.bytes, Allocs: uint64(calls)}
	cost := w.ns * float64(calls)
	if !w.serial {
		cost /= float64(min(w.condition.CPU, w.condition.Goroutines))
	}
	if w.timed && w.condition.Collector.Each {
		cost += float64(calls) * float64(w.collection)
	}
	if w.calls == 0 {
		cost += float64(w.firstCall)
	}
	w.calls += calls
	if w.runway > 0 {
		w.allocated += slice.Bytes
		if reached := min(w.allocated, w.runway); reached > w.touched {
			cost, w.touched = cost+w.firstTouch*float64(reached-w.touched), reached
		}
		slice.Collections, w.allocated = int(w.allocated/w.runway), w.allocated%w.runway
	}
	if collecting := time.Duration(slice.Collections) * w.collection; w.offClock {
		w.owed = collecting
	} else {
		cost += float64(collecting)
	}
	// Work off the clock runs in parallel, and would make the noise depend on its order.
	if w.timed {
		w.timedCalls += calls
		cost = w.machine.spend(w, cost)
	}
	slice.Elapsed = time.Duration(cost)
	return slice, ctx.Err()
}

func (m *machine) spend(w *fakeWorker, cost float64) float64 {
	noise := rand.New(rand.NewPCG(m.seed, uint64(len(m.turns)))).NormFloat64()
	cost *= 1 + m.swing*(1+math.Sin(m.now/7e8+float64(m.seed)))/2
	cost *= math.Exp(m.jitter * noise)
	m.now += cost
	m.turns = append(m.turns, w)
	return cost
}
