package compose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// coverage says what was checked, and what was not and why.
func (a audit) coverage() outline.Section {
	failures := lists.Map(a.result.Failures, func(f result.Failure) string { return oneLine(failure(f)) })
	terms := lists.Filter(outline.Terms{
		{Name: "tests", Text: a.testsRun()},
		{Name: "missed", Text: a.librariesNotRecorded()},
		{Name: "calls", Text: a.librariesCalled()},
		{Name: "broken", Text: a.packagesBroken()},
		{Name: "found", Text: a.typeCounts()},
		{Name: "checked", Text: a.typesChecked()},
		{Name: "kept", Text: a.documentsKept()},
		{Name: "left out", Text: a.documentsLeftOut()},
		{Name: "deep", Text: a.deepSwaps()},
		{Name: "timed", Text: a.typesTimed()},
		{Name: "saved", Text: a.documentsSaved()},
		{Name: "errors", Text: units.List(failures, 3)},
	}, func(term outline.Term) bool { return term.Text != "" })

	blocks := []outline.Block{outline.Terms(terms)}
	for _, list := range []outline.List{a.skipped(), a.uncompared()} {
		if len(list.Items) > 0 {
			blocks = append(blocks, list)
		}
	}
	ran := lists.Filter(a.result.Candidates, func(c result.Candidate) bool { return ranInAny(a.result, c.ID) })
	if len(ran) > 0 {
		blocks = slices.Concat(blocks, []outline.Block{versions(ran, a.result.Environment)}, moves(ran))
	}
	ids := lists.Map(a.Candidates, func(c result.AuditCandidate) candidate.ID { return c.ID })
	blocks = append(blocks, unaskedNotes(ids, func(id candidate.ID) bool { return a.Candidate(id).Unasked })...)
	return outline.Section{ID: "coverage", Title: "Coverage", AlwaysTitled: true, Blocks: blocks}
}

func (a audit) testsRun() string {
	switch {
	case a.Recording == nil:
		return "not run"
	case a.Recording.Packages == 0:
		return "none"
	}
	text := "ran in " + units.Count(a.Recording.Packages, "package")
	if failed := a.failedTests(); len(failed) > 0 {
		text += "; failed or timed out in " + units.List(failed, 3)
	}
	if a.Recording.OnlyStd && !a.usesOnlyStd() {
		text += "; as in the result after --accept, only the calls of encoding/json were recorded"
	}
	return text
}

// failedTests returns the packages whose tests compiled, and did not pass.
func (a audit) failedTests() []string {
	if a.Recording == nil {
		return nil
	}
	broken := a.brokenPaths()
	return lists.Without(a.Recording.Failed, broken)
}

func (a audit) brokenPaths() []string {
	return lists.Map(a.BrokenPackages, func(broken result.BrokenPackage) string { return broken.Path })
}

func (a audit) packagesBroken() string {
	if len(a.BrokenPackages) == 0 {
		return ""
	}
	return "the code or the tests did not compile in " + units.List(a.brokenPaths(), 3)
}

// documentsKept shows how much of what the tests did the documents are.
func (a audit) documentsKept() string {
	var documents, calls int
	for _, t := range a.Types {
		documents += t.Documents
		calls += int(t.Calls)
	}
	if documents == 0 {
		return ""
	}
	return units.Count(documents, "document") + ", counting those of nested types, from " + units.Count(calls, "call")
}

// documentsLeftOut counts the recorded documents that could not be checked, for each reason.
func (a audit) documentsLeftOut() string {
	var parts []string
	add := func(noun, reason string, countIn func(result.LeftOut) int) {
		var total int
		var names []string
		for _, t := range a.Types {
			if n := countIn(t.LeftOut); n > 0 {
				total += n
				names = append(names, t.Name)
			}
		}
		if total > 0 {
			parts = append(parts, fmt.Sprintf("%s %s (%s)", units.Count(total, noun), reason, a.listTypes(names, 2)))
		}
	}
	add("document", "too large to keep", func(l result.LeftOut) int { return l.TooLarge })
	add("document", "that decoding refuses outside the test", func(l result.LeftOut) int { return l.Undecodable })
	add("encoded value", "that decoding does not give back", func(l result.LeftOut) int { return l.Lossy })
	return strings.Join(parts, "; ")
}

func (a audit) typesChecked() string {
	var parts []string
	for _, op := range a.Ops {
		sampled := lists.Filter(a.documented, func(t result.AuditType) bool {
			return slices.Contains(a.workloads[t.Name].SampledOps(), op)
		})
		parts = append(parts, fmt.Sprintf("%d for %s", len(sampled), op))
	}
	checked := units.Count(len(a.checked), "type")
	switch {
	case len(a.checked) == 0:
		return "none"
	case len(a.documented) == 0:
		return checked + ", on probes alone"
	}
	text := fmt.Sprintf("%s: %d on documents (%s)", checked, len(a.documented), strings.Join(parts, ", "))
	n := len(a.checked) - len(a.documented)
	if n > 0 {
		text += fmt.Sprintf(", %d on probes alone", n)
	}
	return text
}

func (a audit) deepSwaps() string {
	swapped := lists.Filter(a.candidates, func(c auditCandidate) bool { return c.Deep > 0 })
	var parts []string
	for _, group := range lists.GroupBy(swapped, func(c auditCandidate) int { return c.Deep }) {
		parts = append(parts, units.Count(group[0].Deep, "type")+" for "+candidateNames(group))
	}
	if len(parts) == 0 {
		return ""
	}
	return "the calls inside marshalers were swapped too: " + strings.Join(parts, "; ")
}

func (a audit) timedWorkloads() []result.Workload {
	return lists.Filter(a.result.Workloads, func(w result.Workload) bool { return len(w.Timings) > 0 })
}

func (a audit) typesTimed() string {
	names := lists.Map(a.timedWorkloads(), func(w result.Workload) string { return w.Target })
	if len(names) == 0 {
		return "none"
	}
	return units.Count(len(names), "type") + ": " + a.listTypes(names, 4)
}

func (a audit) documentsSaved() string {
	if a.Recording == nil || a.Recording.Saved == "" {
		return ""
	}
	return "the recorded documents are in " + a.Recording.Saved
}
