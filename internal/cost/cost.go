// Package cost measures the costs that a time per document does not show:
//
//   - the memory that a pass over the documents needs (memory.go),
//   - the first call in a new process, which may compile a codec (startup.go),
//   - whether memory grows with the length of a streamed array (stream.go),
//   - the functions in which the time is spent (profile.go).
//
// These measurements would disturb the timing, so they come after it, in fresh workers. The
// timings say what to measure. For example, if std and sonic were timed on decode and encode,
// there are four rows. [Meter.Memory] then starts up to three workers for each row, and reports
// the lowest, the median and the highest of their figures.
//
// A worker that crashes or hangs costs only its own figure, and is listed in [Meter.Failures].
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

// runsPerFigure is the number of processes whose median is reported.
const runsPerFigure = 3

// A Candidate is a candidate that has been timed.
type Candidate struct {
	ID      candidate.ID
	Program process.Program
	// CPP is set for a program that has no Go runtime.
	CPP bool
	// OtherFormat is as in [result.Class.IsOtherFormat].
	OtherFormat bool
}

// A Meter measures one workload.
type Meter struct {
	Candidates []Candidate
	Documents  [][]byte
	// Timed has the timings, which say what to measure and how long it may take.
	Timed *result.Workload
	// Begin and Done report progress. Begin is called at the start of a measurement, with its
	// number of steps, and Done after each step.
	Begin func(title string, steps int)
	Done  func()

	// mu guards Failures.
	mu sync.Mutex
	// Failures has the figures that are missing because a worker had a fault.
	Failures []Failure
}

// A Failure is a figure that could not be measured, because its worker had a fault.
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

// rows returns a row for each candidate that was timed in one of the operations under a condition.
func (m *Meter) rows(ops []result.Op, condition result.Condition) []row {
	var rows []row
	for _, op := range ops {
		for _, c := range m.Candidates {
			if timing := m.Timed.TimingAt(c.ID, op, condition); timing != nil {
				rows = append(rows, row{Candidate: c, timing: timing})
			}
		}
	}
	return rows
}

// goRows returns the rows of Go programs under the main condition.
func (m *Meter) goRows(ops []result.Op) []row {
	return slices.DeleteFunc(m.rows(ops, m.Timed.MainCondition()), func(r row) bool { return r.CPP })
}

// timeFor returns how long a number of calls should take.
func (r row) timeFor(calls int) time.Duration {
	return time.Duration(r.timing.NsPerOp * float64(calls))
}

// under returns the name that results have for the row's candidate and operation under a condition.
func (r row) under(condition result.Condition) result.Row {
	return result.Row{Candidate: r.ID, Op: r.timing.Op, Condition: condition}
}

// withFreshWorker starts a worker, calls f with it, and closes it.
func withFreshWorker(ctx context.Context, program process.Program, f func(*process.Worker) error) error {
	worker, err := program.Start(ctx)
	if err != nil {
		return err
	}
	defer worker.Close()
	return f(worker)
}

// recordFault handles an error from measuring a figure. A fault, such as a crash, is added to
// the failures and the run goes on, so the result is nil. Any other error is returned.
func (m *Meter) recordFault(err error, r result.Row, figure result.Figure) error {
	fault := process.AsFault(err)
	if fault == nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.Failures = append(m.Failures, Failure{Row: r, Figure: figure, Fault: fault})
	return nil
}

// measureInParallel calls measure for each item, for as many at once as there are cores for.
// It returns the results that are not nil, in the order of the items. Parallel workers slow
// each other down, so this is only for figures that hardly depend on speed.
func measureInParallel[Item, Figure any](
	items []Item, coresEach int, measure func(Item) (*Figure, error),
) ([]Figure, error) {
	all, err := parallel.Map(coresEach, items, measure)
	var figures []Figure
	for _, figure := range all {
		if figure != nil {
			figures = append(figures, *figure)
		}
	}
	return figures, err
}

// lowMedianHigh returns the lowest, the median and the highest value of a figure over some runs.
// With an even number of runs, the median is the lower of the two middle values.
func lowMedianHigh[Run any, T cmp.Ordered](runs []Run, figure func(Run) T) (low, median, high T) {
	values := make([]T, len(runs))
	for i, run := range runs {
		values[i] = figure(run)
	}
	slices.Sort(values)
	return values[0], values[(len(values)-1)/2], values[len(values)-1]
}

// medianDocument returns the document of the median size.
func (m *Meter) medianDocument() []byte {
	bySize := slices.Clone(m.Documents)
	slices.SortStableFunc(bySize, func(a, b []byte) int { return len(a) - len(b) })
	return bySize[(len(bySize)-1)/2]
}
