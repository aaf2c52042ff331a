package measure

import (
	"bytes"
	"context"
	"math"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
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
	// stallChance is the chance of a stall of 10 ms in each millisecond. The system reports
	// the stalls unless hidesStalls is set.
	stallChance float64
	hidesStalls bool
	// coldStart is the extra time of the first call in each turn.
	coldStart time.Duration
	seed      uint64

	mu sync.Mutex
	// now is the total time of all timed slices so far, in nanoseconds.
	now    float64
	stalls int
	// workers has every worker that was started.
	workers         []*fakeWorker
	alive, maxAlive int
	// turns has the worker of each timed slice, in order.
	turns []*fakeWorker
}

// A library holds the true costs of a fake candidate.
type library struct {
	id string
	// A call takes ns, plus nsPerByte for each byte of its document.
	ns, nsPerByte float64
	// bytes is what a call allocates.
	bytes uint64
	// bytesPerCycle is what can be allocated before a garbage collection runs.
	bytesPerCycle uint64
	// collection is how long a garbage collection takes.
	collection time.Duration
	// collectionBytes is what is allocated during a collection. If it is 0, a collection ends at once.
	collectionBytes uint64
	// After every flushEvery calls, it takes the time flush.
	flushEvery int
	flush      time.Duration
	// layouts has the factor by which each layout changes its time. Without any, it has one layout.
	layouts []float64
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
		Budget:     Budget{Time: time.Second},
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
			Layouts:  m.startFuncs(l),
		})
	}
	return job
}

// adaptiveJob is like [machine.job], for a run in which the fastest of all the libraries is wanted.
func (m *machine) adaptiveJob(documents int, libraries ...library) Job {
	job := m.job(documents, libraries...)
	job.Precision = DefaultPrecision
	job.DecisiveOps = []result.Op{wire.Decode}
	job.Contests = [][]candidate.ID{lists.Map(job.Candidates, func(c Candidate) candidate.ID { return c.ID })}
	return job
}

// startFuncs returns the functions that start a library's workers.
func (m *machine) startFuncs(l library) []StartFunc {
	if l.layouts == nil {
		l.layouts = []float64{1}
	}
	started := 0
	return lists.Map(l.layouts, func(factor float64) StartFunc {
		return func(_ context.Context, c Condition) (Worker, error) {
			m.mu.Lock()
			defer m.mu.Unlock()
			started++
			w := &fakeWorker{library: l, machine: m, condition: c, crashes: started == l.crashIn || c.GC == l.crashUnder}
			w.ns *= factor
			m.workers = append(m.workers, w)
			m.alive++
			m.maxAlive = max(m.maxAlive, m.alive)
			return w, nil
		}
	})
}

// A fakeWorker is a [Worker] on a simulated machine.
type fakeWorker struct {
	library
	machine   *machine
	condition Condition
	crashes   bool

	// documents is the number of those that it has loaded, of which it keeps the first.
	documents int
	first     [][]byte
	// sizes has the bytes of each document, if their time depends on that.
	sizes                            []int
	calls, timedCalls, callsWhenAged int
	mostCallsInTurn                  int
	// allocated is the bytes since the last collection, and touched the largest size of the heap.
	allocated, touched uint64
	// pausedCollections counts the turns that it started in the middle of a collection.
	pausedCollections int
	// pendingCollection is the collector's time before the next slice.
	pendingCollection               time.Duration
	pinned, timed, verified, closed bool
}

func (w *fakeWorker) Load(_ context.Context, _ wire.Op, documents [][]byte) error {
	for _, d := range documents {
		if w.nsPerByte > 0 {
			w.sizes = append(w.sizes, len(d))
		}
	}
	w.documents = len(documents)
	w.first = documents[:min(len(documents), wire.MostResults)]
	return nil
}

func (w *fakeWorker) Age(_ context.Context, aging wire.Aging) (wire.Heap, error) {
	w.allocated = uint64(aging.Garbage)
	w.callsWhenAged = w.calls
	w.touched = max(w.touched, uint64(aging.Touched))
	return wire.Heap{BytesPerCycle: w.bytesPerCycle, Collection: w.collection}, nil
}

// Results answers for the documents that were loaded first, as a real worker does.
func (w *fakeWorker) Results(_ context.Context, _ wire.Op, documents [][]byte) ([]wire.Outcome, error) {
	w.verified = true
	return lists.Map(w.first[:len(documents)], func(document []byte) wire.Outcome {
		if w.wrongAfter > 0 && w.calls > w.wrongAfter {
			return wire.Outcome{Data: []byte("wrong")}
		}
		return wire.Outcome{Data: document}
	}), nil
}

func judgeByBytes(_ *Series, _ []byte, fresh, timed []wire.Outcome) []Change {
	if bytes.Equal(fresh[0].Data, timed[0].Data) {
		return nil
	}
	return []Change{{Finding: result.Finding{Want: string(fresh[0].Data), Got: string(timed[0].Data)}, InPlainData: true}}
}

func (w *fakeWorker) Memory() int64 { return 1e9 }
func (w *fakeWorker) Pin(int)       { w.pinned = true }
func (w *fakeWorker) Unpin()        {}

func (w *fakeWorker) Close() {
	w.machine.mu.Lock()
	defer w.machine.mu.Unlock()
	w.closed = true
	w.machine.alive--
}

// Run reports allocations only with the last turn, as a real worker does.
func (w *fakeWorker) Run(ctx context.Context, turn wire.Turn, _ time.Duration) (wire.Slice, error) {
	w.timed = true
	if w.crashes {
		return wire.Slice{}, &process.Fault{Kind: result.Crash, Cause: cause.Panics}
	}
	if turn.Last {
		return wire.Slice{Bytes: uint64(w.timedCalls) * w.bytes, Allocs: uint64(w.timedCalls)}, ctx.Err()
	}
	slice := wire.Slice{Between: 100*time.Microsecond + w.pendingCollection}
	slice.Collecting = w.isCollecting() || w.pendingCollection > 0
	if w.isCollecting() {
		w.pausedCollections++
	}
	w.pendingCollection = 0

	leadIn := float64(w.machine.coldStart) + w.call(turn.LeadIn, &slice)
	cost := leadIn + w.call(turn.Calls-turn.LeadIn, &slice)
	slice.Calls = turn.Calls
	for w.isCollecting() && slice.Calls < turn.Calls+turn.Overrun {
		batch := min(turn.Calls, turn.Calls+turn.Overrun-slice.Calls)
		cost += w.call(batch, &slice)
		slice.Calls += batch
	}
	w.timedCalls += slice.Calls
	w.mostCallsInTurn = max(w.mostCallsInTurn, slice.Calls)
	// Only timed calls get noise. Warm-ups run in parallel, so their order is not repeatable.
	slice.LeadIn = time.Duration(leadIn * w.machine.advanceClock(w, cost, &slice))
	return slice, ctx.Err()
}

// Time reports that one call in 50 takes ten times as long as the others.
func (w *fakeWorker) Time(_ context.Context, calls int, _ time.Duration) (wire.Histogram, error) {
	slow := calls / 50
	return wire.Histogram{
		wire.BucketOf(time.Duration(w.ns)):      calls - slow,
		wire.BucketOf(time.Duration(10 * w.ns)): slow,
	}, nil
}

func (w *fakeWorker) Warm(ctx context.Context, calls int, _ time.Duration) (wire.Slice, error) {
	slice := wire.Slice{Calls: calls, Bytes: uint64(calls) * w.bytes, Allocs: uint64(calls)}
	slice.Elapsed = time.Duration(w.call(calls, &slice))
	w.pendingCollection = 0
	return slice, ctx.Err()
}

// isCollecting reports whether a collection is under way. It is at the end of each cycle.
func (w *fakeWorker) isCollecting() bool {
	return w.collectionBytes > 0 && w.allocated >= w.bytesPerCycle-w.collectionBytes
}

// call returns the nanoseconds that some calls take, and adds their collections to the slice.
func (w *fakeWorker) call(calls int, slice *wire.Slice) float64 {
	cost := w.ns * float64(calls)
	for i := 0; i < calls && w.sizes != nil; i++ {
		cost += w.nsPerByte * float64(w.sizes[(w.calls+i)%w.documents])
	}
	if !w.serial {
		cost /= float64(min(w.condition.CPU, w.condition.Goroutines))
	}
	if w.timed && w.condition.Collector.Each {
		cost += float64(calls) * float64(w.collection)
	}
	if w.calls == 0 {
		cost += float64(w.firstCall)
	}
	if w.flushEvery > 0 {
		cost += float64(w.flush) * float64((w.calls+calls)/w.flushEvery-w.calls/w.flushEvery)
	}
	w.calls += calls
	if w.bytesPerCycle == 0 {
		return cost
	}

	w.allocated += uint64(calls) * w.bytes
	if reached := min(w.allocated, w.bytesPerCycle); reached > w.touched {
		cost += w.nsPerNewByte * float64(reached-w.touched)
		w.touched = reached
	}
	ended := int(w.allocated / w.bytesPerCycle)
	w.allocated %= w.bytesPerCycle
	slice.Collections += ended
	slice.Collecting = slice.Collecting || ended > 0 || w.isCollecting()
	collecting := time.Duration(ended) * w.collection
	if w.collectsBetweenSlices {
		w.pendingCollection += collecting
		return cost
	}
	return cost + float64(collecting)
}

// advanceClock records a timed slice, and gives it its cost with the drift, the noise and the stalls.
// It returns the factor by which the first two have changed it.
func (m *machine) advanceClock(w *fakeWorker, cost float64, slice *wire.Slice) (factor float64) {
	random := rand.New(rand.NewPCG(m.seed, uint64(len(m.turns))))
	factor = 1 + m.swing*(1+math.Sin(m.now/7e8+float64(m.seed)))/2
	factor *= math.Exp(m.jitter * random.NormFloat64())
	cost *= factor
	var stall time.Duration
	if random.Float64() < m.stallChance*cost/float64(time.Millisecond) {
		stall = 10 * time.Millisecond
		m.stalls++
	}
	slice.Elapsed = time.Duration(cost) + stall
	if !m.hidesStalls {
		slice.Stalled = stall
	}
	m.now += float64(slice.Elapsed)
	m.turns = append(m.turns, w)
	return factor
}
