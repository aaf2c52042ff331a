// Package lookup finds the entries of a result that belong to one candidate,
// operation or condition. A function that returns a pointer returns nil if there is none.
package lookup

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

// Candidates returns those that a workload has a check for.
func Candidates(w *result.Workload) []candidate.ID {
	return lists.Map(w.Checks, func(c result.Check) candidate.ID { return c.Candidate })
}

// Conditions returns those under which anything was measured, the main one first.
func Conditions(w *result.Workload) []result.Condition {
	all := append([]result.Condition{w.MainCondition()}, w.Conditions...)
	for _, m := range w.Memory {
		all = append(all, m.Condition)
	}
	return lists.Distinct(all)
}

// Memory returns what a candidate's pass over the documents took.
func Memory(w *result.Workload, id candidate.ID, op result.Op, under result.Condition) *result.Memory {
	return lists.Find(w.Memory, func(m result.Memory) bool {
		return m.Candidate == id && m.Op == op && m.Condition == under
	})
}

// Startup returns the cost of a candidate's first call.
func Startup(w *result.Workload, id candidate.ID, op result.Op) *result.Startup {
	return lists.Find(w.Startup, func(s result.Startup) bool { return s.Candidate == id && s.Op == op })
}

// Binary returns what a candidate adds to a program's size.
func Binary(w *result.Workload, id candidate.ID) *result.BinarySize {
	return lists.Find(w.Binaries, func(b result.BinarySize) bool { return b.Candidate == id })
}

// GateChange returns how a candidate changed since a gate's revision.
func GateChange(r *result.Result, id candidate.ID, op result.Op) *result.Change {
	if r.Gate == nil {
		return nil
	}
	return lists.Find(r.Gate.Changes, func(c result.Change) bool { return c.Candidate == id && c.Op == op })
}

// Findings returns a check's findings from one source in one operation.
func Findings(c result.Check, source result.Source, op result.Op) []result.Finding {
	return lists.Filter(c.FindingsFrom(source), func(f result.Finding) bool { return f.Op == op })
}

// Hazards returns the findings on probes that are counted with one of a workload's operations.
// One in an operation that is only probed goes with the first that also reads, or also writes.
func Hazards(w *result.Workload, c result.Check, op result.Op) []result.Finding {
	isFirstOfItsKind := slices.Index(w.Ops, op) == slices.IndexFunc(w.Ops, func(other result.Op) bool {
		return other.Decodes() == op.Decodes()
	})
	others := lists.Filter(c.FindingsFrom(result.FromProbe), func(f result.Finding) bool {
		return isFirstOfItsKind && !slices.Contains(w.Ops, f.Op) && f.Op.Decodes() == op.Decodes()
	})
	return append(Findings(c, result.FromProbe, op), others...)
}

// SampleVerdict returns a check's worst verdict among the operations that had documents.
// The check's own verdict is skipped as soon as one operation had none.
func SampleVerdict(w *result.Workload, c result.Check) result.Verdict {
	sampled := w.SampledOps()
	if len(w.Unsampled) == 0 || len(sampled) == 0 {
		return c.Samples
	}
	worst := result.NotOffered
	for _, op := range sampled {
		worst = result.Worse(worst, c.Ops[op].Samples)
	}
	return worst
}

// WorkloadName returns the name by which programs know a workload. In an audit that
// is the type with its import path, since two types may have the same short name.
func WorkloadName(r *result.Result, w *result.Workload) string {
	if r.Audit != nil {
		return w.Target
	}
	return w.Name
}

// WarningCodes returns the code of each of a workload's warnings.
func WarningCodes(w *result.Workload) []string {
	return lists.Map(w.Warnings, func(warning result.Warning) string { return string(warning.Code) })
}

// Options returns what a candidate had set beyond its configuration in a workload. A search chooses for each anew.
func Options(r *result.Result, w *result.Workload, id candidate.ID) []candidate.Option {
	search := Search(r, w, id)
	if search == nil {
		return r.Candidate(id).Options
	}
	return search.Pinned(id).NamedOptions()
}

// Search returns what was chosen for a candidate in a workload, or nil. An audit chooses for the whole module.
func Search(r *result.Result, w *result.Workload, id candidate.ID) *result.Search {
	if c := w.Check(id); c != nil && c.Search != nil {
		return c.Search
	}
	if r.Audit != nil && r.Audit.Candidate(id.Outer()) != nil {
		return r.Audit.Candidate(id.Outer()).Search
	}
	return nil
}
