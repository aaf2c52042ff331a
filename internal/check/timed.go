package check

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// A Timed is a worker that has been timed, with its results for one document from several calls.
type Timed struct {
	// Target is nil in a gate. All places are then treated as a marshaler's.
	Target   shape.Shape
	Op       result.Op
	Class    result.Class
	Document sample.Document
	// When is the phase, with its condition.
	When    cause.Details
	Results []wire.Outcome
}

// Compare returns a finding for each place at which the worker no longer gives the right result.
// fresh has the results of new workers of the same candidate, from before and from after the timing.
//
// In plain data, one wrong result is enough. But a marshaler may read the clock or be random. So a place
// that one handles counts only if it is wrong in every timed result, and the same in every fresh one.
func (t Timed) Compare(fresh []wire.Outcome) (inPlainData, elsewhere []result.Finding) {
	if slices.ContainsFunc(fresh, func(o wire.Outcome) bool { return o.Failed }) {
		return nil, nil
	}
	varying := newVariations(sameKind)
	for _, other := range fresh[1:] {
		for _, m := range compareResults(t.Op, t.Class, fresh[0], other) {
			varying.add(t.Op, m)
		}
	}
	var byCall [][]mismatch
	for _, own := range t.Results {
		byCall = append(byCall, compareResults(t.Op, t.Class, fresh[0], own))
	}

	kindsByCall := lists.Map(byCall, kindsAtOf)
	seen := map[kindAt]bool{}
	for _, m := range slices.Concat(byCall...) {
		if seen[m.kindAt()] || varying.cover(t.Op, m) {
			continue
		}
		seen[m.kindAt()] = true
		lacksIt := func(found map[kindAt]bool) bool { return !found[m.kindAt()] }
		switch {
		case t.Target != nil && m.isInPlainData(t.Target):
			inPlainData = append(inPlainData, t.finding(m))
		case !slices.ContainsFunc(kindsByCall, lacksIt):
			elsewhere = append(elsewhere, t.finding(m))
		}
	}
	return inPlainData, elsewhere
}

func (t Timed) finding(m mismatch) result.Finding {
	if !m.isFailure() {
		m.Cause = cause.Of(cause.ResultChanges)
	}
	m.Cause.Details = t.When
	f := sampleFinding(t.Op, m, t.Document, lookup(t.Document.Value(), m.Path))
	f.Recipe = recipeOf(t.Op, m, t.Document)
	return f
}
