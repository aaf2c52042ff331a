package result

import (
	"cmp"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/probe"
)

// A Source is where the input of a finding came from.
type Source string

// The sources. A finding on a probe is called a hazard. It is reported, but the candidate
// is still ranked.
const (
	FromSample Source = "sample"
	FromProbe  Source = "probe"
)

// A Kind is a way to disagree with the baseline.
type Kind string

// The kinds of finding.
const (
	Crash Kind = "crash"
	Hang  Kind = "hang"
	// Value is a different decoded value, or JSON with a different meaning.
	Value Kind = "value"
	// Alias is a result that shares memory with something that changes later.
	Alias Kind = "alias"
	// Accepts means that the candidate accepts input that the baseline rejects.
	// Rejects is the reverse.
	Accepts Kind = "accepts"
	Rejects Kind = "rejects"
	// Error means that both fail or end, in ways that a program can tell apart.
	Error Kind = "error"
	// Slow is time that grows faster than the input, where the baseline's does not.
	Slow Kind = "slow"
	// Bytes is the same JSON, written in different bytes.
	Bytes Kind = "bytes"
)

// Verdict returns the best verdict that a candidate with a finding of this kind can have.
func (k Kind) Verdict() Verdict {
	switch k {
	case Bytes:
		return Equivalent
	case Value, Accepts, Alias, Error, Slow:
		return Differs
	default:
		return Failed
	}
}

// IsSevere reports whether a finding of this kind is a crash or a silent change of data.
func (k Kind) IsSevere() bool { return k.rank() < Accepts.rank() }

// Harm returns the kind that stands for the harm of a finding with this kind and a cause.
func (k Kind) Harm(code cause.Code) Kind {
	if code.LosesData() {
		return Value
	}
	return k
}

// CompareHarm orders kinds with the most harmful first.
func (k Kind) CompareHarm(other Kind) int { return k.rank() - other.rank() }

// rank returns the kind's position in the order of harm, where 0 is the worst: crashes,
// then silently different data, then different input accepted, then different errors and
// times, then different bytes. It returns -1 for an unknown kind.
func (k Kind) rank() int {
	return slices.Index([]Kind{Crash, Hang, Value, Alias, Accepts, Rejects, Error, Slow, Bytes}, k)
}

// A Finding is one cause of disagreement, shown where it first occurred.
type Finding struct {
	Source Source `json:"source"`
	Op     Op     `json:"op"`
	Kind   Kind   `json:"kind"`
	// Cause and Details say what the candidate does differently. They are empty in
	// a result from a release that did not record them.
	Cause   cause.Code    `json:"cause,omitempty"`
	Details cause.Details `json:"cause_details,omitzero"`
	// Type is set if the finding is on a type that the target's marshalers hand to JSON.
	// It names that type with its import path, and the paths and the input are then that type's.
	Type string `json:"type,omitempty"`
	// Path is the JSON Pointer of the first occurrence. Paths are other places with the same cause.
	Path  string   `json:"path"`
	Paths []string `json:"paths,omitempty"`
	// Input, Want and Got are excerpts of the input, the baseline's result and the candidate's.
	// Bytes that are not UTF-8 are shown as \xNN, and nothing else is escaped or quoted.
	Input string `json:"input"`
	Want  string `json:"want"`
	Got   string `json:"got"`
	// Explanation is the cause in words: a clause whose subject is the candidate.
	Explanation string `json:"explanation"`
	// With says in words what the call needs to show the finding, if not just its input.
	With string `json:"with,omitempty"`
	// ReliedOn has the places in the user's code that make the call, as file:line.
	ReliedOn []string `json:"relied_on,omitempty"`
	// Exotic is set for a hazard that only rare or malformed input shows.
	Exotic bool `json:"exotic,omitempty"`
	// Fix says what to change to be rid of the difference, if that is known.
	Fix string `json:"fix,omitempty"`
	TriedFixes
	// Sample is the file and line of the input, and Documents is how many
	// documents showed the finding.
	Sample    string `json:"sample,omitempty"`
	Documents int    `json:"documents,omitempty"`
	// Alternatives are the library's other configurations that were run on the
	// input and do not have the difference.
	Alternatives []candidate.ID `json:"alternatives,omitempty"`
	// Accepted is set if the finding is also in a result that was given to --accept.
	Accepted bool `json:"accepted,omitempty"`

	// Recipe is the whole input. It is not stored, since a sample may be large or confidential.
	Recipe *probe.Probe `json:"-"`
	// UnlistedPaths are the places for which Paths has no room. An audit names them too.
	UnlistedPaths []string `json:"-"`
}

// A Reach says how likely the user's program is to meet a finding. The most likely is the lowest.
type Reach int

// The values of Reach.
const (
	OnSamples Reach = iota
	OnOrdinaryData
	OnExoticData
)

func reachOf(source Source, exotic bool) Reach {
	switch {
	case source == FromSample:
		return OnSamples
	case exotic:
		return OnExoticData
	}
	return OnOrdinaryData
}

// Reach returns how likely the user's program is to meet the finding.
func (f Finding) Reach() Reach { return reachOf(f.Source, f.Exotic) }

// Harm returns the kind that stands for the harm that the finding does.
func (f Finding) Harm() Kind { return f.Kind.Harm(f.Cause) }

// Compare orders findings by their reach, and then with the most harmful first.
func (f Finding) Compare(other Finding) int {
	return cmp.Or(cmp.Compare(f.Reach(), other.Reach()), f.Harm().CompareHarm(other.Harm()))
}

// MaxPaths is the most entries that [Finding.Paths] and [Finding.ReliedOn] may have.
const MaxPaths = 200

// FullCause returns the finding's cause with its details.
func (f Finding) FullCause() cause.Cause { return cause.Cause{Code: f.Cause, Details: f.Details} }

// AllPaths returns Path, followed by Paths.
func (f Finding) AllPaths() []string { return append([]string{f.Path}, f.Paths...) }

// Redacted is the text that replaces an excerpt under --redact.
const Redacted = "(redacted)"

// IsRedacted reports whether the finding's excerpts were removed.
func (f Finding) IsRedacted() bool {
	return f.Input == Redacted && f.Want == Redacted && f.Got == Redacted
}
