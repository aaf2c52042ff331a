package check

import (
	"slices"
	"sync"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/probe"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// findings groups one candidate's mismatches on the samples into a finding for each cause.
type findings struct {
	all     []*countedFinding
	byCause map[causeKey]*countedFinding
	byPlace map[placeKey]*countedFinding
}

// A causeKey is the same for mismatches that have one cause.
type causeKey struct {
	op    result.Op
	kind  result.Kind
	cause cause.Cause
}

// A placeKey is the same for mismatches that have one cause, at one pattern.
type placeKey struct {
	causeKey
	pattern string
}

func placeKeyOf(op result.Op, m mismatch) placeKey {
	return placeKey{causeKey{op, m.kind, m.Cause}, m.Pattern}
}

// A countedFinding is a finding with the index of the last document that was counted for it.
type countedFinding struct {
	result.Finding
	lastDocument int
}

// has reports whether adding m would change nothing but a count.
func (f *findings) has(op result.Op, m mismatch) bool { return f.find(op, m) != nil }

// find returns the finding that lists m's place, or that has m's cause and no room for more places.
func (f *findings) find(op result.Op, m mismatch) *countedFinding {
	key := placeKeyOf(op, m)
	if found := f.byPlace[key]; found != nil {
		return found
	}
	if found := f.byCause[key.causeKey]; found != nil && len(found.Paths) >= result.MaxPaths {
		return found
	}
	return nil
}

// add records a mismatch in the document with the given index.
func (f *findings) add(op result.Op, m mismatch, document sample.Document, index int) {
	found := f.find(op, m)
	if found == nil {
		found = f.addPlace(op, m, document)
	}
	if found.Documents == 0 || found.lastDocument != index {
		found.Documents++
		found.lastDocument = index
	}
}

// addRefused records a mismatch on recorded input that the baseline refuses, which need not be JSON.
func (f *findings) addRefused(op result.Op, m mismatch, input probe.Probe) {
	i := slices.IndexFunc(f.all, func(known *countedFinding) bool {
		return known.Op == op && known.Kind == m.kind && known.FullCause() == m.Cause
	})
	if i >= 0 {
		f.all[i].Documents++
		return
	}
	found := m.finding(result.FromSample, op)
	found.Input = diff.LongExcerpt(string(input.Input))
	found.Documents = 1
	found.Recipe = &input
	f.all = append(f.all, &countedFinding{Finding: found})
}

// addPlace lists m's place in the finding for its cause, which it starts if there is none.
func (f *findings) addPlace(op result.Op, m mismatch, document sample.Document) *countedFinding {
	if f.byCause == nil {
		f.byCause = map[causeKey]*countedFinding{}
		f.byPlace = map[placeKey]*countedFinding{}
	}
	place := placeKeyOf(op, m)
	// A lookup reads much of the document, and most places need none.
	at := sync.OnceValue(func() position { return lookup(document.Value(), m.Path) })
	// Only the document can show why a value was dropped.
	if m.Cause.Code == cause.ValueDropped && at().otherCase {
		m.Cause = cause.Of(cause.KeyCaseNotMatched)
	}
	key := causeKey{op, m.kind, m.Cause}
	found := f.byCause[key]
	switch {
	case found == nil:
		found = &countedFinding{Finding: sampleFinding(op, m, document, at())}
		found.Recipe = recipeOf(op, m, document)
		f.all = append(f.all, found)
		f.byCause[key] = found
	case len(found.Paths) < result.MaxPaths:
		found.Paths = append(found.Paths, diff.EscapeInvalidUTF8(m.Path))
	}
	f.byPlace[place] = found
	return found
}

func (f *findings) addTo(c *result.Check) {
	for _, found := range f.all {
		c.Add(found.Finding)
	}
}

// sampleFinding returns the finding for a mismatch at a position in a document.
func sampleFinding(op result.Op, m mismatch, document sample.Document, at position) result.Finding {
	f := m.finding(result.FromSample, op)
	input := string(at.value.Raw)
	if m.Cause.Code == cause.KeyCaseNotMatched && len(at.key) > 0 {
		input = string(at.key) + ":" + input
	}
	f.Input = diff.Excerpt(input)
	f.Sample = document.Position(at.value.Offset)
	return f
}

// recipeOf returns the probe that repeats an operation on a document.
func recipeOf(op result.Op, m mismatch, document sample.Document) *probe.Probe {
	if op.Decodes() {
		return &probe.Probe{Input: document.Data}
	}
	return &probe.Probe{Base: document.Data, Ordered: m.kind == result.Bytes}
}
