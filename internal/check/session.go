package check

import (
	"context"
	"slices"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/probe"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

// idleMemory is the most that a worker may hold between requests. A worker keeps
// the memory that a large document made it take, and there are many workers.
const idleMemory = 150e6

// idleMemoryInterval is how long a worker runs before its memory is looked at again.
// Looking takes as long as a short request does.
const idleMemoryInterval = 10 * time.Millisecond

// A session talks to one candidate's worker, and starts a new one whenever the last has ended.
type session struct {
	program process.Program
	worker  *process.Worker
	// pool may be nil.
	pool *workerPool
	// answers is nil, except in the baseline's first session.
	answers *answerStore[probeAnswers]
	// panicked is set if the worker has recovered from a panic, which may have left the library in disorder.
	panicked bool
	// beforeLargeData, if set, is called before memory is taken for large data in an observation of documents.
	beforeLargeData func()
	// sinceMemoryCheck is how long the worker has run since its memory was last looked at.
	sinceMemoryCheck time.Duration
}

func (s *session) start(ctx context.Context) (err error) {
	if s.worker == nil {
		s.worker, err = s.pool.take(ctx, s.program)
	}
	return err
}

func (s *session) close() {
	if s.worker != nil {
		s.worker.Close()
		s.worker = nil
	}
	s.panicked = false
}

// release is like close, but leaves a worker that is in good order to the next target.
func (s *session) release() {
	if s.worker != nil && !s.panicked {
		s.pool.put(s.program, s.worker)
		s.worker = nil
	}
	s.close()
}

// ask sends a request about a number of inputs. It returns an observation for each
// of them, or after a fault for those before the one that caused it.
func (s *session) ask(ctx context.Context, inputs int, request func() ([][]wire.Outcome, error)) ([]observation, error) {
	if err := s.start(ctx); err != nil {
		return nil, err
	}
	start := time.Now()
	outcomes, err := request()
	s.sinceMemoryCheck += time.Since(start)
	observed := make([]observation, len(outcomes))
	for i, o := range outcomes {
		observed[i] = o
		s.panicked = s.panicked || observed[i].panicked()
	}
	if err != nil || s.holdsTooMuch() {
		s.close()
	}
	// A fault that shows only after the last answer is blamed on the last input.
	if err != nil && len(observed) == inputs {
		observed = observed[:len(observed)-1]
	}
	return observed, err
}

// holdsTooMuch reports whether the worker was seen to have more than idleMemory.
func (s *session) holdsTooMuch() bool {
	if s.sinceMemoryCheck < idleMemoryInterval {
		return false
	}
	s.sinceMemoryCheck = 0
	return s.worker.Memory() > idleMemory
}

// observe asks about documents. Data that equals a document or is in one of the
// expected observations shares that memory, which matters when it is large.
func (s *session) observe(
	ctx context.Context, op result.Op, documents [][]byte, repeats int, expected ...observation,
) ([]observation, error) {
	known := slices.Clone(documents)
	for _, outcome := range slices.Concat(expected...) {
		known = append(known, outcome.Data)
	}
	// Every worker starts afresh after a large document, as the baseline's does after a [Handover].
	if slices.ContainsFunc(documents, isLarge) {
		defer s.close()
	}
	return s.ask(ctx, len(documents), func() ([][]wire.Outcome, error) {
		if s.beforeLargeData != nil {
			undo := s.worker.WaitBeforeLargeData(s.beforeLargeData)
			defer undo()
		}
		return s.worker.Observe(ctx, op, documents, repeats, known...)
	})
}

func (s *session) observeOne(ctx context.Context, op result.Op, document []byte) (observation, error) {
	observed, err := s.observe(ctx, op, [][]byte{document}, 1)
	if err != nil {
		return nil, err
	}
	return observed[0], nil
}

// probe returns an observation for each probe, or after a fault for those before the one that caused it.
func (s *session) probe(ctx context.Context, op result.Op, probes []probe.Probe) ([]observation, error) {
	return s.answers.recallOrAsk(s.program, op, probes, func() (probeAnswers, error) {
		return s.askAboutProbes(ctx, op, probes)
	})
}

// askAboutProbes gives probes to the worker. One that does not know probes gets their documents.
func (s *session) askAboutProbes(ctx context.Context, op result.Op, probes []probe.Probe) ([]observation, error) {
	return s.ask(ctx, len(probes), func() ([][]wire.Outcome, error) {
		if s.worker.Hello.Probes {
			return s.worker.Probe(ctx, op, probes)
		}
		var documents [][]byte
		for _, p := range probes {
			documents = append(documents, p.Input)
		}
		return s.worker.Observe(ctx, op, documents, 1)
	})
}

// A probeResult is what came of one probe: an observation, or the end of the worker.
type probeResult struct {
	observation
	fault *process.Fault
}

// isUsable reports whether the baseline's result gives something to compare with.
// A refusal does. A panic does not, nor does a value that could not be built, or a call that the baseline lacks.
func (r probeResult) isUsable() bool {
	if r.observation == nil || r.panicked() {
		return false
	}
	first := r.observation[0]
	return r.isApplicable() && (first.Step != wire.Source || !first.Failed)
}

// isApplicable reports whether the library has the probe's call. The worker must not have ended.
func (r probeResult) isApplicable() bool { return r.observation[0].Step != wire.Inapplicable }

// probeEach runs the probes at the indexes, and goes on in a new worker after each
// fault. It returns their results by index. Those that the budget skips have none.
func (s *session) probeEach(
	ctx context.Context, op result.Op, probes []probe.Probe, indexes []int, budget *crashBudget,
) (map[int]probeResult, error) {
	results := make(map[int]probeResult, len(indexes))
	for {
		indexes = slices.DeleteFunc(slices.Clone(indexes), func(i int) bool { return budget.skips(probeNumber(i), probes[i]) })
		if len(indexes) == 0 {
			return results, nil
		}
		batch := make([]probe.Probe, 0, len(indexes))
		for _, i := range indexes {
			batch = append(batch, probes[i])
		}
		observed, err := s.probe(ctx, op, batch)
		for j, o := range observed {
			results[indexes[j]] = probeResult{observation: o}
		}
		fault := process.AsFault(err)
		if fault == nil {
			return results, err
		}
		fatal := indexes[len(observed)]
		results[fatal] = probeResult{fault: fault}
		budget.spend(probeNumber(fatal), probes[fatal], fault)
		indexes = indexes[len(observed)+1:]
	}
}

func (s *session) probeOne(ctx context.Context, op result.Op, p probe.Probe) (probeResult, error) {
	results, err := s.probeEach(ctx, op, []probe.Probe{p}, []int{0}, new(crashBudget))
	return results[0], err
}

// probeNumber returns the number by which other probes refer to the one at an
// index. Numbers start at 1, so that 0 can mean none.
func probeNumber(index int) int { return index + 1 }
