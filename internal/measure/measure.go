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
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

const (
	// Forks is the number of independent measurements behind an interval.
	Forks = 8
	// sliceTime is short enough to follow a machine's changes of speed, and
	// long enough that cold caches after each switch matter little.
	sliceTime = 5 * time.Millisecond
)

// A Worker is a process that can be timed. See [process.Worker].
type Worker interface {
	Load(ctx context.Context, op wire.Op, documents [][]byte) (wire.Heap, error)
	Run(ctx context.Context, calls int, expected time.Duration) (wire.Slice, error)
	Pin(core int)
	Memory() int64
	Close()
}

// A Subject is a candidate with the operations to time.
type Subject struct {
	ID    string
	Ops   []result.Op
	Start func(ctx context.Context) (Worker, error)
}

// A Job is a workload to time.
type Job struct {
	// Subjects starts with the baseline. The control is added to them.
	Subjects  []Subject
	Documents [][]byte
	// Time is for each subject and operation.
	Time time.Duration
	Seed uint64
	// Memory is about the most that the workers may take together.
	Memory int64
	// Planned is told how long the measuring should take, and Done how much
	// more of that time is behind. Neither is called while a clock runs.
	Planned, Done func(time.Duration)
}

// A Series is all that was measured of one subject in one operation.
type Series struct {
	ID string
	Op result.Op
	// Forks has the nanoseconds per document in each finished fork.
	Forks []float64
	// Bytes and Allocs are sums over one pass of each fork, which had Documents together.
	Bytes, Allocs float64
	Documents     int
	Collections   int
	// Fault is why the subject dropped out, if it did.
	Fault *process.Fault

	start func(context.Context) (Worker, error)
	plan  plan
	share time.Duration // of the progress, for each fork
}

// Run returns a series for each subject and operation. If ctx ends, they hold
// the forks that were finished, and its error is returned with them.
func Run(ctx context.Context, job Job) ([]*Series, error) {
	var all []*Series
	control := job.Subjects[0]
	control.ID = result.Control
	for _, op := range control.Ops {
		for _, s := range append(slices.Clone(job.Subjects), control) {
			if slices.Contains(s.Ops, op) {
				all = append(all, &Series{ID: s.ID, Op: op, start: s.Start})
			}
		}
	}
	m := &meter{Job: job, parts: shareOut(job.Documents), random: rand.New(rand.NewPCG(job.Seed, 0))}
	if err := m.planAll(ctx, all); err != nil {
		return all, err
	}
	// Each operation's forks are spread over the whole run.
	for fork := range Forks {
		for _, op := range control.Ops {
			running := slices.DeleteFunc(slices.Clone(all), func(s *Series) bool { return s.Op != op || s.Fault != nil })
			if err := m.forkInGroups(ctx, fork, running); err != nil {
				return all, err
			}
		}
	}
	return all, nil
}

type meter struct {
	Job
	parts  []part
	random *rand.Rand
}

func (m *meter) planAll(ctx context.Context, all []*Series) error {
	err := inParallel(all, func(s *Series) (err error) {
		if s.ID != result.Control {
			s.plan, err = m.pilot(ctx, s)
		}
		return m.settle(s, err)
	})
	var total time.Duration
	var baseline plan
	for _, s := range all {
		switch s.ID {
		case m.Subjects[0].ID:
			baseline = s.plan
		case result.Control:
			s.plan = baseline
		}
		s.plan.firstPhase = m.random.Float64()
		if s.Fault == nil {
			s.share = s.plan.time(s.plan.calls())
			total += Forks * s.share
		}
	}
	if err == nil {
		m.Planned(total)
	}
	return err
}

// settle takes a subject that has a fault out of the run, and returns the
// errors that end the run for all.
func (m *meter) settle(s *Series, err error) error {
	fault := process.AsFault(err)
	if fault == nil {
		return err
	}
	if s.ID == m.Subjects[0].ID || s.ID == result.Control {
		return fmt.Errorf("encoding/json passed the check, but while it is timed on %s it %w", s.Op, fault)
	}
	s.Fault = fault
	return nil
}

// inParallel is for work off the clock.
func inParallel[T any](items []T, f func(T) error) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, item := range items {
		group.Go(func() error { return f(item) })
	}
	return group.Wait()
}
