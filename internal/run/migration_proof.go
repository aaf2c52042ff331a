package run

import (
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/audit"
	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

// prove checks the code that a switch gives against the untouched code, on all types.
//
// It does so with two libraries in the outermost call. One is the new library, as the user's
// code will call it. The other is the old one, as other programs, frameworks and the
// calls that stay will go on using it on the edited types.
func (m *migration) prove(ctx context.Context, change *build.Switch) (*result.Migration, error) {
	m.plan.candidates = []plannedCandidate{m.chosen}
	if m.summary.Baseline.IsStandard() {
		m.plan.candidates = append(m.plan.candidates, m.baselineOnPatchedCode())
	}
	if err := m.buildFrom(ctx, change); err != nil {
		return nil, err
	}
	for _, t := range m.types {
		t.draft = nil
	}
	// A migration that has changed is checked a second time.
	m.summary.Types = nil
	m.summary.Candidates = nil
	if err := m.checkTypes(ctx); err != nil {
		return nil, err
	}
	m.dropChecksOfLeftTypes()
	if err := m.tryFixes(ctx, m.plan, lists.Filter(m.checksToFix(), m.isOfChosen)); err != nil {
		return nil, err
	}
	r, _ := m.summarize(ctx)
	return m.proofIn(r), nil
}

// baselineOnPatchedCode returns encoding/json as a candidate.
func (m *migration) baselineOnPatchedCode() plannedCandidate {
	c := m.plan.baseline
	c.id.Config = candidate.Patched
	c.tags = m.chosen.tags
	return c
}

// buildFrom gives every group the workers of the plan's candidates, all built from one switch.
func (m *migration) buildFrom(ctx context.Context, change *build.Switch) error {
	planned := slices.Clone(m.plan.candidates)
	for i := range planned {
		planned[i].id.Deep = true
		planned[i].recipe.Candidate.Deep = true
		planned[i].recipe.Switch = change
	}
	for _, g := range m.groups {
		built, err := m.labelled("the switched code: ").buildCandidates(ctx, g.types[0].Symbol, g.baseline, planned)
		if err != nil {
			return err
		}
		g.candidates = nil
		for i, deep := range built {
			g.candidates = append(g.candidates, formsOf(deep, m.plan.candidates[i]))
		}
	}
	return nil
}

// dropChecksOfLeftTypes forgets what the new library does with the types that it will never be given.
func (m *migration) dropChecksOfLeftTypes() {
	for _, t := range m.types {
		if t.isLeft && t.draft != nil {
			t.draft.Checks = slices.DeleteFunc(t.draft.Checks, func(c result.Check) bool { return c.Candidate.Outer() == m.chosen.id })
			t.draft.candidates = slices.DeleteFunc(t.draft.candidates, func(c checkedCandidate) bool { return c.id.Outer() == m.chosen.id })
		}
	}
}

func (m *migration) isOfChosen(c checkToFix) bool { return c.Candidate.Outer() == m.chosen.id }

// unchecked returns what is known of the migration before it is checked.
func (m *migration) unchecked() *result.Migration {
	return &result.Migration{Search: *m.chosen.search, Left: m.left, Causes: []result.AuditCause{}}
}

// proofIn sums up the audit of the switched code.
func (m *migration) proofIn(r *result.Result) *result.Migration {
	proof := m.unchecked()
	proof.Causes = r.Audit.CausesOf(m.chosen.id)
	missing := m.writtenChanges.missing
	proof.Written = len(m.written)
	proof.WrittenAgain = len(m.written) - len(missing)
	proof.WrittenVarying = len(missing) - len(missing.Without(m.writtenChanges.varying))
	proof.DocumentsLeftOut = m.uncomparedWritten()
	for _, t := range m.types {
		proof.DocumentsLeftOut += t.leftOut.TooLarge + t.leftOut.Undecodable
	}
	for _, t := range r.Audit.Types {
		if t.IsGap() {
			proof.Unchecked = append(proof.Unchecked, result.UncomparedType{Type: t.Name, Reason: t.Reason})
		}
	}
	for _, c := range r.Audit.Candidates {
		for _, uncompared := range c.Uncompared {
			if !slices.ContainsFunc(proof.Unchecked, func(known result.UncomparedType) bool { return known.Type == uncompared.Type }) {
				proof.Unchecked = append(proof.Unchecked, uncompared)
			}
		}
	}
	for _, w := range r.Workloads {
		if c := w.CheckInAnyForm(m.chosen.id); c != nil && c.Compared() {
			proof.Types++
			proof.Documents += w.Documents
			proof.Probes += c.ProbesRun
		}
	}
	proof.Failures = m.failures()
	return proof
}

// failures returns the causes of the findings that rule out the switch, with either library.
func (m *migration) failures() []result.AuditCause {
	causes := audit.NewCauses(m.module, m.summary.Baseline)
	for _, t := range m.types {
		if t.draft == nil {
			continue
		}
		failing := t.draft.Workload
		failing.Checks = lists.Map(failing.Checks, func(c result.Check) result.Check {
			// Unless its marshalers are switched, only an edited tag can make encoding/json treat a type differently.
			onlyTagsDiffer := c.Candidate.Outer() != m.chosen.id && !t.changesWithSwitch
			c.Findings = lists.Filter(c.Findings, func(f result.Finding) bool {
				return m.rulesOutSwitch(f) || onlyTagsDiffer && f.Kind != result.Slow
			})
			return c
		})
		causes.Add(t.Type, &failing)
	}
	for _, f := range m.writtenChanges.findings {
		causes.AddOnOtherType(m.chosen.id, f)
	}
	return lists.Map(causes.Sorted(), func(c *audit.Cause) result.AuditCause { return c.AuditCause })
}
