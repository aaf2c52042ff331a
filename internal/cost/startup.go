package cost

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

// noticeable is how much more than the baseline's a first call takes to be called costly.
const noticeable = 10 * time.Millisecond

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
	failure := func(r row) Failure {
		return Failure{ID: r.ID, Op: r.timing.Op, Condition: result.Plain(), Figure: "first call"}
	}
	starters, err := gather(rows, 1, func(r row) (*starter, error) {
		s := &starter{row: r, prepared: document}
		if r.timing.Op.Decodes() && !r.Binary {
			return s, nil
		}
		if err := inFresh(ctx, r.Program, func(w *process.Worker) (err error) {
			s.prepared, err = w.Prepare(ctx, r.timing.Op, document)
			return err
		}); err != nil {
			return nil, m.settle(err, failure(r))
		}
		return s, nil
	})
	if err != nil {
		return nil, err
	}

	// One at a time and in turns, like all that is timed.
	for run := range runs {
		for i := range starters {
			s := &starters[i]
			if len(s.calls) < run {
				continue
			}
			if err := m.settle(s.time(ctx), failure(s.row)); err != nil {
				return nil, err
			}
			m.Done()
		}
	}
	return compareStarts(slices.DeleteFunc(starters, func(s starter) bool { return len(s.calls) < runs })), nil
}

func (s *starter) time(ctx context.Context) error {
	return inFresh(ctx, s.Program, func(w *process.Worker) error {
		call, err := w.First(ctx, s.timing.Op, s.prepared)
		if err == nil {
			s.calls = append(s.calls, call)
		}
		return err
	})
}

// extra returns how much longer the first call takes than a later one.
func (s starter) extra() (least, median time.Duration) {
	least, median, _ = ordered(s.calls, func(c wire.FirstCall) time.Duration { return max(c.First-c.Later, 0) })
	return least, median
}

func compareStarts(all []starter) []result.Startup {
	var startups []result.Startup
	for _, s := range all {
		low, first, high := ordered(s.calls, func(c wire.FirstCall) time.Duration { return c.First })
		least, extra := s.extra()
		startup := result.Startup{
			Candidate: s.ID, Op: s.timing.Op, FirstCallNs: float64(first), LowNs: float64(low), HighNs: float64(high), ExtraNs: float64(extra),
		}
		if i := slices.IndexFunc(all, func(b starter) bool { return b.ID == result.Baseline && b.timing.Op == s.timing.Op }); i >= 0 {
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
