package run

import (
	"bytes"
	"slices"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/measure"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// judgeOf returns the [measure.Job.Judge] for a workload.
func judgeOf(
	w *result.Workload, documents []sample.Document,
) func(*measure.Series, []byte, []wire.Outcome, []wire.Outcome) *result.Finding {
	return func(s *measure.Series, data []byte, fresh, timed []wire.Outcome) *result.Finding {
		checked := w.Check(s.ID)
		if checked == nil { // the control
			checked = w.Check(w.Baseline)
		}
		i := slices.IndexFunc(documents, func(d sample.Document) bool { return bytes.Equal(d.Data, data) })
		return check.CompareTimed(s.Op, checked.Class, documents[i], fresh, timed, phase(cause.Timing, s.Condition.Condition))
	}
}

// addWrongResults gives a finding to each candidate whose results were no longer right after a fork.
// Where a baseline's results change too, the user's own code does that, and there is a warning.
func (t *timed) addWrongResults(series []*measure.Series, w *result.Workload) {
	wrong := slices.DeleteFunc(slices.Clone(series), func(s *measure.Series) bool { return s.Wrong == nil })
	type place struct {
		op   result.Op
		path string
	}
	changesInBaseline := map[place]bool{}
	var paths []string
	for _, s := range wrong {
		if s.RunsBaseline() {
			changesInBaseline[place{s.Op, s.Wrong.Path}] = true
			paths = append(paths, s.Wrong.Path)
		}
	}
	if len(paths) > 0 {
		slices.Sort(paths)
		t.warnings = append(t.warnings, result.Warning{Code: result.UnstableBaseline, Paths: slices.Compact(paths)})
	}

	for _, s := range wrong {
		isSame := func(known candidateFinding) bool { return known.id == s.ID && known.Op == s.Op }
		if changesInBaseline[place{s.Op, s.Wrong.Path}] || slices.ContainsFunc(t.findings, isSame) {
			continue
		}
		// One that already differs is not ranked anyway.
		if !w.Check(s.ID).Ops[s.Op].Samples.Breaks() {
			t.findings = append(t.findings, candidateFinding{s.ID, *s.Wrong})
		}
	}
}
