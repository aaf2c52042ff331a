package check

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// CompareTimed returns a finding if a worker that was timed no longer gives the right result for
// a document, or else nil. timed has that worker's results from several calls. fresh has those
// of new workers of the same candidate, from before and from after those calls.
//
// A marshaler may read the clock or be random. So a place counts only if it is wrong in
// every call of the timed worker, and the same in every call of the new ones.
func CompareTimed(
	op result.Op, class result.Class, document sample.Document, fresh, timed []wire.Outcome, when cause.Details,
) *result.Finding {
	if slices.ContainsFunc(fresh, func(o wire.Outcome) bool { return o.Failed }) {
		return nil
	}
	varying := newVariations(sameKind)
	for _, other := range fresh[1:] {
		for _, m := range compareResults(op, class, fresh[0], other) {
			varying.add(op, m)
		}
	}
	wrong := compareResults(op, class, fresh[0], timed[0])
	for _, other := range timed[1:] {
		again := compareResults(op, class, fresh[0], other)
		wrong = slices.DeleteFunc(wrong, func(m mismatch) bool { return !slices.ContainsFunc(again, m.isLike) })
	}
	wrong = slices.DeleteFunc(wrong, func(m mismatch) bool { return varying.cover(op, m) })
	if len(wrong) == 0 {
		return nil
	}

	m := wrong[0]
	if !m.isFailure() {
		m.Cause = cause.Of(cause.ResultChanges)
	}
	m.Cause.Details = when
	f := sampleFinding(op, m, document, lookup(document.Value(), m.Path))
	f.Recipe = recipeOf(op, m, document)
	return &f
}
