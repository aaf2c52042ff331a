package check

import (
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/dump"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// leastKept is the share of its data below which an encoding counts as dropping nearly all of it.
const leastKept = 0.2

// EncodingWarnings says if encoding is checked and timed on less data than the documents have.
// name is the target's. It goes by the first few documents, and leaves any failure to [Run].
func EncodingWarnings(
	ctx context.Context, c Candidate, name string, ops []result.Op, documents []sample.Document,
) ([]result.Warning, error) {
	encoding := lists.Find(ops, func(op result.Op) bool { return !op.Decodes() })
	if encoding == nil || len(documents) == 0 {
		return nil, nil
	}
	b := newBaseline(c, nil)
	defer b.release()
	if err := b.open(ctx); err != nil {
		return nil, err
	}
	documents = firstBatch(documents)
	encoded, err := b.observe(ctx, *encoding, sample.Contents(documents), leastTrials)
	if err != nil || slices.ContainsFunc(encoded, func(o observation) bool { return o.failure() != nil }) {
		return nil, ctx.Err()
	}
	b.handover.put(*encoding, observedBatch{documents, encoded})

	var warnings []result.Warning
	if paths := b.missingFromValues(ctx, documents, encoded); len(paths) > 0 {
		args := &result.WarningArgs{Target: name}
		warnings = append(warnings, result.Warning{Code: result.IncompleteValues, Paths: paths, Args: args})
	}
	if share, isLossy := b.droppedShare(ctx, documents, encoded); isLossy {
		args := &result.WarningArgs{Target: name, Share: share}
		warnings = append(warnings, result.Warning{Code: result.LossyRoundTrip, Args: args})
	}
	return warnings, ctx.Err()
}

// missingFromValues returns the patterns at which the baseline reads data that the values to
// encode lack. Every worker builds those with encoding/json, so that all encode the same.
func (b *baseline) missingFromValues(ctx context.Context, documents []sample.Document, encoded []observation) []string {
	if b.id.IsStandard() {
		return nil
	}
	patterns := map[string]bool{}
	for i, document := range documents {
		decoded := b.read(ctx, document.Data)
		if decoded == nil {
			continue
		}
		for _, d := range diff.Values(decoded, encoded[i].first(wire.Source).Data) {
			if d.Cause.Code == cause.ValueDropped || d.Cause.Code == cause.KeyNotRead {
				patterns[d.Pattern] = true
			}
		}
	}
	return listPatterns(patterns)
}

// droppedShare returns the share of the documents' bytes that their encodings lack. isLossy is set if
// that is nearly all, and the values did hold the data: a type that ignores most keys drops nothing.
func (b *baseline) droppedShare(
	ctx context.Context, documents []sample.Document, encoded []observation,
) (share float64, isLossy bool) {
	written := 0
	for _, o := range encoded {
		written += len(o.output())
	}
	kept := float64(written) / float64(sample.Set{Documents: documents}.Bytes())
	if kept >= leastKept {
		return 0, false
	}
	held, readBack := 0, 0
	for _, o := range encoded {
		again := b.read(ctx, o.output())
		if again == nil {
			return 0, false // it writes another form than it reads, so the two cannot be compared
		}
		held += contentSize(o.first(wire.Source).Data)
		readBack += contentSize(again)
	}
	return 1 - kept, float64(readBack) < leastKept*float64(held)
}

// contentSize returns the bytes of the texts and numbers in a value, without the names of fields and types.
func contentSize(n dump.Node) int {
	size := 0
	switch n.Kind() {
	case dump.Scalar, dump.String, dump.Bytes:
		size = len(n.Text())
	case dump.Pointer, dump.Dynamic:
		size = contentSize(n.Elem())
	case dump.Struct:
		for _, value := range n.Pairs() {
			size += contentSize(value)
		}
	case dump.List, dump.Map:
		for child := range n.Children() {
			size += contentSize(child)
		}
	default:
	}
	return size
}
