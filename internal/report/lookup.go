package report

import (
	"slices"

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
	return first(w.Memory, func(m result.Memory) bool { return m.Candidate == id && m.Op == op && m.Condition == under })
}

func startupOf(w *result.Workload, id string, op result.Op) *result.Startup {
	return first(w.Startup, func(s result.Startup) bool { return s.Candidate == id && s.Op == op })
}

func binaryOf(w *result.Workload, id string) *result.BinarySize {
	return first(w.Binaries, func(b result.BinarySize) bool { return b.Candidate == id })
}

// gateChange returns what a gate made of a candidate in an operation, or nil.
func gateChange(r *result.Result, id string, op result.Op) *result.Change {
	if r.Gate == nil {
		return nil
	}
	return first(r.Gate.Changes, func(c result.Change) bool { return c.Candidate == id && c.Op == op })
}

func findingsIn(c result.Check, source result.Source, op result.Op) []result.Finding {
	return slices.DeleteFunc(c.From(source), func(f result.Finding) bool { return f.Op != op })
}

func wasCompared(v result.Verdict) bool { return v.Matches() || v.Breaks() }

// first returns the first item that is wanted, or nil.
func first[T any](items []T, wanted func(T) bool) *T {
	if i := slices.IndexFunc(items, wanted); i >= 0 {
		return &items[i]
	}
	return nil
}

// distinct returns each item once, in the order of their first occurrences.
func distinct[T comparable](items []T) []T {
	var once []T
	for _, item := range items {
		if !slices.Contains(once, item) {
			once = append(once, item)
		}
	}
	return once
}

// collect returns one thing about each item.
func collect[T, U any](items []T, about func(T) U) []U {
	all := make([]U, len(items))
	for i, item := range items {
		all[i] = about(item)
	}
	return all
}

// where returns the items that are wanted.
func where[T any](items []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !wanted(item) })
}
