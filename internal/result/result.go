// Package result defines the document that a run produces. Every report is
// rendered from it alone, and programs read it, so its fields are a contract:
// they may be added to, and are never renamed or given another meaning.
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
	// Interrupted is set when the run ended early, and holds only what had finished.
	Interrupted bool        `json:"interrupted,omitempty"`
	Run         Run         `json:"run"`
	Environment Environment `json:"environment"`
	Candidates  []Candidate `json:"candidates"`
	Workloads   []Workload  `json:"workloads"`
	// Failures lists the workloads that ended in an error. They are not in Workloads.
	Failures []Failure `json:"failures,omitempty"`
	// Gate is set by the command gate, which recommends nothing.
	Gate *Gate `json:"gate,omitempty"`
}

// Candidate returns what ran under an id.
func (r *Result) Candidate(id candidate.ID) Candidate {
	if i := slices.IndexFunc(r.Candidates, func(c Candidate) bool { return c.ID == id }); i >= 0 {
		return r.Candidates[i]
	}
	return Candidate{ID: id}
}

// A Failure is a workload that ended in an error, such as a sample that does not fit its type.
type Failure struct {
	Workload string `json:"workload"`
	Message  string `json:"message"`
}

// Run says how a result was asked for.
type Run struct {
	// Version is that of marshalbench, and Args is what it was called with.
	Version string    `json:"version"`
	Args    []string  `json:"args"`
	Started time.Time `json:"started"`
	Seed    uint64    `json:"seed"`
	// Time is the measuring time for each candidate and operation. It is zero
	// in a run that only checks.
	Time time.Duration `json:"time_ns,omitempty"`
}

// Environment is the machine and the baseline's toolchain.
type Environment struct {
	Go    string `json:"go"`
	OS    string `json:"os"`
	Arch  string `json:"arch"`
	CPU   string `json:"cpu"`
	Cores int    `json:"cores"`
	// Build holds the settings that shape the workers' code, such as -tags and GOAMD64.
	Build map[string]string `json:"build,omitempty"`
	// PGO is [PGOOff], or the name of the profile that guided the compiler. It is
	// empty in a result from a release that did not record it.
	PGO string `json:"pgo,omitempty"`
}

// PGOOff means that the workers were built without profile-guided optimization.
const PGOOff = "off"

// A Candidate says what really ran under an id. It is read from the binary.
type Candidate struct {
	ID      candidate.ID `json:"id"`
	Module  string       `json:"module"`
	Version string       `json:"version"`
	// Required is set when the version is the one that the user's module requires.
	Required bool `json:"required,omitempty"`
	// Replacement is the module or directory that the user's build puts in its place.
	Replacement string `json:"replacement,omitempty"`
	Go          string `json:"go,omitempty"`
	// Compiler and Flags say how a C++ library was built.
	Compiler string `json:"compiler,omitempty"`
	Flags    string `json:"flags,omitempty"`
	// Engine says which of the library's implementations ran, such as sonic's JIT.
	Engine string `json:"engine,omitempty"`
	Moved  []Move `json:"moved,omitempty"`
}

// IsCPP reports whether the candidate ran as a C++ program.
func (c Candidate) IsCPP() bool { return c.Compiler != "" }

// A Move is a dependency of the user's that a candidate's build has at another version.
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
	// Baseline is the candidate that the others are compared with. See [Workload.BaselineOf].
	Baseline  candidate.ID `json:"baseline"`
	Documents int          `json:"documents"`
	Bytes     int64        `json:"bytes"`
	// Digest is a hash of the documents, by which two results can be told to have had the same.
	Digest string `json:"digest,omitempty"`
	// Keys are those that the target's structs declare. Redaction keeps them in paths.
	Keys []string `json:"keys,omitempty"`
	// Params are the parameters with which a built-in workload was generated.
	Params         map[string]int  `json:"params,omitempty"`
	Ops            []Op            `json:"ops"`
	Warnings       []Warning       `json:"warnings"`
	Checks         []Check         `json:"checks"`
	Timings        []Timing        `json:"timings"`
	Probing        *Probing        `json:"probing,omitempty"`
	Recommendation *Recommendation `json:"recommendation,omitempty"`
	// Conditions are those under which it was timed, the main one first.
	Conditions []Condition  `json:"conditions,omitempty"`
	Memory     []Memory     `json:"memory,omitempty"`
	Startup    []Startup    `json:"startup,omitempty"`
	Binaries   []BinarySize `json:"binaries,omitempty"`
	Streams    []Stream     `json:"streams,omitempty"`
	Profiles   []Profile    `json:"profiles,omitempty"`
	Swaps      []Swap       `json:"swaps,omitempty"`
}

// Check returns a candidate's check, or nil. The control has none.
func (w *Workload) Check(id candidate.ID) *Check {
	if i := slices.IndexFunc(w.Checks, func(c Check) bool { return c.Candidate == id }); i >= 0 {
		return &w.Checks[i]
	}
	return nil
}

// BaselineOf returns what a candidate is compared with. In a gate that is the same
// candidate at the revision, and Baseline is the first of those.
func (w *Workload) BaselineOf(id candidate.ID) candidate.ID {
	if w.Baseline.AtBase && id != candidate.Control() {
		return id.Base()
	}
	return w.Baseline
}

// IsBaseline reports whether other candidates are compared with this one.
func (w *Workload) IsBaseline(id candidate.ID) bool { return id == w.BaselineOf(id) }

// OtherChecks returns the checks of all candidates but the baseline.
func (w *Workload) OtherChecks() []Check {
	return slices.DeleteFunc(slices.Clone(w.Checks), func(c Check) bool { return w.IsBaseline(c.Candidate) })
}

// AnyCompared reports whether any candidate could be compared with the baseline.
func (w *Workload) AnyCompared() bool { return slices.ContainsFunc(w.OtherChecks(), Check.Compared) }

// Timing returns a candidate's timing of an operation under the main condition, or nil.
func (w *Workload) Timing(id candidate.ID, op Op) *Timing { return w.TimingAt(id, op, w.Main()) }

// TimingAt returns a candidate's timing of an operation under a condition, or nil.
func (w *Workload) TimingAt(id candidate.ID, op Op, c Condition) *Timing {
	if i := slices.IndexFunc(w.Timings, func(t Timing) bool { return t.Candidate == id && t.Op == op && t.Condition == c }); i >= 0 {
		return &w.Timings[i]
	}
	return nil
}
