package check

import (
	"context"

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
func (s *session) observe(ctx context.Context, op result.Op, documents [][]byte, repeats int) ([]observation, error) {
	if err := s.start(ctx); err != nil {
		return nil, err
	}
	outcomes, err := s.worker.Observe(ctx, op, documents, repeats)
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
	if err != nil && len(observed) == len(documents) {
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
