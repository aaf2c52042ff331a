package check

import (
	"bytes"
	"context"
	"slices"
	"sync"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// A Handover passes the baseline's observations of a large document from [Fit] and
// [EncodingWarnings] on to [Run], which would need seconds to make them again.
// It serves one baseline on one workload. The zero Handover is empty, and a nil one keeps nothing.
type Handover struct {
	mu sync.Mutex
	// observed has the observations of the first batch of documents.
	observed map[result.Op]observedBatch
}

// An observedBatch is some documents with an observation for each.
type observedBatch struct {
	documents    []sample.Document
	observations []observation
}

// put keeps the observations if one of the documents is large. Otherwise the worker that [Run] starts
// lives on from one operation to the next, and must get the same calls as those of the candidates.
func (h *Handover) put(op result.Op, batch observedBatch) {
	if h == nil || !slices.ContainsFunc(sample.Contents(batch.documents), isLarge) {
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.observed == nil {
		h.observed = map[result.Op]observedBatch{}
	}
	h.observed[op] = batch
}

// take removes and returns the observations of the documents, or nil if it has none.
func (h *Handover) take(op result.Op, documents []sample.Document) []observation {
	if h == nil {
		return nil
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	batch := h.observed[op]
	if !slices.EqualFunc(sample.Contents(batch.documents), sample.Contents(documents), bytes.Equal) {
		return nil
	}
	delete(h.observed, op)
	return batch.observations
}

func isLarge(document []byte) bool { return len(document) >= wire.LargeDocument }

// observeOrTake is like [session.observe], but takes observations that were handed over. Those
// are of large documents, which never get more repeats than [leastTrials].
func (b *baseline) observeOrTake(
	ctx context.Context, op result.Op, documents []sample.Document, repeats int,
) ([]observation, error) {
	observed := b.handover.take(op, documents)
	if observed != nil {
		return observed, nil
	}
	return b.observe(ctx, op, sample.Contents(documents), repeats)
}
