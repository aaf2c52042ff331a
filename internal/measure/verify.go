package measure

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/result"
)

// The check has compared the results of fresh workers with the baseline's. But a library may go
// wrong only after many calls, and then be timed on doing less. So after each fork, its worker
// has to give the results that a fresh one gives.

// A Change is a place at which a timed worker's result is no longer that of a new worker.
type Change struct {
	result.Finding
	// InPlainData is set if no marshaler of the user's has a say there, so that only the library can be the reason.
	InPlainData bool
}

// A fingerprint stands for a document or a result.
type fingerprint [sha256.Size]byte

// A freshResult is what a new worker has made of a document, before any was timed on it.
type freshResult struct {
	fingerprint fingerprint
	// outcome is nil if it is too large to keep.
	outcome *wire.Outcome
}

// fingerprintOf ignores the order of encoded keys, since that of a map may be random.
func fingerprintOf(op result.Op, o wire.Outcome) fingerprint {
	switch {
	case o.Failed:
		return fingerprint{}
	case op.Decodes():
		return sha256.Sum256(o.Data)
	}
	return sha256.Sum256(fmt.Append(nil, wire.FingerprintJSON(o.Data)))
}

func (m *meter) verifyAll(ctx context.Context, runners []*runner) error {
	running := lists.Filter(runners, func(r *runner) bool {
		isSettled := slices.ContainsFunc(r.Changes, func(c Change) bool { return c.InPlainData })
		return r.isRunning() && !isSettled && len(r.toVerify) > 0
	})
	return parallel.Each(running, func(r *runner) error { return m.recordFault(r.Series, m.verify(ctx, r)) })
}

// learnFreshResults asks a new worker for the results of documents, unless those are known.
// That worker has ended before the timed one starts, so the two never take memory at once.
func (s *Series) learnFreshResults(ctx context.Context, documents [][]byte) error {
	isUnknown := func(document []byte) bool {
		_, isKnown := s.fresh[sha256.Sum256(document)]
		return !isKnown
	}
	if !slices.ContainsFunc(documents, isUnknown) {
		return nil
	}
	worker, err := s.startFresh(ctx, documents)
	if err != nil {
		return err
	}
	defer worker.Close()
	return s.learnResultsOf(ctx, worker, documents)
}

// learnResultsOf records the results of a new worker, for the first documents that it has loaded.
func (s *Series) learnResultsOf(ctx context.Context, worker Worker, documents [][]byte) error {
	fresh, err := worker.Results(ctx, s.Op, documents)
	if err != nil {
		return err
	}
	const largestKept = 4 << 20
	for i, document := range documents {
		known := freshResult{fingerprint: fingerprintOf(s.Op, fresh[i])}
		if len(fresh[i].Data) <= largestKept {
			known.outcome = &fresh[i]
		}
		s.fresh[sha256.Sum256(document)] = known
	}
	return nil
}

// verify adds to the series' Changes if the runner's worker no longer gives the right results.
func (m *meter) verify(ctx context.Context, r *runner) error {
	documents := r.toVerify
	r.worker.Unpin() // or all would verify on one core
	for range callsToVerify(documents) {
		timed, err := r.worker.Results(ctx, r.Op, documents)
		if err != nil {
			return err
		}
		if !r.areRight(documents, timed) {
			return m.investigate(ctx, r, documents, timed)
		}
	}
	return nil
}

// callsToVerify returns how often each document's result is asked for. A library may be wrong only in some calls.
func callsToVerify(documents [][]byte) int {
	const mostCalls, mostBytes = 5, 64 << 10
	return min(max(mostBytes/(len(documents[0])+1), 1), mostCalls)
}

// documentsToVerify returns the first document, and a few more as long as they are small. A large one takes
// longer to verify than to time, and a fork makes few calls on it. So it is verified only in the first fork.
func documentsToVerify(documents [][]byte, fork int) [][]byte {
	const mostBytes = 256 << 10
	count, size := 1, len(documents[0])
	if size > mostBytes && fork > 0 {
		return nil
	}
	for count < min(len(documents), wire.MostResults) && size+len(documents[count]) <= mostBytes {
		size += len(documents[count])
		count++
	}
	return documents[:count]
}

// areRight reports whether all results are those of a fresh worker.
func (s *Series) areRight(documents [][]byte, results []wire.Outcome) bool {
	for i, document := range documents {
		if s.fresh[sha256.Sum256(document)].fingerprint != fingerprintOf(s.Op, results[i]) {
			return false
		}
	}
	return true
}

// freshResults returns the results of a new worker.
func (s *Series) freshResults(ctx context.Context, documents [][]byte) ([]wire.Outcome, error) {
	worker, err := s.startFresh(ctx, documents)
	if err != nil {
		return nil, err
	}
	defer worker.Close()
	return worker.Results(ctx, s.Op, documents)
}

// startFresh returns a new worker that has loaded just the documents, in their order. The caller closes it.
func (s *Series) startFresh(ctx context.Context, documents [][]byte) (Worker, error) {
	worker, err := s.start(ctx, 0)
	if err != nil {
		return nil, err
	}
	if err := worker.Load(ctx, s.Op, documents); err != nil {
		worker.Close()
		return nil, err
	}
	return worker, nil
}

// investigate gets more results from both sides, for the judge to tell a wrong one from a
// marshaler that is random or reads the clock. It ends once no new change is left in doubt.
func (m *meter) investigate(ctx context.Context, r *runner, documents [][]byte, timed []wire.Outcome) error {
	const rounds = 8
	isKnown := func(c Change) bool {
		return slices.ContainsFunc(r.Changes, func(known Change) bool { return known.Path == c.Path })
	}
	var fresh []wire.Outcome
	var changes []Change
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
		changes = slices.DeleteFunc(m.judgeAll(r.Series, documents, fresh, timed), isKnown)
		if !slices.ContainsFunc(changes, func(c Change) bool { return !c.InPlainData }) {
			break
		}
	}
	r.Changes = append(r.Changes, changes...)
	return nil
}

// judgeAll returns the changes on all documents. Both lists have their results in turn, several times over.
func (m *meter) judgeAll(s *Series, documents [][]byte, fresh, timed []wire.Outcome) []Change {
	var changes []Change
	for i, document := range documents {
		ofDocument := func(all []wire.Outcome) (own []wire.Outcome) {
			for j := i; j < len(all); j += len(documents) {
				own = append(own, all[j])
			}
			return own
		}
		// With a result from before the timed worker started, a clock that has ticked since shows as varying.
		ownFresh := ofDocument(fresh)
		if earlier := s.fresh[sha256.Sum256(document)].outcome; earlier != nil {
			ownFresh = append(ownFresh, *earlier)
		}
		changes = append(changes, m.Judge(s, document, ownFresh, ofDocument(timed))...)
	}
	return changes
}
