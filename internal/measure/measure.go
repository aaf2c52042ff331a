// Package measure times candidates so that they can be compared on a machine
// whose speed keeps changing.
//
// A run is a number of forks. Each starts fresh workers, so that luck in memory
// layout counts as noise, and gives them short slices in shuffled turns, so that
// all meet the same machine. Their number is fixed beforehand: stopping once an
// interval looks good would raise false alarms.
package measure

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

const (
	// Forks is the number of independent measurements behind an interval.
	Forks = 8
	// sliceTime is short enough to follow a machine's changes of speed, and
	// long enough that cold caches after each switch matter little.
	sliceTime = 5 * time.Millisecond
	// parallelSliceTime is long enough that waking other cores matters little too.
	parallelSliceTime = 20 * time.Millisecond
)

// A Worker is a process that can be timed. See [process.Worker].
type Worker interface {
	Load(ctx context.Context, op wire.Op, documents [][]byte) (wire.Heap, error)
	Age(ctx context.Context, aging wire.Aging) error
	Warm(ctx context.Context, calls int, expected time.Duration) (wire.Slice, error)
	Run(ctx context.Context, turn wire.Turn, expected time.Duration) (wire.Slice, error)
	Time(ctx context.Context, calls int, expected time.Duration) (wire.Histogram, error)
	Pin(core int)
	Memory() int64
	Close()
}

// A Candidate is a candidate with the operations to time.
type Candidate struct {
	ID  candidate.ID
	Ops []result.Op
	// Baseline is the candidate that it is compared with. A baseline names itself.
	Baseline candidate.ID
	// CPP keeps it from the conditions that only Go has.
	CPP   bool
	Start func(context.Context, Condition) (Worker, error)
}

// A Job is a workload to time.
type Job struct {
	// Baseline is the candidate that is timed a second time, as the control.
	Baseline candidate.ID
	// Candidates includes every baseline.
	Candidates []Candidate
	Documents  [][]byte
	Conditions []Condition
	// Time is for each candidate, operation and condition.
	Time time.Duration
	// Latency adds a pass that times single calls.
	Latency bool
	Seed    uint64
	// Memory is about the most that the workers may take together.
	Memory int64
	// Planned is told how long the measuring should take, and Done how much
	// more of that time is behind. Neither is called while a clock runs.
	Planned, Done func(time.Duration)
}

// Run returns a series for each candidate, operation and condition. If ctx ends,
// they hold the forks that were finished, and its error is returned with them.
func Run(ctx context.Context, job Job) ([]*Series, error) {
	all := seriesOf(job)
	m := &meter{Job: job, parts: shareOut(job.Documents), random: rand.New(rand.NewPCG(job.Seed, 0))}
	if err := m.planAll(ctx, all); err != nil {
		return all, err
	}
	// Each operation's forks are spread over the whole run. All its conditions
	// take turns within one, so that they can be compared too.
	for fork := range Forks {
		for _, op := range opsOf(job) {
			for finished := false; !finished; {
				running := slices.DeleteFunc(slices.Clone(all), func(s *Series) bool { return s.Op != op || !s.isRunning() })
				if len(running) == 0 {
					first := all[slices.IndexFunc(all, func(s *Series) bool { return s.Op == op })]
					return all, fmt.Errorf("the baseline %s passed the check, but while it is timed on %s it %w", first.ID, op, first.Fault)
				}
				var err error
				if finished, err = m.forkInGroups(ctx, fork, running); err != nil {
					return all, err
				}
			}
		}
	}
	return all, nil
}

type meter struct {
	Job
	parts  []part
	random *rand.Rand
	faults sync.Mutex
}

func (m *meter) planAll(ctx context.Context, all []*Series) error {
	err := parallel.Each(all, func(s *Series) (err error) {
		if s.ID != candidate.Control() {
			s.plan, err = m.pilot(ctx, s)
		}
		return m.settle(s, err)
	})
	if err != nil {
		return err
	}
	var total time.Duration
	for _, s := range all {
		if s.ID == candidate.Control() {
			s.plan = s.baseline.plan
		}
		s.plan.window, s.plan.firstPhase = s.baseline.plan.window, m.random.Float64()
		if s.isRunning() {
			s.share = s.plan.time(s.plan.calls())
			total += Forks * s.share
		}
	}
	m.Planned(total)
	return nil
}

// settle takes a series that has a fault out of the run, and returns the errors
// that end the run for all. A fault of the control is the baseline's.
func (m *meter) settle(s *Series, err error) error {
	fault := process.AsFault(err)
	if fault == nil {
		return err
	}
	m.faults.Lock()
	defer m.faults.Unlock()
	if s.Fault = fault; s.ID == candidate.Control() || s.IsBaseline() {
		s.baseline.Fault = fault
	}
	return nil
}
