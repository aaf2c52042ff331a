package run

import (
	"context"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/audit"
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/discover"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/repro"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/revision"
	"github.com/marshalbench/marshalbench/internal/target"
	"github.com/marshalbench/marshalbench/internal/wording"
)

// summarize returns the result, and its causes with their examples.
func (a *auditor) summarize(ctx context.Context) (*result.Result, []*audit.Cause) {
	summary := &a.summary
	summary.Modules = a.builder.Modules()
	summary.Dir = revision.DirInRepository(ctx, a.Dir)
	summary.Ops = a.options.Ops
	if a.options.Profile != nil {
		summary.Profile = a.options.Profile.SharesOf(summary.Baseline.Name)
	}
	// These are lists in JSON, even if they stay empty.
	summary.Candidates = []result.AuditCandidate{}
	summary.Causes = []result.AuditCause{}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(a.brokenPackages))) {
		summary.BrokenPackages = append(summary.BrokenPackages, result.BrokenPackage{Path: path})
	}
	r := &result.Result{
		Format: result.Format, Run: a.Run, Environment: machineWith(a.builder.GoVersion()), Audit: summary,
		Candidates: []result.Candidate{}, Workloads: []result.Workload{},
	}
	grouping := audit.NewCauses(a.module, summary.Baseline)
	unused := audit.NewCauses(a.module, summary.Baseline)
	described := map[*workerGroup]map[candidate.ID]bool{}
	for _, t := range a.types {
		summary.Types = append(summary.Types, t.summary())
		if t.draft == nil {
			continue
		}
		t.adaptFindings()
		wording.ExplainFindings(&t.draft.Workload)
		r.Workloads = append(r.Workloads, t.draft.Workload)
		if isNewInGroup(described, t) {
			recordWhatRan(r, t.draft, a.builder.Moved)
		}
		grouping.Add(t.Type, &t.draft.Workload)
		unused.AddUnused(t.Type, &t.draft.Workload)
		a.countCompared(t)
	}

	summary.Types = append(summary.Types, lists.Map(a.module.OtherMessages(), skippedMessage)...)
	slices.SortStableFunc(summary.Types, func(x, y result.AuditType) int { return strings.Compare(x.Name, y.Name) })

	for i, c := range summary.Candidates {
		summary.Candidates[i].ErrorTexts = a.errorTexts[c.ID]
		summary.Candidates[i].Search = lists.Find(a.plan.candidates, func(p plannedCandidate) bool { return p.id == c.ID }).search
	}

	causes := grouping.Sorted()
	for _, c := range causes {
		summary.Causes = append(summary.Causes, c.AuditCause)
	}
	for _, c := range unused.Sorted() {
		summary.UnusedCauses = append(summary.UnusedCauses, c.AuditCause)
		causes = append(causes, c)
	}
	decide.Audit(r)
	return r, causes
}

// isNewInGroup reports whether a type ran with a candidate that no earlier type of its group did.
func isNewInGroup(seen map[*workerGroup]map[candidate.ID]bool, t *auditedType) bool {
	if seen[t.group] == nil {
		seen[t.group] = map[candidate.ID]bool{}
	}
	isNew := len(t.draft.Timings) > 0 // the control ran too
	for _, c := range t.draft.candidates {
		isNew = isNew || !seen[t.group][c.id]
		seen[t.group][c.id] = true
	}
	return isNew
}

func (t *auditedType) summary() result.AuditType {
	summary := result.AuditType{Name: t.Name, Package: t.Place.Package, File: t.Place.File, Line: t.Place.Line}
	summary.Digest = t.Digest()
	summary.Message = t.IsMessage()
	summary.LeftOut = t.leftOut
	if t.usage != nil {
		for op, work := range t.usage.Work {
			if work == (result.Work{}) {
				delete(t.usage.Work, op)
			}
			summary.Calls += work.Calls
		}
		summary.Work = t.usage.Work
	}
	if t.draft == nil {
		summary.Skip = t.skip
		summary.Skip.Detail = discover.OriginalNames(t.skip.Detail)
		summary.Reason = wording.Skip(*t.skip)
		return summary
	}
	summary.Checked = true
	summary.Documents = t.draft.Documents
	return summary
}

// skippedMessage returns the entry for a generated message that reaches no JSON library.
func skippedMessage(declared result.Place) result.AuditType {
	skip := result.Skip{Code: result.GeneratedMessage}
	return result.AuditType{
		Name: declared.Type, Package: declared.Package, File: declared.File, Line: declared.Line,
		Message: true, Skip: &skip, Reason: wording.Skip(skip),
	}
}

// countCompared adds one type to the coverage of each candidate.
func (a *auditor) countCompared(t *auditedType) {
	summary := &a.summary
	w := &t.draft.Workload
	for _, check := range w.OtherChecks() {
		id := check.Candidate.Outer()
		i := slices.IndexFunc(summary.Candidates, func(c result.AuditCandidate) bool { return c.ID == id })
		if i < 0 {
			i = len(summary.Candidates)
			summary.Candidates = append(summary.Candidates, result.AuditCandidate{ID: id, Unasked: check.Unasked})
		}
		c := &summary.Candidates[i]
		reason := a.whyBaselineIsNotTheProgram(t, id)
		switch {
		case reason != "":
			c.Uncompared = append(c.Uncompared, result.UncomparedType{Type: w.Target, Reason: reason, BaselineDiffers: true})
		case decide.IsComparedInFull(w, check):
			c.Compared++
		default:
			c.Uncompared = append(c.Uncompared, result.UncomparedType{Type: w.Target, Reason: wording.Uncompared(check)})
		}
		if check.Candidate.Deep && check.Compared() && !hasUnswappedCalls(w, id) {
			c.Deep++
		}
	}
}

func hasUnswappedCalls(w *result.Workload, id candidate.ID) bool {
	return slices.ContainsFunc(w.Warnings, func(warning result.Warning) bool {
		return warning.Code == result.CallsNotSwapped && slices.Contains(warning.Args.Candidates, id)
	})
}

// writeCauseRepros writes a Go test for the example of each cause. Those from the index firstUnused on are unused.
func (a *auditor) writeCauseRepros(ctx context.Context, causes []*audit.Cause, firstUnused int) error {
	var cases []repro.Case
	var untested []string
	for n, c := range causes {
		t := a.types[slices.IndexFunc(a.types, func(t *auditedType) bool { return t.Name == c.Example.Type })]
		if a.module.HoldsJsoniterTypes(t.Type) {
			// The tests build their values with encoding/json, which misreads those types, so they could pass.
			untested = append(untested, t.Symbol.Name)
			continue
		}
		id := c.Checked.String()
		i := slices.IndexFunc(cases, func(known repro.Case) bool {
			return known.ID == id && known.Recipe.Targets[0].ID() == t.Name
		})
		if i < 0 {
			built := find(t.draft.candidates, c.Checked)
			built.recipe.Targets = []target.Symbol{t.Symbol}
			i = len(cases)
			cases = append(cases, repro.Case{ID: id, Recipe: built.recipe, Binary: built.binary, Baseline: t.group.baseline.forRepro()})
		}
		c.Finding.Explanation = c.Explanation
		cases[i].Findings = append(cases[i].Findings, repro.Finding{Finding: c.Finding, Unused: n >= firstUnused})
	}
	for _, name := range lists.Distinct(untested) {
		a.Progress.Warn("--repro has no tests for " + name + ": it holds jsoniter's RawMessage or Number")
	}
	return a.writeCases(ctx, a.Repro, cases)
}
