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

// noticeable is how much more than the baseline's a first call takes to be called costly.
const noticeable = 10 * time.Millisecond

// startedTogether is low because each worker holds whatever the user's init functions load.
const startedTogether = 8

// A starter is a row while its first calls are timed.
type starter struct {
	row
	prepared []byte
	calls    []wire.FirstCall
}

// Startup times the first call in fresh processes, on the document of the median size.
func (m *Meter) Startup(ctx context.Context) ([]result.Startup, error) {
	document, rows := m.typical(), m.goRows(m.Timed.DecisiveOps())
	m.Begin("timing first calls", runs*len(rows))
	starters, err := gather(rows, 1, func(r row) (*starter, error) {
		s := &starter{row: r, prepared: document}
		if r.timing.Op.Decodes() && !r.Binary {
			return s, nil
		}
		if err := inFresh(ctx, r.Program, func(w *process.Worker) (err error) {
			s.prepared, err = w.Prepare(ctx, r.timing.Op, document)
			return err
		}); err != nil {
			return nil, m.settle(err, firstCallOf(r))
		}
		return s, nil
	})
	if err != nil {
		return nil, err
	}

	var standing []*starter
	for i := range starters {
		standing = append(standing, &starters[i])
	}
	for run := 1; run <= runs; run++ {
		for batch := range slices.Chunk(standing, startedTogether) {
			if err := m.timeFirstCalls(ctx, batch); err != nil {
				return nil, err
			}
		}
		standing = slices.DeleteFunc(standing, func(s *starter) bool { return len(s.calls) < run })
	}
	return compareStarts(standing, m.Timed.Baseline), nil
}

// timeFirstCalls starts the workers together, and then times them one by one.
func (m *Meter) timeFirstCalls(ctx context.Context, starters []*starter) error {
	var closing sync.WaitGroup
	defer closing.Wait()
	workers, err := parallel.Map(1, starters, func(s *starter) (*process.Worker, error) {
		worker, err := s.Program.Start(ctx)
		return worker, m.settle(err, firstCallOf(s.row))
	})
	for i, worker := range workers {
		if worker == nil {
			continue
		}
		defer closing.Go(worker.Close)
		if s := starters[i]; err == nil {
			err = m.settle(s.time(ctx, worker), firstCallOf(s.row))
			m.Done()
		}
	}
	return err
}

func (s *starter) time(ctx context.Context, w *process.Worker) error {
	call, err := w.First(ctx, s.timing.Op, s.prepared)
	if err == nil {
		s.calls = append(s.calls, call)
	}
	return err
}

func firstCallOf(r row) Failure {
	return Failure{Row: result.Row{Candidate: r.ID, Op: r.timing.Op, Condition: result.Plain()}, Figure: result.FigureFirstCall}
}

// extra returns how much longer the first call takes than a later one.
func (s *starter) extra() (least, median time.Duration) {
	least, median, _ = ordered(s.calls, func(c wire.FirstCall) time.Duration { return max(c.First-c.Later, 0) })
	return least, median
}

func compareStarts(all []*starter, baselineID candidate.ID) []result.Startup {
	var startups []result.Startup
	for _, s := range all {
		low, first, high := ordered(s.calls, func(c wire.FirstCall) time.Duration { return c.First })
		least, extra := s.extra()
		startup := result.Startup{
			Candidate: s.ID, Op: s.timing.Op, FirstCallNs: float64(first), LowNs: float64(low), HighNs: float64(high), ExtraNs: float64(extra),
		}
		if i := slices.IndexFunc(all, func(b *starter) bool { return b.ID == baselineID && b.timing.Op == s.timing.Op }); i >= 0 {
			_, baseline := all[i].extra()
			// On a large document, the noise in one call can pass for a start-up cost.
			startup.Costly = least-baseline > max(noticeable, first-extra)
			if s.timing.Speedup.Low > 1 {
				gain := all[i].timing.NsPerOp - s.timing.NsPerOp
				startup.RepaidAfter = new(int64(math.Ceil(float64(max(extra-baseline, 0)) / gain)))
			}
		}
		startups = append(startups, startup)
	}
	return startups
}
