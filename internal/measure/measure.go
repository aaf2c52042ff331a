package measure

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A Worker is a process that can be timed. See [process.Worker].
type Worker interface {
	Load(ctx context.Context, op wire.Op, documents [][]byte) error
	Age(ctx context.Context, aging wire.Aging) (wire.Heap, error)
	Warm(ctx context.Context, calls int, expected time.Duration) (wire.Slice, error)
	Run(ctx context.Context, turn wire.Turn, expected time.Duration) (wire.Slice, error)
	Time(ctx context.Context, calls int, expected time.Duration) (wire.Histogram, error)
	Results(ctx context.Context, op wire.Op, documents [][]byte) ([]wire.Outcome, error)
	Pin(core int)
	Unpin()
	Memory() int64
	Close()
}

// A Candidate is a candidate with the operations to time.
type Candidate struct {
	ID  candidate.ID
	Ops []result.Op
	// Baseline is the candidate that it is compared with. A baseline names itself.
	Baseline candidate.ID
	// CPP is set for a C++ candidate. It is not timed under conditions that only Go has.
	CPP bool
	// Layouts has one function for each layout of its program. The forks take them in turn.
	Layouts []StartFunc
}

// A StartFunc starts a fresh worker that runs under a condition.
type StartFunc func(context.Context, Condition) (Worker, error)

// A Job is a workload to time.
type Job struct {
	// Baseline is the candidate that is timed a second time, as the control.
	Baseline candidate.ID
	// Candidates may be in any order, and must include every baseline.
	Candidates []Candidate
	Documents  [][]byte
	Conditions []Condition
	Budget
	// Contests lists the sets of candidates of which the fastest is wanted. In an adaptive
	// run, a candidate leaves early unless it may be the fastest of one of them.
	Contests [][]candidate.ID
	// DecisiveOps are the operations whose times add up to decide a contest.
	DecisiveOps []result.Op
	// Latency adds a pass that times single calls.
	Latency bool
	Seed    uint64
	// Memory is roughly how many bytes the workers may use together.
	Memory int64
	// Judge is called if a worker that was timed gives another result for a document than a fresh
	// worker does. It gets several results of each, and returns the changes that chance does not explain.
	Judge func(s *Series, document []byte, fresh, timed []wire.Outcome) []Change
	// Planned and Done report progress. Planned is called once, with the expected total time,
	// which a noisy machine can exceed. Done is called after each round, with the part of that
	// total which the round stands for. Neither is called while a worker is being timed.
	Planned, Done func(time.Duration)
}

// Run returns a series for each candidate, operation and condition. If ctx ends early, it
// returns the context's error, and series that hold the forks finished until then.
func Run(ctx context.Context, job Job) ([]*Series, error) {
	all := seriesOf(job)
	m := &meter{
		Job:    job,
		parts:  splitIntoParts(job.Documents),
		random: rand.New(rand.NewPCG(job.Seed, 0)),
	}
	if err := m.planAll(ctx, all); err != nil {
		return all, err
	}
	// The operations alternate, so that the forks of each are spread over the whole run.
	byOp := lists.GroupBy(all, func(s *Series) result.Op { return s.Op })
	for fork := 0; len(byOp) > 0; fork++ {
		var unfinished [][]*Series
		for _, ofOp := range byOp {
			wasNeeded, err := m.completeFork(ctx, fork, ofOp)
			if err != nil {
				return all, err
			}
			if wasNeeded {
				unfinished = append(unfinished, ofOp)
			}
		}
		byOp = unfinished
	}
	return all, nil
}

// A meter holds the state of one run.
type meter struct {
	Job
	parts []part
	// random decides the order of turns, and the phase of each series' first fork.
	random *rand.Rand
	// faultMu guards the writes to Series.Fault, since workers start in parallel.
	faultMu sync.Mutex
}

// completeFork runs one fork of an operation, unless no series needs it. All its conditions take turns
// in that fork, so that they can be compared with each other too. If the leading baseline drops out,
// the fork starts again with the series that remain.
func (m *meter) completeFork(ctx context.Context, fork int, ofOp []*Series) (wasNeeded bool, err error) {
	for {
		if !slices.ContainsFunc(ofOp, (*Series).isRunning) {
			baseline := ofOp[0]
			return false, fmt.Errorf("the baseline %s passed the check, but while it is timed on %s it %w",
				baseline.ID, baseline.Op, baseline.Fault)
		}
		series := m.seriesInFork(ofOp, fork)
		if len(series) == 0 {
			return false, nil
		}
		finished, err := m.runForkInGroups(ctx, fork, series)
		if err != nil || finished {
			return true, err
		}
	}
}

// planAll gives every series its plan, and reports how long the run should take.
func (m *meter) planAll(ctx context.Context, all []*Series) error {
	err := parallel.Each(all, func(s *Series) (err error) {
		if s.ID == candidate.Control() {
			return nil // it gets the baseline's plan below
		}
		s.plan, err = m.runPilot(ctx, s)
		return m.recordFault(s, err)
	})
	if err != nil {
		return err
	}

	for _, s := range all {
		if s.ID == candidate.Control() {
			s.plan = s.baseline.plan
			s.fresh = maps.Clone(s.baseline.fresh)
		}
		// A candidate has to be timed on the same documents as its baseline.
		s.plan.subsetCalls = s.baseline.plan.subsetCalls
		s.plan.firstPhase = m.random.Float64()
		s.parts = len(m.parts)
	}
	setPaces(all)
	m.markCloseCalls(all)

	var total time.Duration
	for _, s := range lists.Filter(all, (*Series).isRunning) {
		s.progressPerFork = s.plan.timeFor(s.plan.callsPerFork()) + s.plan.startTime/time.Duration(parallel.Cores())
		total += time.Duration(m.expectedForks(s)) * s.progressPerFork
	}
	m.Planned(total)
	return nil
}

// recordFault handles an error from a series' worker. A fault, such as a crash, only takes
// that series out of the run, so the result is nil. Any other error is returned.
func (m *meter) recordFault(s *Series, err error) error {
	fault := process.AsFault(err)
	if fault == nil {
		return err
	}
	m.faultMu.Lock()
	defer m.faultMu.Unlock()
	s.Fault = fault
	// The control, and a baseline's repeat in a later group, run the baseline's code.
	if s.RunsBaseline() {
		s.baseline.Fault = fault
	}
	return nil
}
