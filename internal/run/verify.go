package run

import (
	"bytes"
	"slices"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/measure"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// judgeOf returns the [measure.Job.Judge] for a workload.
func judgeOf(
	w *result.Workload, candidates []checkedCandidate, documents []sample.Document,
) func(*measure.Series, []byte, []wire.Outcome, []wire.Outcome) []measure.Change {
	return func(s *measure.Series, data []byte, fresh, timed []wire.Outcome) []measure.Change {
		id := withoutConverting(s.ID)
		if w.Check(id) == nil { // the control
			id = w.Baseline
		}
		inPlainData, elsewhere := check.Timed{
			Target:   find(candidates, id).Target,
			Op:       s.Op,
			Class:    w.Check(id).Class,
			Document: *lists.Find(documents, func(d sample.Document) bool { return bytes.Equal(d.Data, data) }),
			When:     phase(cause.Timing, s.Condition.Condition),
			Results:  timed,
		}.Compare(fresh)

		var changes []measure.Change
		for i, f := range slices.Concat(inPlainData, elsewhere) {
			changes = append(changes, measure.Change{Finding: f, InPlainData: i < len(inPlainData)})
		}
		return changes
	}
}

// addChangedResults gives a finding to each candidate whose results were no longer right after a fork.
// Where a baseline's results change too, the user's own code does that, and there is a warning.
func (t *timed) addChangedResults(series []*measure.Series, w *result.Workload) {
	type place struct {
		op   result.Op
		path string
	}
	changesInBaseline := map[place]bool{}
	var paths []string
	for _, s := range lists.Filter(series, (*measure.Series).RunsBaseline) {
		for _, c := range s.Changes {
			changesInBaseline[place{s.Op, c.Path}] = true
			paths = append(paths, c.Path)
		}
	}
	if len(paths) > 0 {
		slices.Sort(paths)
		t.warnings = append(t.warnings, result.Warning{Code: result.UnstableBaseline, Paths: slices.Compact(paths)})
	}

	for _, s := range series {
		own := lists.Find(s.Changes, func(c measure.Change) bool { return !changesInBaseline[place{s.Op, c.Path}] })
		isSame := func(known candidateFinding) bool { return known.id == s.ID && known.Op == s.Op }
		// One that already differs is not ranked anyway.
		if own != nil && !slices.ContainsFunc(t.findings, isSame) && !w.Check(s.ID).Ops[s.Op].Samples.Breaks() {
			t.findings = append(t.findings, candidateFinding{s.ID, own.Finding})
		}
	}
}
