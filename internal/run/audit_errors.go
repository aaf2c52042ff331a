package run

import (
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/audit"
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/discover"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/probe"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
)

// compareErrorTexts finds out whether another version of Go words its errors differently. A check never
// compares that text, since each library has its own. But nobody expects it to change with an upgrade.
func (a *auditor) compareErrorTexts(ctx context.Context) error {
	a.errorTexts = map[candidate.ID]*result.ErrorTexts{}
	if !slices.Contains(a.options.Ops, wire.Decode) {
		return nil
	}
	checked := lists.Filter(a.types, func(t *auditedType) bool { return t.draft != nil })
	for i, c := range a.plan.candidates {
		if !a.summary.IsUpgrade(c.id) {
			continue
		}
		a.begin("comparing the text of errors with "+c.id.String(), 1)
		var texts audit.ErrorTexts
		for _, types := range lists.GroupBy(checked, func(t *auditedType) *workerGroup { return t.group }) {
			g := types[0].group
			if g.candidates[i].outer.binary != nil {
				addErrorTexts(ctx, &texts, g.baseline, g.candidates[i].outer, types)
			}
		}
		a.errorTexts[c.id] = texts.Result()
	}
	return ctx.Err()
}

// addErrorTexts decodes broken documents of some types with two workers.
func addErrorTexts(ctx context.Context, texts *audit.ErrorTexts, baseline, upgraded builtCandidate, types []*auditedType) {
	before := errorSource{candidate: baseline}
	defer before.stop()
	after := errorSource{candidate: upgraded}
	defer after.stop()
	for _, t := range types {
		documents := audit.BrokenDocuments(t.screened)
		want := before.errorsFor(ctx, t, documents)
		got := after.errorsFor(ctx, t, documents)
		for i := range min(len(want), len(got)) {
			if want[i] != "" && got[i] != "" {
				texts.Add(t.Name, documents[i], want[i], got[i])
			}
		}
	}
}

// An errorSource keeps a candidate's worker running from type to type.
type errorSource struct {
	candidate builtCandidate
	worker    *process.Worker
}

// errorsFor returns the text of the error for each document, or "" where there is none. It
// returns fewer if the worker crashes or hangs. Finding out why is the job of the check.
func (s *errorSource) errorsFor(ctx context.Context, t *auditedType, documents []audit.BrokenDocument) []string {
	if len(documents) == 0 {
		return nil
	}
	var err error
	if s.worker == nil {
		s.worker, err = s.candidate.forTarget(t).program.Start(ctx)
	} else {
		err = s.worker.SetTarget(ctx, t.Name)
	}
	var observed [][]wire.Outcome
	if err == nil {
		probes := lists.Map(documents, func(d audit.BrokenDocument) probe.Probe { return probe.Probe{Input: d.Data} })
		observed, err = s.worker.Probe(ctx, wire.Decode, probes)
	}
	if err != nil {
		s.stop()
	}
	return lists.Map(observed, func(outcomes []wire.Outcome) string {
		failure := lists.Find(outcomes, func(o wire.Outcome) bool { return o.Failed })
		if failure == nil || failure.Panicked {
			return ""
		}
		return discover.OriginalNames(failure.Message)
	})
}

func (s *errorSource) stop() {
	if s.worker != nil {
		s.worker.Close()
		s.worker = nil
	}
}
