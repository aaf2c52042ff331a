// Package cost measures what time per document hides: memory, the first call,
// streams, and where the time goes. Each figure comes from fresh processes,
// apart from the timing, which it would disturb.
package cost

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

// runs is how many processes stand behind a median.
const runs = 3

// A Candidate is a candidate that has been timed.
type Candidate struct {
	ID      candidate.ID
	Program process.Program
	// CPP is set for a program that has no Go runtime.
	CPP bool
	// Binary is set for a format other than JSON.
	Binary bool
}

// A Meter measures one workload.
type Meter struct {
	Candidates []Candidate
	Documents  [][]byte
	// Timed has the timings, which say what to measure and how long it may take.
	Timed *result.Workload
	// Begin is told how many steps a measurement has, and Done of each.
	Begin func(title string, steps int)
	Done  func()

	mu sync.Mutex
	// Failures has the figures that are missing because a worker had a fault.
	Failures []Failure
}

// A Failure is a measurement that a fault ended.
type Failure struct {
	result.Row
	Figure result.Figure
	Fault  *process.Fault
}

// A row is a candidate in one operation under one condition.
type row struct {
	Candidate
	timing *result.Timing
}

// rows returns those that were timed under a condition.
func (m *Meter) rows(ops []result.Op, c result.Condition) []row {
	var rows []row
	for _, op := range ops {
		for _, s := range m.Candidates {
			if t := m.Timed.TimingAt(s.ID, op, c); t != nil {
				rows = append(rows, row{s, t})
			}
		}
	}
	return rows
}

// goRows returns the rows of Go programs under the main condition.
func (m *Meter) goRows(ops []result.Op) []row {
	return slices.DeleteFunc(m.rows(ops, m.Timed.Main()), func(r row) bool { return r.CPP })
}

func (r row) time(calls int) time.Duration { return time.Duration(r.timing.NsPerOp * float64(calls)) }

// inFresh calls f with a new worker.
func inFresh(ctx context.Context, program process.Program, f func(*process.Worker) error) error {
	worker, err := program.Start(ctx)
	if err != nil {
		return err
	}
	defer worker.Close()
	return f(worker)
}

// settle records a fault, and returns the errors that end the run for all.
func (m *Meter) settle(err error, f Failure) error {
	if f.Fault = process.AsFault(err); f.Fault == nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.Failures = append(m.Failures, f)
	return nil
}

// gather measures the items, as many at once as have their cores, and returns
// the figures that there are, in order. It is for those that hardly depend on time.
func gather[Item, Figure any](items []Item, coresEach int, measure func(Item) (*Figure, error)) ([]Figure, error) {
	all, err := parallel.Map(coresEach, items, measure)
	var figures []Figure
	for _, figure := range all {
		if figure != nil {
			figures = append(figures, *figure)
		}
	}
	return figures, err
}

// ordered returns the least, the median and the greatest. Of two, the median is the less.
func ordered[Run any, T cmp.Ordered](all []Run, figure func(Run) T) (low, median, high T) {
	values := make([]T, len(all))
	for i, run := range all {
		values[i] = figure(run)
	}
	slices.Sort(values)
	return values[0], values[(len(values)-1)/2], values[len(values)-1]
}

// typical returns the document of the median size.
func (m *Meter) typical() []byte {
	return slices.SortedStableFunc(slices.Values(m.Documents), func(a, b []byte) int { return len(a) - len(b) })[(len(m.Documents)-1)/2]
}
