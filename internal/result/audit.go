package result

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
)

// An Audit sums up a result that has a workload for each JSON type of a module.
//
// It names candidates without +deep. A workload has the deep form of a candidate in
// its place if the type's marshalers call a library that the candidate would replace.
type Audit struct {
	// Modules are the paths of the user's modules.
	Modules  []string     `json:"modules"`
	Baseline candidate.ID `json:"baseline"`
	// BaselineReason is empty in a result from a release whose baseline was always encoding/json.
	BaselineReason BaselineReason `json:"baseline_reason,omitempty"`
	// Libraries has those that the code uses, the most used first.
	Libraries     []LibraryCalls `json:"libraries,omitempty"`
	Registrations []Registration `json:"registrations,omitempty"`
	// Ops are the operations that were asked for.
	Ops []Op `json:"ops"`
	// BrokenPackages is sorted by path.
	BrokenPackages []BrokenPackage `json:"broken_packages,omitempty"`
	// Recording is nil if no tests were run.
	Recording *Recording `json:"recording,omitempty"`
	// Types has every type that was found, whether it could be checked or not, sorted by name.
	Types []AuditType `json:"types"`
	// Candidates does not include the baseline.
	Candidates []AuditCandidate `json:"candidates"`
	// Causes has those of all candidates, sorted by harm and then by the number of places.
	Causes []AuditCause `json:"causes"`
	// UnusedCauses are those of the [Check.UnusedFindings]. They fail nothing.
	UnusedCauses []AuditCause `json:"unused_causes,omitempty"`
	// Recommendation names the fastest candidate that can take over every checked type and
	// has no finding on the recorded documents. It names the baseline unless another is
	// clearly faster, and is nil if nothing was timed. Its Cautious is set if ordinary data
	// can make that candidate crash or silently change data.
	Recommendation *Recommendation `json:"recommendation,omitempty"`
	// Profile is set if the user gave a CPU profile of their program.
	Profile *ProgramProfile `json:"profile,omitempty"`
	// Dir is the directory in which the audit ran, relative to the root of its git repository
	// and with slashes. It is empty at the root, and outside a repository.
	Dir string `json:"dir,omitempty"`
}

// A Recording says how the run of the module's tests went.
type Recording struct {
	// Packages counts the packages that have tests.
	Packages int `json:"packages"`
	// Failed lists the packages whose tests failed, timed out or did not build. What
	// they did until then is recorded.
	Failed []string `json:"failed,omitempty"`
	// OnlyStd is set if only encoding/json was recorded, because a reviewed result had no more.
	OnlyStd bool `json:"only_std,omitempty"`
	// Unrecorded has the JSON libraries in the tests whose calls could not be recorded.
	Unrecorded []UnrecordedLibrary `json:"unrecorded,omitempty"`
	// Saved is the directory that keeps the documents, as the user typed it, if there is one.
	Saved string `json:"saved,omitempty"`
}

// An UnrecordedLibrary is a version of a JSON library whose source the recorder does not fit.
type UnrecordedLibrary struct {
	// Library is its name in the ids of candidates.
	Library string `json:"library"`
	Version string `json:"version,omitempty"`
	// Detail is what the compiler said, or what the source lacks.
	Detail string `json:"detail"`
}

// An AuditType is a type that reaches JSON.
type AuditType struct {
	// Name is the type with its import path. It is the [Workload.Target] of its workload.
	Name string `json:"name"`
	// Package, File and Line say where it is declared, or for an unnamed type where it is used.
	Package string `json:"package,omitempty"`
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	// Digest changes when the type's own fields or their tags do.
	Digest string `json:"digest,omitempty"`
	// Message is set for a generated protobuf message. If it is checked, that is as the Go struct that a JSON library sees.
	Message bool `json:"message,omitempty"`
	// Calls counts the recorded calls that had this type as their outermost value, or in an
	// interface there. Work divides them by operation. A call from inside a marshaler does not count.
	Calls int64       `json:"calls"`
	Work  map[Op]Work `json:"work,omitempty"`
	// Documents counts the recorded documents that it was checked on.
	Documents int     `json:"documents"`
	LeftOut   LeftOut `json:"left_out,omitzero"`
	Checked   bool    `json:"checked"`
	// Skip says why it was not checked, and Reason says so in words.
	Skip   *Skip  `json:"skip,omitempty"`
	Reason string `json:"reason,omitempty"`
}

// IsGap reports whether the type reaches a JSON library, and was not checked.
func (t AuditType) IsGap() bool { return !t.Checked && t.Skip.Code != GeneratedMessage }

// Work is what the tests did with one type in one operation.
type Work struct {
	Calls int64 `json:"calls"`
	Bytes int64 `json:"bytes"`
	// TimedBytes is the part of Bytes that the timed documents stand for.
	TimedBytes int64 `json:"timed_bytes,omitempty"`
}

// Plus returns the sum of two amounts of work.
func (w Work) Plus(other Work) Work {
	return Work{Calls: w.Calls + other.Calls, Bytes: w.Bytes + other.Bytes, TimedBytes: w.TimedBytes + other.TimedBytes}
}

// LeftOut counts the recorded documents on which a type could not be checked.
type LeftOut struct {
	// TooLarge counts the calls whose documents were too large to keep.
	TooLarge int `json:"too_large,omitempty"`
	// Undecodable counts the documents that a test decoded, and the baseline does not decode into a new value.
	Undecodable int `json:"undecodable,omitempty"`
	// Lossy counts the encoded values that decoding their JSON does not give back.
	Lossy int `json:"lossy,omitempty"`
	// Accepted is set if a result that was given to --accept left out documents of the type too.
	Accepted bool `json:"accepted,omitempty"`
}

// Total returns the number of documents, for all reasons together.
func (l LeftOut) Total() int { return l.TooLarge + l.Undecodable + l.Lossy }

// A BrokenPackage is one of the user's packages whose code or tests do not
// compile. So the audit may lack types or documents, and cannot tell which.
type BrokenPackage struct {
	Path string `json:"path"`
	// Accepted is set if it is broken in a result that was given to --accept too.
	Accepted bool `json:"accepted,omitempty"`
}

// A Skip is the reason that a type was not checked.
type Skip struct {
	Code SkipCode `json:"code"`
	// Detail is what the compiler or the worker said, if anything.
	Detail string `json:"detail,omitempty"`
	// Accepted is set if a result that was given to --accept skipped the type for the same reason.
	Accepted bool `json:"accepted,omitempty"`
}

// A SkipCode is the stable code for a reason to skip a type.
type SkipCode string

// The reasons to skip a type.
const (
	// NoTypeArguments is a generic type for which no type arguments are known.
	NoTypeArguments SkipCode = "no-type-arguments"
	// CannotBeNamed is a type that no package can declare a variable of.
	CannotBeNamed SkipCode = "cannot-be-named"
	DoesNotBuild  SkipCode = "does-not-build"
	// DoesNotStart means that an init function of its package ends the process or hangs.
	DoesNotStart SkipCode = "does-not-start"
	// BaselineFails means that the baseline itself gave nothing to compare with.
	BaselineFails SkipCode = "baseline-fails"
	// NoDocuments means that the tests gave it none that could be used, in a run without probes.
	NoDocuments SkipCode = "no-documents"
	// GeneratedMessage is a protobuf message that is not known to reach a JSON library, so that no switch affects it.
	GeneratedMessage SkipCode = "generated-message"
	// NotReached means that the run was interrupted before the type's turn.
	NotReached SkipCode = "not-reached"
)

// An AuditCandidate is how one candidate did on the whole module.
type AuditCandidate struct {
	ID candidate.ID `json:"id"`
	// Unasked is as in [Check].
	Unasked bool `json:"unasked,omitempty"`
	// Search is set for the configuration auto.
	Search *Search `json:"search,omitempty"`
	// Compared counts the checked types on which it was compared in full. Uncompared has the others.
	Compared   int              `json:"compared"`
	Uncompared []UncomparedType `json:"uncompared,omitempty"`
	// Deep counts the types for which it also took over all the calls inside the user's marshalers.
	Deep int `json:"deep,omitempty"`
	// ErrorTexts is set only for another version of Go, since each library has words of its own.
	ErrorTexts *ErrorTexts `json:"error_texts,omitempty"`
	// Speedups has its speed-up on the recorded work of each operation, and Speedup that
	// for all operations together. They cover only the timed types that it can handle.
	Speedups map[Op]Interval `json:"speedups,omitempty"`
	Speedup  *Interval       `json:"speedup,omitempty"`
	// TimedShare is the share of all recorded bytes that those types have.
	TimedShare float64 `json:"timed_share,omitempty"`
	// ProgramSaving is the share of the profiled program's CPU time that a switch should
	// save. It is negative for a slower candidate, and nil without a profile or a speed-up.
	ProgramSaving *Interval `json:"program_saving,omitempty"`
}

// An UncomparedType is a checked type on which a candidate was not compared, or only in part.
type UncomparedType struct {
	Type   string `json:"type"`
	Reason string `json:"reason"`
	// BaselineDiffers is set if the user's program handles the type with a registered codec, or with
	// settings, for which the baseline could not stand. What a switch would change is then not known.
	BaselineDiffers bool `json:"baseline_differs,omitempty"`
	// Accepted is set if a result that was given to --accept lists the type too, with the same digest.
	Accepted bool `json:"accepted,omitempty"`
}

// An AuditCause is one way in which a candidate differs, with all the places where it does.
type AuditCause struct {
	// ID is the same for the same cause in every run, and for every candidate.
	ID        string        `json:"id"`
	Candidate candidate.ID  `json:"candidate"`
	Cause     cause.Code    `json:"cause"`
	Details   cause.Details `json:"cause_details,omitzero"`
	// Declaration is set if the candidate refuses a field as it is declared, whatever its value.
	Declaration cause.Declaration `json:"declaration,omitempty"`
	// Op is the operation of the example. Ops has all in which the cause shows.
	Op   Op   `json:"op"`
	Ops  []Op `json:"ops"`
	Kind Kind `json:"kind"`
	// Source is [FromSample] if a recorded document shows the cause at any of its places.
	Source Source `json:"source"`
	// Exotic is as in [Finding].
	Exotic bool `json:"exotic,omitempty"`
	// AnyType is set if the input is odd whatever the type, as malformed JSON is. Such
	// input is not tried on every field, so Places has only those where it was.
	AnyType bool `json:"any_type,omitempty"`
	// Explanation, With, ReliedOn, Fix and Alternatives are as in [Finding].
	Explanation  string         `json:"explanation"`
	With         string         `json:"with,omitempty"`
	ReliedOn     []string       `json:"relied_on,omitempty"`
	Fix          string         `json:"fix,omitempty"`
	Alternatives []candidate.ID `json:"alternatives,omitempty"`
	// TriedFixes are those of the example.
	TriedFixes
	Example Example `json:"example"`
	// Places has those that recorded documents show first, and is otherwise sorted by file and line.
	Places []Place `json:"places"`
	// Accepted is set if a result that was given to --accept has the cause at all of these places.
	Accepted bool `json:"accepted,omitempty"`
}

// An Example is one input that shows a cause. Its fields are as in [Finding].
type Example struct {
	// Type is the [AuditType.Name] of the type that the input is for.
	Type  string `json:"type"`
	Path  string `json:"path"`
	Input string `json:"input"`
	Want  string `json:"want"`
	Got   string `json:"got"`
}

// A Place is a field in the user's code, or a whole type if Field is empty.
type Place struct {
	// Type is the type that declares the field, with its import path. Package is that path.
	Type    string `json:"type"`
	Package string `json:"package,omitempty"`
	// Field is the field's name in Go.
	Field string `json:"field"`
	// File is relative to the directory in which the audit ran. It is empty if the
	// place is not known, as for a type that only a dependency uses.
	File string `json:"file"`
	Line int    `json:"line"`
	// Recorded is set if a recorded document shows the cause here, and not only a probe.
	Recorded bool `json:"recorded,omitempty"`
	// Accepted is set if a result that was given to --accept has the cause here too.
	Accepted bool `json:"accepted,omitempty"`
}

// A ProgramProfile is what a CPU profile of the user's program says about JSON.
type ProgramProfile struct {
	// File is the profile's name, as the user typed it.
	File    string `json:"file"`
	Samples int64  `json:"samples"`
	// Shares has the share of the CPU time that the baseline's library takes, for decode and for encode.
	Shares map[Op]float64 `json:"shares"`
	// OtherLibraries is the share that other JSON libraries take. A switch from the baseline leaves it.
	OtherLibraries float64 `json:"other_libraries,omitempty"`
}

// Share returns the share of the CPU time that the baseline's library takes in all.
func (p ProgramProfile) Share() float64 {
	total := 0.0
	for _, share := range p.Shares {
		total += share
	}
	return total
}

// HasOnlyMessages reports whether there was nothing to check, because all types are skipped as a [GeneratedMessage].
func (a *Audit) HasOnlyMessages() bool {
	return len(a.Types) > 0 && !slices.ContainsFunc(a.Types, func(t AuditType) bool { return t.Checked || t.IsGap() })
}

// Candidate returns how a candidate did, or nil if the audit does not have it.
func (a *Audit) Candidate(id candidate.ID) *AuditCandidate {
	for i := range a.Candidates {
		if a.Candidates[i].ID == id {
			return &a.Candidates[i]
		}
	}
	return nil
}

// CausesOf returns the causes of one candidate, in their order.
func (a *Audit) CausesOf(id candidate.ID) []AuditCause {
	return slices.DeleteFunc(slices.Clone(a.Causes), func(c AuditCause) bool { return c.Candidate != id })
}

// FullCause returns the cause with its details.
func (c AuditCause) FullCause() cause.Cause { return cause.Cause{Code: c.Cause, Details: c.Details} }

// Harm is as in [Finding].
func (c AuditCause) Harm() Kind { return c.Kind.Harm(c.Cause) }

// Reach returns how likely the user's program is to meet the cause.
func (c AuditCause) Reach() Reach { return reachOf(c.Source, c.Exotic) }
