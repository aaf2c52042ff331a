package check

import (
	"context"

	"github.com/marshalbench/marshalbench/internal/fit"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/target"
)

// Fit returns the keys that the target declares, and warnings on how the documents
// fit it. It needs only the baseline, so it can run before the long builds. It fails
// if the baseline cannot decode one of the first few documents, and leaves the others to [Run].
func Fit(
	ctx context.Context, baseline Candidate, spec target.Spec, name string, documents []sample.Document,
) ([]string, []result.Warning, error) {
	b := newBaseline(baseline, nil)
	defer b.release()
	described, err := b.describe(ctx)
	if err != nil {
		return nil, nil, err
	}
	keys := fit.Keys(described)
	if len(documents) == 0 {
		return keys, nil, nil
	}
	advice := fit.Advice(spec, described, documents[0])
	first := firstBatch(documents)
	observed, err := b.expect(ctx, b.readingOp(), first, leastTrials)
	if err != nil {
		return keys, advice, err
	}
	b.handover.put(b.readingOp(), observedBatch{first, observed})
	decode := func(document []byte) []byte { return b.read(ctx, document) }
	warnings := fit.Warnings(name, described, documents, decode)
	return keys, append(warnings, advice...), ctx.Err()
}
