package measure

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/result"
)

// The check has compared the results of fresh workers with the baseline's. But a library may go
// wrong only after many calls, and then be timed on doing less. So after each fork, its worker
// has to give the results that a fresh one gives.

// A fingerprint stands for a document or a result.
type fingerprint [sha256.Size]byte

// fingerprintOf ignores the order of encoded bytes, since that of a map's entries may be random.
func fingerprintOf(op result.Op, o wire.Outcome) fingerprint {
	switch {
	case o.Failed:
		return fingerprint{}
	case op.Decodes():
		return sha256.Sum256(o.Data)
	}
	return sha256.Sum256(fmt.Append(nil, wire.CountBytes(o.Data)))
}

func (m *meter) verifyAll(ctx context.Context, runners []*runner) error {
	running := slices.DeleteFunc(slices.Clone(runners), func(r *runner) bool { return !r.isRunning() || r.Wrong != nil })
	return parallel.Each(running, func(r *runner) error { return m.recordFault(r.Series, m.verify(ctx, r)) })
}

// learnRightResults asks a new worker for the results of documents, unless those are known.
// That worker has ended before the timed one starts, so the two never take memory at once.
func (s *Series) learnRightResults(ctx context.Context, documents [][]byte) error {
	isUnknown := func(document []byte) bool {
		_, isKnown := s.right[sha256.Sum256(document)]
		return !isKnown
	}
	if !slices.ContainsFunc(documents, isUnknown) {
		return nil
	}
	fresh, err := s.freshResults(ctx, documents)
	if err != nil {
		return err
	}
	for i, document := range documents {
		s.right[sha256.Sum256(document)] = fingerprintOf(s.Op, fresh[i])
	}
	return nil
}

// verify sets the series' Wrong if the runner's worker no longer gives the right results.
func (m *meter) verify(ctx context.Context, r *runner) error {
	documents := documentsToVerify(r.documents)
	timed, err := r.worker.Results(ctx, r.Op, documents)
	if err != nil || r.areRight(documents, timed) {
		return err
	}
	fresh, err := r.freshResults(ctx, documents)
	if err != nil {
		return err
	}
	return m.investigate(ctx, r, documents, fresh, timed)
}

// documentsToVerify returns the first document, and a few more as long as they are small.
func documentsToVerify(documents [][]byte) [][]byte {
	const mostBytes = 256 << 10
	count, size := 1, len(documents[0])
	for count < min(len(documents), wire.MostResults) && size+len(documents[count]) <= mostBytes {
		size += len(documents[count])
		count++
	}
	return documents[:count]
}

// areRight reports whether all results are those of a fresh worker.
func (s *Series) areRight(documents [][]byte, results []wire.Outcome) bool {
	for i, document := range documents {
		if s.right[sha256.Sum256(document)] != fingerprintOf(s.Op, results[i]) {
			return false
		}
	}
	return true
}

// freshResults returns the results of a new worker.
func (s *Series) freshResults(ctx context.Context, documents [][]byte) ([]wire.Outcome, error) {
	worker, err := s.start(ctx, s.Condition)
	if err != nil {
		return nil, err
	}
	defer worker.Close()
	if _, err := worker.Load(ctx, s.Op, Spread(documents, s.Condition.Goroutines)); err != nil {
		return nil, err
	}
	return worker.Results(ctx, s.Op, documents)
}

// investigate gets more results from both sides, for the judge to tell a wrong one from a
// marshaler that is random or reads the clock. Those of fresh workers come before and after the others.
func (m *meter) investigate(ctx context.Context, r *runner, documents [][]byte, fresh, timed []wire.Outcome) error {
	const rounds = 8
	var wrong *result.Finding
	for range rounds {
		moreTimed, err := r.worker.Results(ctx, r.Op, documents)
		if err != nil {
			return err
		}
		moreFresh, err := r.freshResults(ctx, documents)
		if err != nil {
			return err
		}
		timed = append(timed, moreTimed...)
		fresh = append(fresh, moreFresh...)
		wrong = m.judgeAll(r.Series, documents, fresh, timed)
		if wrong == nil {
			break
		}
	}
	r.Wrong = wrong
	return nil
}

// judgeAll returns the first finding. Both lists have the results of all documents in turn, several times over.
func (m *meter) judgeAll(s *Series, documents [][]byte, fresh, timed []wire.Outcome) *result.Finding {
	for i, document := range documents {
		var ownFresh, ownTimed []wire.Outcome
		for j := i; j < len(fresh); j += len(documents) {
			ownFresh = append(ownFresh, fresh[j])
			ownTimed = append(ownTimed, timed[j])
		}
		if finding := m.Judge(s, document, ownFresh, ownTimed); finding != nil {
			return finding
		}
	}
	return nil
}
