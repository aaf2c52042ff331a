package result

import "slices"

// A Verdict says how a candidate's results compare with the baseline's.
type Verdict string

// The verdicts.
const (
	// Identical means the same values and the same bytes.
	Identical Verdict = "identical"
	// Equivalent means the same values and JSON meaning in other bytes.
	Equivalent Verdict = "equivalent"
	Differs    Verdict = "differs"
	// Failed means that it crashed, hung, or refused what the baseline handles.
	Failed Verdict = "failed"
	// Unavailable means that it could not be built, or would only run a fallback.
	Unavailable Verdict = "unavailable"
	NotOffered  Verdict = "not-offered"
	// Skipped means that nothing was compared.
	Skipped Verdict = "skipped"
)

// Matches reports whether a candidate with this verdict may be ranked.
func (v Verdict) Matches() bool { return v == Identical || v == Equivalent }

// Breaks reports whether a switch would change what a program does.
func (v Verdict) Breaks() bool { return v == Differs || v == Failed }

// Worse returns the worse of two verdicts. What was skipped is worse than a
// match, since it could hide anything.
func Worse(a, b Verdict) Verdict {
	order := []Verdict{NotOffered, Identical, Equivalent, Skipped, Differs, Failed, Unavailable}
	return order[max(slices.Index(order, a), slices.Index(order, b))]
}

// A Class is a kind of work. Candidates are ranked only within one.
type Class string

// The classes.
const (
	Typed Class = "typed"
	Tree  Class = "tree"
	// Binary is a format other than JSON.
	Binary Class = "binary"
)

// A Check is how one candidate compares with the baseline on one workload.
type Check struct {
	Candidate string `json:"candidate"`
	Class     Class  `json:"class"`
	// Verdicts are the worst of the operations that the candidate offers.
	Verdicts
	// Reason says why a candidate is unavailable or was skipped.
	Reason string          `json:"reason"`
	Ops    map[Op]Verdicts `json:"ops"`
	// Uncompared has the paths, with * for any index, at which the candidate
	// departs from the baseline only as the baseline does from itself.
	Uncompared []string  `json:"uncompared,omitempty"`
	Findings   []Finding `json:"findings"`
}

// Verdicts are a verdict for each source of findings.
type Verdicts struct {
	Samples Verdict `json:"samples"`
	Probes  Verdict `json:"probes"`
}

// NewCheck returns a check in which every operation has the same verdict.
func NewCheck(id string, class Class, ops []Op, samples Verdict) Check {
	c := Check{Candidate: id, Class: class, Ops: map[Op]Verdicts{}, Findings: []Finding{}}
	for _, op := range ops {
		c.SetVerdict(op, samples)
	}
	return c
}

// Compared reports whether the check says anything about the candidate's results.
func (c Check) Compared() bool { return c.Samples.Matches() || c.Samples.Breaks() }

// SetVerdict sets an operation's verdict on the samples, and with it the candidate's.
func (c *Check) SetVerdict(op Op, samples Verdict) {
	probes := Skipped
	if samples == Unavailable || samples == NotOffered {
		probes = samples
	}
	c.Ops[op] = Verdicts{Samples: samples, Probes: probes}
	c.Verdicts = Verdicts{Samples: NotOffered, Probes: NotOffered}
	for _, v := range c.Ops {
		c.Samples, c.Probes = Worse(c.Samples, v.Samples), Worse(c.Probes, v.Probes)
	}
}

// Add records a finding, most harmful first, and worsens the verdicts to match.
func (c *Check) Add(f Finding) {
	c.Findings = append(c.Findings, f)
	slices.SortStableFunc(c.Findings, func(a, b Finding) int { return a.Kind.rank() - b.Kind.rank() })
	c.SetVerdict(f.Op, Worse(c.Ops[f.Op].Samples, f.Kind.Verdict()))
}

// A Source is where the input of a finding came from.
type Source string

// FromSample marks a finding on the user's own documents.
const FromSample Source = "sample"

// A Kind is a way to disagree with the baseline.
type Kind string

// The kinds of finding.
const (
	Crash Kind = "crash"
	Hang  Kind = "hang"
	Value Kind = "value"
	// Alias is a result that shares memory with something that changes later.
	Alias Kind = "alias"
	// Accepts is input that the baseline rejects, and Rejects the reverse.
	Accepts Kind = "accepts"
	Rejects Kind = "rejects"
	// Bytes is the same JSON meaning in other bytes.
	Bytes Kind = "bytes"
)

// Verdict returns the best verdict that a finding of this kind leaves.
func (k Kind) Verdict() Verdict {
	switch k {
	case Bytes:
		return Equivalent
	case Value, Accepts, Alias:
		return Differs
	default:
		return Failed
	}
}

// rank orders by harm: a crash, then silently different data, then different
// acceptance, then bytes.
func (k Kind) rank() int {
	return slices.Index([]Kind{Crash, Hang, Value, Alias, Accepts, Rejects, Bytes}, k)
}

// A Finding is one cause of disagreement, shown where it first occurred.
type Finding struct {
	Source Source `json:"source"`
	Op     Op     `json:"op"`
	Kind   Kind   `json:"kind"`
	// Path is a JSON Pointer, and Paths are other places with the same cause.
	Path  string   `json:"path"`
	Paths []string `json:"paths,omitempty"`
	// Input, Want and Got are excerpts for display. Bytes that are not UTF-8
	// are shown as \xNN, and nothing else is escaped or quoted.
	Input string `json:"input"`
	Want  string `json:"want"`
	Got   string `json:"got"`
	// Explanation is a clause whose subject is the candidate.
	Explanation string `json:"explanation"`
	// Sample is the file and line of the input, and Documents is how many
	// documents showed the finding.
	Sample    string `json:"sample,omitempty"`
	Documents int    `json:"documents,omitempty"`
}
