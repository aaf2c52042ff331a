package measure

import (
	"bytes"
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A machine simulates a computer with a fake clock. Its workers do no work, and report the
// time that their library's true costs add up to.
type machine struct {
	// swing makes the machine's speed drift. At 0.8, it is 80% slower at its worst.
	swing float64
	// jitter is the relative standard deviation of the random noise in a slice.
	jitter float64
	seed   uint64

	mu sync.Mutex
	// now is the total time of all timed slices so far, in nanoseconds.
	now float64
	// workers has every worker that was started.
	workers         []*fakeWorker
	alive, maxAlive int
	// turns has the worker of each timed slice, in order.
	turns []*fakeWorker
}

// A library holds the true costs of a fake candidate.
type library struct {
	id string
	// A call takes ns, plus nsPerByte for each byte of the average document.
	ns, nsPerByte float64
	// bytes is what a call allocates.
	bytes uint64
	// bytesPerCycle is what can be allocated before a garbage collection runs.
	bytesPerCycle uint64
	// collection is how long a garbage collection takes.
	collection time.Duration
	// nsPerNewByte is the cost of each byte by which the heap grows.
	nsPerNewByte float64
	// collectsBetweenSlices makes collections run while the clock is stopped.
	collectsBetweenSlices bool
	// firstCall is the extra time of a worker's first call.
	firstCall time.Duration
	// crashIn is the number of the worker that crashes when it is timed. The pilot's is 1.
	crashIn int
	// crashUnder is a setting of the collector under which every timed worker crashes.
	crashUnder string
	// serial keeps more goroutines from being any faster, as a mutex would.
	serial bool
	// wrongAfter is the number of calls after which its results are wrong, unless it is 0.
	wrongAfter int
}

// job returns a job that times the libraries on decoding empty documents. The baseline is std.
func (m *machine) job(documents int, libraries ...library) Job {
	job := Job{
		Baseline:   candidate.Std(),
		Documents:  make([][]byte, documents),
		Time:       time.Second,
		Seed:       m.seed,
		Memory:     100e9,
		Conditions: []Condition{{Condition: result.DefaultCondition()}},
		Judge:      judgeByBytes,
		Planned:    func(time.Duration) {},
		Done:       func(time.Duration) {},
	}
	for _, l := range libraries {
		job.Candidates = append(job.Candidates, Candidate{
			ID:       candidate.Parse(l.id),
			Baseline: job.Baseline,
			Ops:      []result.Op{wire.Decode},
			Start:    m.startFunc(l),
		})
	}
	return job
}

// startFunc returns the function that starts a library's workers.
func (m *machine) startFunc(l library) func(context.Context, Condition) (Worker, error) {
	started := 0
	return func(_ context.Context, c Condition) (Worker, error) {
		m.mu.Lock()
		defer m.mu.Unlock()
		started++
		w := &fakeWorker{library: l, machine: m, condition: c, crashes: started == l.crashIn || c.GC == l.crashUnder}
		m.workers = append(m.workers, w)
		m.alive++
		m.maxAlive = max(m.maxAlive, m.alive)
		return w, nil
	}
}

// A fakeWorker is a [Worker] on a simulated machine.
type fakeWorker struct {
	library
	machine   *machine
	condition Condition
	crashes   bool

	documents         int
	calls, timedCalls int
	// allocated is the bytes since the last collection, and touched the largest size of the heap.
	allocated, touched uint64
	// counted sums up the allocations and collections of the timed slices.
	counted wire.Slice
	// pendingCollection is the collector's time before the next slice.
	pendingCollection               time.Duration
	pinned, timed, verified, closed bool
}

func (w *fakeWorker) Load(_ context.Context, _ wire.Op, documents [][]byte) (wire.Heap, error) {
	for _, d := range documents {
		w.ns += w.nsPerByte * float64(len(d)) / float64(len(documents))
	}
	w.documents = len(documents)
	return wire.Heap{BytesPerCycle: w.bytesPerCycle, Collection: w.collection}, nil
}

func (w *fakeWorker) Age(_ context.Context, aging wire.Aging) error {
	w.allocated = uint64(aging.Garbage)
	w.touched = uint64(aging.Touched)
	return nil
}

func (w *fakeWorker) Results(_ context.Context, _ wire.Op, documents [][]byte) ([]wire.Outcome, error) {
	w.verified = true
	outcome := wire.Outcome{Data: []byte("right")}
	if w.wrongAfter > 0 && w.calls > w.wrongAfter {
		outcome.Data = []byte("wrong")
	}
	return slices.Repeat([]wire.Outcome{outcome}, len(documents)), nil
}

func judgeByBytes(_ *Series, _ []byte, fresh, timed []wire.Outcome) []Change {
	if bytes.Equal(fresh[0].Data, timed[0].Data) {
		return nil
	}
	return []Change{{Finding: result.Finding{Want: string(fresh[0].Data), Got: string(timed[0].Data)}, InPlainData: true}}
}

func (w *fakeWorker) Memory() int64 { return 1e9 }
func (w *fakeWorker) Pin(int)       { w.pinned = true }

func (w *fakeWorker) Close() {
	w.machine.mu.Lock()
	defer w.machine.mu.Unlock()
	w.closed = true
	w.machine.alive--
}

// Run reports allocations and collections only with the last slice, as a real worker does.
func (w *fakeWorker) Run(ctx context.Context, turn wire.Turn, expected time.Duration) (wire.Slice, error) {
	w.timed = true
	slice, err := w.Warm(ctx, turn.Calls, expected)
	w.counted.Bytes += slice.Bytes
	w.counted.Allocs += slice.Allocs
	w.counted.Collections += slice.Collections
	var answer wire.Slice
	if turn.Last {
		answer = w.counted
	}
	answer.Elapsed = slice.Elapsed
	answer.Between = slice.Between
	return answer, err
}

// Time reports that one call in 50 takes ten times as long as the others.
func (w *fakeWorker) Time(_ context.Context, calls int, _ time.Duration) (wire.Histogram, error) {
	slow := calls / 50
	return wire.Histogram{
		wire.BucketOf(time.Duration(w.ns)):      calls - slow,
		wire.BucketOf(time.Duration(10 * w.ns)): slow,
	}, nil
}

// Warm simulates the calls, whether they are timed or not.
func (w *fakeWorker) Warm(ctx context.Context, calls int, _ time.Duration) (wire.Slice, error) {
	if w.crashes && w.timed {
		return wire.Slice{}, &process.Fault{Kind: result.Crash, Cause: cause.Panics}
	}
	slice := wire.Slice{
		Between: 100*time.Microsecond + w.pendingCollection, Bytes: uint64(calls) * w.bytes, Allocs: uint64(calls),
	}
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
	if w.bytesPerCycle > 0 {
		w.allocated += slice.Bytes
		if reached := min(w.allocated, w.bytesPerCycle); reached > w.touched {
			cost += w.nsPerNewByte * float64(reached-w.touched)
			w.touched = reached
		}
		slice.Collections = int(w.allocated / w.bytesPerCycle)
		w.allocated %= w.bytesPerCycle
	}
	collecting := time.Duration(slice.Collections) * w.collection
	if w.collectsBetweenSlices {
		w.pendingCollection = collecting
	} else {
		cost += float64(collecting)
	}
	// Only timed calls get noise. Warm-ups run in parallel, so their order is not repeatable.
	if w.timed {
		w.timedCalls += calls
		cost = w.machine.advanceClock(w, cost)
	}
	slice.Elapsed = time.Duration(cost)
	return slice, ctx.Err()
}

// advanceClock records a timed slice, and returns its cost with the drift and the noise applied.
func (m *machine) advanceClock(w *fakeWorker, cost float64) float64 {
	noise := rand.New(rand.NewPCG(m.seed, uint64(len(m.turns)))).NormFloat64()
	cost *= 1 + m.swing*(1+math.Sin(m.now/7e8+float64(m.seed)))/2
	cost *= math.Exp(m.jitter * noise)
	m.now += cost
	m.turns = append(m.turns, w)
	return cost
}
