package report

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/result"
)

// conditionsOf returns the conditions of a workload, the main one first.
func conditionsOf(w *result.Workload) []result.Condition {
	all := append([]result.Condition{w.Main()}, w.Conditions...)
	for _, m := range w.Memory {
		all = append(all, m.Condition)
	}
	return distinct(all)
}

func memoryOf(w *result.Workload, id string, op result.Op, under result.Condition) *result.Memory {
	return first(w.Memory, func(m result.Memory) bool { return m.Candidate.String() == id && m.Op == op && m.Condition == under })
}

func startupOf(w *result.Workload, id string, op result.Op) *result.Startup {
	return first(w.Startup, func(s result.Startup) bool { return s.Candidate.String() == id && s.Op == op })
}

func binaryOf(w *result.Workload, id string) *result.BinarySize {
	return first(w.Binaries, func(b result.BinarySize) bool { return b.Candidate.String() == id })
}

// gateChange returns what a gate made of a candidate in an operation, or nil.
func gateChange(r *result.Result, id string, op result.Op) *result.Change {
	if r.Gate == nil {
		return nil
	}
	return first(r.Gate.Changes, func(c result.Change) bool { return c.Candidate.String() == id && c.Op == op })
}

func findingsIn(c result.Check, source result.Source, op result.Op) []result.Finding {
	return slices.DeleteFunc(c.From(source), func(f result.Finding) bool { return f.Op != op })
}

// gateSides returns the timings behind a change, and false if it has none.
func gateSides(w *result.Workload, c result.Change) (base, tree *result.Timing, ok bool) {
	base, tree = w.Timing(c.Candidate.Base(), c.Op), w.Timing(c.Candidate, c.Op)
	return base, tree, base != nil && tree != nil && c.Time != nil
}

func ranIn(w *result.Workload, id string) bool {
	c := w.Check(candidate.Parse(id))
	return c != nil && c.Samples != result.Unavailable
}

func isCPP(r *result.Result, id string) bool { return r.Candidate(candidate.Parse(id)).Compiler != "" }

func candidatesOf(w *result.Workload) []string {
	return collect(w.Checks, func(c result.Check) string { return c.Candidate.String() })
}
