package cost

import (
	"context"
	"math"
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
	// costlyMargin is how much longer than the baseline's a start-up must take to be called costly.
	costlyMargin = 10 * time.Millisecond
	// maxWorkersAtOnce is low because each worker holds whatever the user's init functions load.
	maxWorkersAtOnce = 8
)

// A startupRow is a row with the first calls that have been timed for it.
type startupRow struct {
	row
	// input is the document in the form that the first call needs.
	input []byte
	// calls has one entry for each fresh worker.
	calls []wire.FirstCall
}

// Startup times the first call in fresh processes, on the document of the median size.
func (m *Meter) Startup(ctx context.Context) ([]result.Startup, error) {
	document := m.medianDocument()
	rows := m.goRows(m.Timed.DecisiveOps())
	m.Begin("timing first calls", runsPerFigure*len(rows))
	prepared, err := measureInParallel(rows, 1, func(r row) (*startupRow, error) {
		input, err := prepareInput(ctx, r, document)
		if err != nil {
			return nil, m.recordFirstCallFault(err, r)
		}
		return &startupRow{row: r, input: input}, nil
	})
	if err != nil {
		return nil, err
	}

	var remaining []*startupRow
	for i := range prepared {
		remaining = append(remaining, &prepared[i])
	}
	for run := 1; run <= runsPerFigure; run++ {
		unsettled := slices.DeleteFunc(slices.Clone(remaining), (*startupRow).isSettled)
		for batch := range slices.Chunk(unsettled, maxWorkersAtOnce) {
			if err := m.timeFirstCalls(ctx, batch); err != nil {
				return nil, err
			}
		}
		// A row that lacks this run's call has had a fault.
		remaining = slices.DeleteFunc(remaining, func(s *startupRow) bool { return len(s.calls) < run && !s.isSettled() })
	}
	return compareStartups(remaining, m.Timed.Baseline), nil
}

// isSettled reports whether more runs would take long, and could not show a costly start-up.
func (s *startupRow) isSettled() bool {
	return len(s.calls) > 0 && s.calls[0].Later > costlyMargin && s.calls[0].First < 2*s.calls[0].Later
}

// prepareInput returns the input for a row's first call. A JSON decoder takes the document as
// it is. Other inputs are made in a separate worker, since making them would warm up the timed one.
func prepareInput(ctx context.Context, r row, document []byte) (input []byte, err error) {
	if r.timing.Op.Decodes() && !r.OtherFormat {
		return document, nil
	}
	err = withFreshWorker(ctx, r.Program, func(w *process.Worker) (err error) {
		input, err = w.Prepare(ctx, r.timing.Op, document)
		return err
	})
	return input, err
}

// timeFirstCalls starts a worker for each row in parallel, and then times them one at a time.
func (m *Meter) timeFirstCalls(ctx context.Context, rows []*startupRow) error {
	workers, err := parallel.Map(1, rows, func(s *startupRow) (*process.Worker, error) {
		worker, err := s.Program.Start(ctx)
		return worker, m.recordFirstCallFault(err, s.row)
	})
	defer closeAll(workers)
	if err != nil {
		return err
	}
	for i, s := range rows {
		if workers[i] == nil {
			continue // it had a fault when it started
		}
		call, err := workers[i].First(ctx, s.timing.Op, s.input)
		m.Done()
		if err == nil {
			s.calls = append(s.calls, call)
		}
		if err := m.recordFirstCallFault(err, s.row); err != nil {
			return err
		}
	}
	return nil
}

// closeAll closes the workers that are not nil in parallel, and waits for them.
func closeAll(workers []*process.Worker) {
	var closing sync.WaitGroup
	for _, worker := range workers {
		if worker != nil {
			closing.Go(worker.Close)
		}
	}
	closing.Wait()
}

func (m *Meter) recordFirstCallFault(err error, r row) error {
	return m.recordFault(err, r.under(result.DefaultCondition()), result.FigureFirstCall)
}

// extraTime returns how much longer the first call takes than a later one, over all runs.
func (s *startupRow) extraTime() (lowest, median time.Duration) {
	lowest, median, _ = lowMedianHigh(s.calls, func(c wire.FirstCall) time.Duration {
		return max(c.First-c.Later, 0)
	})
	return lowest, median
}

// compareStartups summarizes each row, and compares it with the baseline in the same operation.
func compareStartups(rows []*startupRow, baselineID candidate.ID) []result.Startup {
	baselines := map[result.Op]*startupRow{}
	for _, s := range rows {
		if s.ID == baselineID {
			baselines[s.timing.Op] = s
		}
	}
	var startups []result.Startup
	for _, s := range rows {
		startups = append(startups, s.summarize(baselines[s.timing.Op]))
	}
	return startups
}

// summarize returns the row's figures. If baseline is nil, the comparisons are left out.
func (s *startupRow) summarize(baseline *startupRow) result.Startup {
	low, firstCall, high := lowMedianHigh(s.calls, func(c wire.FirstCall) time.Duration { return c.First })
	lowestExtra, extra := s.extraTime()
	startup := result.Startup{
		Candidate:   s.ID,
		Op:          s.timing.Op,
		FirstCallNs: float64(firstCall),
		LowNs:       float64(low),
		HighNs:      float64(high),
		ExtraNs:     float64(extra),
	}
	if baseline == nil {
		return startup
	}

	// On a large document, the noise in one call could pass for a start-up cost. So even the
	// best run has to exceed the baseline by more than a whole later call.
	_, baselineExtra := baseline.extraTime()
	laterCall := firstCall - extra
	startup.Costly = lowestExtra-baselineExtra > max(costlyMargin, laterCall)

	// A candidate that is clearly faster makes up for a slower start after some number of calls.
	if s.timing.Speedup.Low > 1 {
		lostNs := float64(max(extra-baselineExtra, 0))
		savedNsPerCall := baseline.timing.NsPerOp - s.timing.NsPerOp
		startup.RepaidAfter = new(int64(math.Ceil(lostNs / savedNsPerCall)))
	}
	return startup
}
