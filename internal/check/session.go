package check

import (
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/probe"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A session observes with one candidate, in a new worker whenever the last has died.
type session struct {
	program process.Program
	worker  *process.Worker
}

func (s *session) start(ctx context.Context) (err error) {
	if s.worker == nil {
		s.worker, err = s.program.Start(ctx)
	}
	return err
}

// observe returns an observation for each document, or for those before a fault.
// Where large ones are as expected, they share that memory.
func (s *session) observe(ctx context.Context, op result.Op, documents [][]byte, repeats int, expected ...observation) ([]observation, error) {
	known := slices.Clone(documents)
	for _, outcome := range slices.Concat(expected...) {
		known = append(known, outcome.Data)
	}
	return s.ask(ctx, len(documents), func() ([][]wire.Outcome, error) { return s.worker.Observe(ctx, op, documents, repeats, known...) })
}

// probe is like observe. A worker that knows no probes gets their documents.
func (s *session) probe(ctx context.Context, op result.Op, probes []probe.Probe) ([]observation, error) {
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

func (s *session) ask(ctx context.Context, inputs int, request func() ([][]wire.Outcome, error)) ([]observation, error) {
	if err := s.start(ctx); err != nil {
		return nil, err
	}
	outcomes, err := request()
	// An idle worker keeps what a large document made it take, and there are many.
	const idleMemory = 150e6
	if err != nil || s.worker.Memory() > idleMemory {
		s.close()
	}
	observed := make([]observation, len(outcomes))
	for i, o := range outcomes {
		observed[i] = o
	}
	// A fault that shows after the last answer is laid to the last document.
	if err != nil && len(observed) == inputs {
		observed = observed[:len(observed)-1]
	}
	return observed, err
}

// observeOne is for searches, in which a worker may be lost at any step.
func (s *session) observeOne(ctx context.Context, op result.Op, document []byte) (observation, error) {
	observed, err := s.observe(ctx, op, [][]byte{document}, 1)
	if err != nil {
		return nil, err
	}
	return observed[0], nil
}

func (s *session) close() {
	if s.worker != nil {
		s.worker.Close()
		s.worker = nil
	}
}

// A sighting is what came of a probe: an observation, or the end of the worker.
type sighting struct {
	observation
	fault *process.Fault
}

// probeEach runs probes by index, in a new worker after each fault. Those that
// are skipped as kin of earlier faults have no sighting.
func (s *session) probeEach(ctx context.Context, op result.Op, probes []probe.Probe, indexes []int, faults *kin) (map[int]sighting, error) {
	seen := map[int]sighting{}
	for {
		indexes = slices.DeleteFunc(slices.Clone(indexes), func(i int) bool { return faults.skips(i+1, probes[i]) })
		if len(indexes) == 0 {
			return seen, nil
		}
		batch := make([]probe.Probe, len(indexes))
		for j, i := range indexes {
			batch[j] = probes[i]
		}
		observed, err := s.probe(ctx, op, batch)
		for j, o := range observed {
			seen[indexes[j]] = sighting{observation: o}
		}
		fault := process.AsFault(err)
		if fault == nil {
			return seen, err
		}
		i := indexes[len(observed)]
		seen[i], indexes = sighting{fault: fault}, indexes[len(observed)+1:]
		faults.record(i+1, probes[i], fault)
	}
}

func (s *session) probeOne(ctx context.Context, op result.Op, p probe.Probe) (sighting, error) {
	seen, err := s.probeEach(ctx, op, []probe.Probe{p}, []int{0}, new(kin))
	return seen[0], err
}

// isSound reports whether a sighting of the baseline can be compared with.
func (s sighting) isSound() bool {
	return s.observation != nil && (s.observation[0].Step != wire.Source || !s.observation[0].Failed) &&
		!slices.ContainsFunc(s.observation, func(o wire.Outcome) bool { return o.Panicked })
}
