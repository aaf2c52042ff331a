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

// A typeWarning is a warning with the name of the type that it is about.
type typeWarning struct {
	result.Warning
	typeName string
}

// warnings has one item for each code, however many types have it.
func (a audit) warnings() outline.Section {
	var all []typeWarning
	for _, w := range a.result.Workloads {
		for _, warning := range w.Warnings {
			// The coverage counts the values that were left out.
			isLeftOut := warning.Code == result.LossyRoundTrip && (warning.Args == nil || warning.Args.Share == 0)
			if !isLeftOut {
				all = append(all, typeWarning{warning, w.Target})
			}
		}
	}
	if len(all) == 0 {
		return outline.Section{}
	}
	list := outline.List{Tone: outline.Caution, Title: "Read the results with care:"}
	for _, group := range lists.GroupBy(all, func(w typeWarning) result.WarningCode { return w.Code }) {
		names := lists.Distinct(lists.Map(group, func(w typeWarning) string { return w.typeName }))
		text := fmt.Sprintf("%s (%s): %s", units.Count(len(names), "type"), a.listTypes(names, 2), a.sumUp(group))
		list.Items = append(list.Items, outline.Item{Text: text})
	}
	return outline.Section{ID: "warnings", Title: "Warnings", Blocks: []outline.Block{list}}
}

// sumUp words warnings that have the same code. For most codes the first one's message stands for all.
func (a audit) sumUp(group []typeWarning) string {
	switch group[0].Code {
	case result.UnstableBaseline:
		return "the result varies from call to call even with " + a.Baseline.Title() + ", and what varies was not compared"
	case result.UnsortedBaseline:
		return a.Baseline.Title() + " writes the keys of maps in a random order, so their order was not compared"
	case result.LossyRoundTrip:
		return "encoding drops nearly all the data that decoding reads, so the results for encode say little"
	case result.OpaqueValues:
		return "what is behind a function, channel or unsafe pointer was not compared"
	case result.CallsNotSwapped:
		return a.unswappedCalls(group)
	case result.MarshalersUseLibrary:
		return a.marshalerLibraries(group)
	case result.GeneratorFails:
		return generatorFailures(group)
	case result.Noisy:
		return "this machine is noisy, which widens the intervals; close other programs, or try a longer --time"
	case result.FewCollections:
		return "the timing was too short to include a fair share of garbage collection; try a longer --time"
	case result.Uncompared:
		return "no candidate could be compared"
	}
	if len(group) > 1 {
		return "for the first, " + cutEnd(group[0].Message, 300)
	}
	return cutEnd(group[0].Message, 300)
}

func (a audit) unswappedCalls(group []typeWarning) string {
	var ids []candidate.ID
	for _, w := range group {
		if w.Args != nil {
			ids = append(ids, w.Args.Candidates...)
		}
	}
	return "some calls of " + candidate.ID{Name: a.InUse().Name}.Title() + " inside marshalers could not be swapped for " +
		units.List(candidate.Strings(lists.Distinct(ids)), 6) + ", so they ran as they are; try lists them, with the reasons"
}

// marshalerLibraries says which libraries run inside marshalers, in rows that are named after others.
func (a audit) marshalerLibraries(group []typeWarning) string {
	known := lists.Filter(group, func(w typeWarning) bool { return w.Args != nil && w.Args.Use != nil })
	if len(known) == 0 {
		return "marshalers call another library than the baseline"
	}
	var clauses []string
	mayBeSwapped := false
	for _, alike := range lists.GroupBy(known, func(w typeWarning) string { return w.Args.Use.Library.Name }) {
		args := alike[0].Args
		library := args.Use.Library.Name
		rows := "whichever library a row names"
		if len(args.Candidates) < args.Total {
			rows = "for " + units.List(candidate.Strings(lists.Map(args.Candidates, candidate.ID.Outer)), 6) + " too"
		}
		clause := fmt.Sprintf("marshalers call %s (%s:%d), which does that work %s", library, args.Use.Site.File, args.Use.Site.Line, rows)
		isSameLibrary := func(c auditCandidate) bool { return c.ID.Name == library }
		isBaseline := func(id candidate.ID) bool { return id.Outer() == a.Baseline.Outer() }
		if slices.ContainsFunc(args.Candidates, isBaseline) && slices.ContainsFunc(a.candidates, isSameLibrary) {
			clause += ", so " + library + " is compared with itself there"
		}
		clauses = append(clauses, clause)
		mayBeSwapped = mayBeSwapped || !args.Use.Stays && !a.Baseline.Deep && a.Baseline.IsStandard()
	}
	if mayBeSwapped {
		clauses = append(clauses, "--baseline std+deep swaps those calls too")
	}
	return strings.Join(clauses, "; ")
}

// generatorFailures has the message of the first type with each obstacle.
func generatorFailures(group []typeWarning) string {
	obstacleOf := func(w typeWarning) result.Obstacle {
		if w.Args == nil {
			return ""
		}
		return w.Args.Obstacle
	}
	firstMessage := func(alike []typeWarning) string { return cutEnd(alike[0].Message, 300) }
	return strings.Join(lists.Map(lists.GroupBy(group, obstacleOf), firstMessage), "; also, ")
}
