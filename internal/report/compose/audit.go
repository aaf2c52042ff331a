package compose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// An audit is a result's summary of a whole module, with the methods that build its sections.
type audit struct {
	*result.Audit
	moduleNames
	result *result.Result
	// checked has the types that were checked, and documented those of them that had documents.
	checked, documented []result.AuditType
	// candidates has the recommended one first, and then the others from the least harm to the most.
	candidates []auditCandidate
}

// An auditCandidate is a candidate of an audit with its causes.
type auditCandidate struct {
	result.AuditCandidate
	causes []result.AuditCause
	// sawDocuments is set if it was compared on any type that had documents.
	sawDocuments bool
}

func newAudit(r *result.Result) audit {
	a := audit{Audit: r.Audit, result: r}
	a.workloads = map[string]*result.Workload{}
	a.checked = lists.Filter(a.Types, func(t result.AuditType) bool { return t.Checked })
	a.documented = lists.Filter(a.checked, func(t result.AuditType) bool { return t.Documents > 0 })
	for i := range r.Workloads {
		a.workloads[r.Workloads[i].Target] = &r.Workloads[i]
	}
	for _, c := range a.Candidates {
		uncompared := uncomparedTypes(c)
		a.candidates = append(a.candidates, auditCandidate{
			AuditCandidate: c,
			causes:         a.CausesOf(c.ID),
			sawDocuments:   slices.ContainsFunc(a.documented, func(t result.AuditType) bool { return !uncompared[t.Name] }),
		})
	}
	slices.SortStableFunc(a.candidates, func(x, y auditCandidate) int {
		return cmp.Or(
			trueFirst(a.recommends(x.ID), a.recommends(y.ID)),
			trueFirst(x.Compared > 0, y.Compared > 0),
			cmp.Compare(len(x.open(result.OnSamples)), len(y.open(result.OnSamples))),
			trueFirst(x.isComplete(), y.isComplete()),
			cmp.Compare(y.overallSpeedup(), x.overallSpeedup()),
			cmp.Compare(len(x.open(result.OnOrdinaryData)), len(y.open(result.OnOrdinaryData))),
		)
	})
	return a
}

func (a audit) report() outline.Report {
	overview := outline.Section{ID: "candidates", Title: "Candidates", Blocks: appendTable(nil, a.overview())}
	sections := nonEmpty(
		a.searches(), a.causes(), a.errorChanges(), a.coverage(), a.warnings(),
		a.allTagEditsSection(), a.timedTypes(), a.typeTable(),
	)
	facts := []string{a.typeCounts()}
	if !a.HasOnlyMessages() {
		facts = append(facts, a.baselineFacts()...)
		sections = slices.Insert(sections, 0, overview)
	}
	return outline.Report{
		Title:       cmp.Or(units.List(a.Modules, 2), "your module"),
		Facts:       facts,
		Answer:      a.answer(),
		AnswerFirst: true,
		Sections:    sections,
		Appendix:    []outline.Section{environmentSection(a.result)},
	}
}

// typeCounts returns a text such as "214 types, 171 with documents from your tests".
func (a audit) typeCounts() string {
	found := units.Count(len(a.Types), "type")
	if len(a.documented) == 0 {
		return found + ", none with documents"
	}
	return fmt.Sprintf("%s, %d with documents from your tests", found, len(a.documented))
}

func (a audit) recommends(id candidate.ID) bool {
	return a.Recommendation != nil && a.Recommendation.Candidate == id
}

// candidate returns the candidate with the given id, which the audit must have.
func (a audit) candidate(id candidate.ID) auditCandidate {
	return *lists.Find(a.candidates, func(c auditCandidate) bool { return c.ID == id })
}

// uncomparedTypes returns the set of the names of the types on which a candidate was not compared.
func uncomparedTypes(c result.AuditCandidate) map[string]bool {
	names := map[string]bool{}
	for _, u := range c.Uncompared {
		names[u.Type] = true
	}
	return names
}

// isComplete reports whether the candidate was compared on every checked type.
func (c auditCandidate) isComplete() bool { return c.Compared > 0 && len(c.Uncompared) == 0 }

// within returns its causes of one reach.
func (c auditCandidate) within(reach result.Reach) []result.AuditCause {
	return lists.Filter(c.causes, func(cause result.AuditCause) bool { return cause.Reach() == reach })
}

// open is like within, without the causes that the user has accepted.
func (c auditCandidate) open(reach result.Reach) []result.AuditCause {
	return lists.Filter(c.within(reach), func(cause result.AuditCause) bool { return !cause.Accepted })
}

// overallSpeedup is 0 for a candidate that was not timed.
func (c auditCandidate) overallSpeedup() float64 {
	if c.Speedup == nil {
		return 0
	}
	return c.Speedup.Value
}

func candidateNames(all []auditCandidate) string {
	return strings.Join(lists.Map(all, func(c auditCandidate) string { return c.ID.String() }), ", ")
}

// trueFirst compares two conditions for sorting.
func trueFirst(x, y bool) int {
	switch {
	case x == y:
		return 0
	case x:
		return -1
	}
	return 1
}
