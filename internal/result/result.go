// Package result defines the document that a run produces, and reads it back.
//
// A [Result] has a [Workload] for each type that was run. A workload has a [Check] for
// each candidate, which holds its verdicts and the findings behind them, and a [Timing]
// for each candidate, operation and [Condition]. Verdicts and speed-ups are relative
// to the workload's baseline. Rows refer to candidates by id, and [Result.Candidates]
// says which module and version each id stood for. The command try writes a
// separate document, a [Trial].
//
// Every report is rendered from this document alone, and users' programs read its
// JSON form. So the JSON fields are a contract: new ones may be added, but none is
// ever renamed or given another meaning.
//
// A stored result may come from an older release, or may have been edited. [Parse]
// fills in what older releases left out and refuses a result that contradicts itself,
// so that reports need no checks of their own.
package result

import (
	"slices"
	"time"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// Format is the version of the document that this program writes.
const Format = 1

// An Op is an operation that is checked and timed.
type Op = wire.Op

// A Result is everything that one run found.
type Result struct {
	Format int `json:"format"`
	// Interrupted is set if the run was stopped early. The result then holds only what had finished.
	Interrupted bool        `json:"interrupted,omitempty"`
	Run         Run         `json:"run"`
	Environment Environment `json:"environment"`
	Candidates  []Candidate `json:"candidates"`
	Workloads   []Workload  `json:"workloads"`
	// Failures lists the workloads that ended in an error. They are not in Workloads.
	Failures []Failure `json:"failures,omitempty"`
	// Gate is set only by the command gate. Such a result has no recommendation.
	Gate *Gate `json:"gate,omitempty"`
	// Audit is set only by the command audit. Its workloads have no recommendations of their own.
	Audit *Audit `json:"audit,omitempty"`
}

// Candidate returns the details of the candidate with the given id. If the result has
// none, only the id is filled in.
func (r *Result) Candidate(id candidate.ID) Candidate {
	for _, c := range r.Candidates {
		if c.ID == id {
			return c
		}
	}
	return Candidate{ID: id}
}

// A Failure is a workload that ended in an error, such as a sample that does not fit its type.
type Failure struct {
	Workload string `json:"workload"`
	Message  string `json:"message"`
}

// Run records the invocation that produced a result.
type Run struct {
	// Version is marshalbench's version, and Args are its command-line arguments.
	Version string    `json:"version"`
	Args    []string  `json:"args"`
	Started time.Time `json:"started"`
	Seed    uint64    `json:"seed"`
	// Time is the measuring time for each candidate and operation. It is zero
	// in a run that only checks.
	Time time.Duration `json:"time_ns,omitempty"`
	// Precision is set if the run has adapted to the machine's noise, and Time is then only its bound.
	// It is the fraction by which noise should leave the close calls uncertain, at most.
	Precision float64 `json:"precision,omitempty"`
	// NoisyTime, if set, takes the place of Time for the close calls while the control's interval is over twice Precision.
	NoisyTime time.Duration `json:"noisy_time_ns,omitempty"`
}

// Environment describes the machine and the baseline's toolchain.
type Environment struct {
	Go    string `json:"go"`
	OS    string `json:"os"`
	Arch  string `json:"arch"`
	CPU   string `json:"cpu"`
	Cores int    `json:"cores"`
	// Build holds the settings that affect the workers' code, such as -tags and GOAMD64.
	Build map[string]string `json:"build,omitempty"`
	// PGO is [PGOOff], or the name of the profile that guided the compiler. It is
	// empty in a result from a release that did not record it.
	PGO string `json:"pgo,omitempty"`
}

// PGOOff means that the workers were built without profile-guided optimization.
const PGOOff = "off"

// A Candidate records the module and version that really ran under an id. They are read
// from the worker's binary, and not taken from what was requested.
type Candidate struct {
	ID      candidate.ID `json:"id"`
	Module  string       `json:"module"`
	Version string       `json:"version"`
	// Options are what was set beyond the configuration: those that the id names, and for
	// the configuration auto those that were chosen. See [Check.Search] for each workload's.
	Options []candidate.Option `json:"options,omitempty"`
	// Required is set when the version is the one that the user's module requires.
	Required bool `json:"required,omitempty"`
	// Indirect is set if the module requires it only for the sake of a dependency.
	Indirect bool `json:"indirect,omitempty"`
	// Replacement is the module or directory that the user's build puts in its place.
	Replacement string `json:"replacement,omitempty"`
	// Go is the toolchain that built the worker.
	Go string `json:"go,omitempty"`
	// Compiler and Flags say how a C++ library was built.
	Compiler string `json:"compiler,omitempty"`
	Flags    string `json:"flags,omitempty"`
	// Engine says which of the library's implementations ran, such as sonic's JIT.
	Engine string `json:"engine,omitempty"`
	// Moved lists the user's dependencies whose version this candidate's build changed.
	Moved []Move `json:"moved,omitempty"`
}

// IsCPP reports whether the candidate ran as a C++ program.
func (c Candidate) IsCPP() bool { return c.Compiler != "" }

// A Move is one of the user's dependencies that a candidate's build uses at another version.
type Move struct {
	Module string `json:"module"`
	From   string `json:"from"`
	To     string `json:"to"`
}

// A Workload is a target with documents, and all that was found about it.
type Workload struct {
	Name string `json:"name"`
	// Target names the type with its import path, so it is unique across packages.
	// It is empty in a result from a release that did not record it.
	Target string `json:"target,omitempty"`
	// Inferred is set if the type was inferred from the samples. The names of its fields
	// are then part of the samples' content.
	Inferred bool `json:"inferred,omitempty"`
	// Baseline is the candidate that the others are compared with. See [Workload.BaselineOf].
	Baseline  candidate.ID `json:"baseline"`
	Documents int          `json:"documents"`
	Bytes     int64        `json:"bytes"`
	// Unsampled lists the operations for which there were no documents. They are checked on
	// probes alone, and every verdict on their samples is [Skipped].
	Unsampled []Op `json:"unsampled,omitempty"`
	// Digest is a hash of the documents. It shows whether two results are of the same documents.
	Digest string `json:"digest,omitempty"`
	// Keys are the JSON keys that the target's structs declare. They come from the code and
	// not from the samples, so redaction keeps them in paths.
	Keys []string `json:"keys,omitempty"`
	// Params are the parameters with which a built-in workload was generated.
	Params         map[string]int  `json:"params,omitempty"`
	Ops            []Op            `json:"ops"`
	Warnings       []Warning       `json:"warnings"`
	Checks         []Check         `json:"checks"`
	Timings        []Timing        `json:"timings"`
	Probing        *Probing        `json:"probing,omitempty"`
	Recommendation *Recommendation `json:"recommendation,omitempty"`
	// Conditions lists the conditions that it was timed under, the main one first.
	Conditions []Condition  `json:"conditions,omitempty"`
	Memory     []Memory     `json:"memory,omitempty"`
	Startup    []Startup    `json:"startup,omitempty"`
	Binaries   []BinarySize `json:"binaries,omitempty"`
	Streams    []Stream     `json:"streams,omitempty"`
	Profiles   []Profile    `json:"profiles,omitempty"`
	Swaps      []Swap       `json:"swaps,omitempty"`
	// InUse is the library that the module's code calls most. It is zero if nothing was timed, or if the code calls none.
	InUse candidate.ID `json:"in_use,omitzero"`
	// MarshalersUse lists the libraries that the target's marshalers call. It is empty if that is only encoding/json.
	MarshalersUse []LibraryUse `json:"marshalers_use,omitempty"`
}

// Check returns a candidate's check, or nil if it has none. The control never has one.
func (w *Workload) Check(id candidate.ID) *Check {
	for i := range w.Checks {
		if w.Checks[i].Candidate == id {
			return &w.Checks[i]
		}
	}
	return nil
}

// SampledOps returns the operations for which there were documents.
func (w *Workload) SampledOps() []Op {
	return slices.DeleteFunc(slices.Clone(w.Ops), func(op Op) bool { return slices.Contains(w.Unsampled, op) })
}

// CheckInAnyForm is like [Workload.Check], but also finds a candidate's deep form. A
// workload of an audit has only one of the two.
func (w *Workload) CheckInAnyForm(id candidate.ID) *Check {
	for i := range w.Checks {
		if w.Checks[i].Candidate.Outer() == id {
			return &w.Checks[i]
		}
	}
	return nil
}

// IsSampled reports whether an operation was checked on documents, and not on probes alone.
func (w *Workload) IsSampled(op Op) bool { return !slices.Contains(w.Unsampled, op) }

// InferredQualifier starts the Go names of an inferred type and of its parts.
const InferredQualifier = "inferred."

// BaselineOf returns the candidate that id is compared with. That is w.Baseline, except in
// a gate. There each candidate is compared with itself at the revision, such as goccy
// with goccy@base, and only the control with w.Baseline, which is the first of those.
func (w *Workload) BaselineOf(id candidate.ID) candidate.ID {
	isGate := w.Baseline.AtBase
	if isGate && id != candidate.Control() {
		return id.Base()
	}
	return w.Baseline
}

// IsBaseline reports whether other candidates are compared with this one.
func (w *Workload) IsBaseline(id candidate.ID) bool { return id == w.BaselineOf(id) }

// OtherChecks returns the checks of all candidates but the baseline.
func (w *Workload) OtherChecks() []Check {
	return slices.DeleteFunc(slices.Clone(w.Checks), func(c Check) bool {
		return w.IsBaseline(c.Candidate)
	})
}

// AnyCompared reports whether any candidate could be compared with the baseline.
func (w *Workload) AnyCompared() bool { return slices.ContainsFunc(w.OtherChecks(), Check.Compared) }

// Timing returns a candidate's timing of an operation under the main condition, or nil.
func (w *Workload) Timing(id candidate.ID, op Op) *Timing {
	return w.TimingAt(id, op, w.MainCondition())
}

// TimingAt returns a candidate's timing of an operation under a condition, or nil.
func (w *Workload) TimingAt(id candidate.ID, op Op, c Condition) *Timing {
	for i := range w.Timings {
		t := &w.Timings[i]
		if t.Candidate == id && t.Op == op && t.Condition == c {
			return t
		}
	}
	return nil
}
