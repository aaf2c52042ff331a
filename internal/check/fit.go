package check

import (
	"context"

	"github.com/marshalbench/marshalbench/internal/fit"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/target"
)

// Fit returns the target's keys, and warnings on how the documents fit it. It needs only the
// baseline, and is an early look: it fails on a document among the first few
// that the baseline cannot decode, and leaves the others to [Run].
func Fit(ctx context.Context, program process.Program, spec target.Spec, name string, documents []sample.Document) ([]string, []result.Warning, error) {
	b := newBaseline(program)
	defer b.close()
	shape, err := b.describe(ctx)
	if err != nil {
		return nil, nil, err
	}
	advice := fit.Advice(spec, shape, documents[0])
	if _, err := b.expect(ctx, wire.Decode, documents[:batchSize(documents)], 1); err != nil {
		return fit.Keys(shape), advice, err
	}
	return fit.Keys(shape), append(fit.Warnings(name, shape, documents, func(document []byte) []byte {
		o, err := b.observeOne(ctx, wire.Decode, document)
		if err != nil || o.failure() != nil {
			return nil
		}
		return o.first(wire.Decoded).Data
	}), advice...), ctx.Err()
}
