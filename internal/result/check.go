package result

import (
	"cmp"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
)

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

// Compared reports whether the verdict says anything about a candidate's results.
func (v Verdict) Compared() bool { return v.Matches() || v.Breaks() }

// Probed reports whether an operation with this verdict on the samples is probed.
func (v Verdict) Probed() bool { return v.Matches() || v == Differs }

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
	Candidate candidate.ID `json:"candidate"`
	Class     Class        `json:"class"`
	// Verdicts are the worst of the operations that the candidate offers.
	Verdicts
	// Reason says why a candidate is unavailable or was skipped.
	Reason string          `json:"reason"`
	Ops    map[Op]Verdicts `json:"ops"`
	// ProbesRun counts its probes, and ProbesSkipped those that were left out
	// because others like them had crashed or hung it.
	ProbesRun     int `json:"probes_run,omitempty"`
	ProbesSkipped int `json:"probes_skipped,omitempty"`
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
func NewCheck(id candidate.ID, class Class, ops []Op, samples Verdict) Check {
	c := Check{Candidate: id, Class: class, Ops: map[Op]Verdicts{}, Findings: []Finding{}}
	for _, op := range ops {
		c.SetVerdict(op, samples)
	}
	return c
}

// Compared reports whether the check says anything about the candidate's results.
func (c Check) Compared() bool { return c.Samples.Compared() }

// SetVerdict sets an operation's verdict on the samples, and with it the candidate's.
func (c *Check) SetVerdict(op Op, samples Verdict) {
	probes := cmp.Or(c.Ops[op].Probes, Skipped)
	if samples == Unavailable || samples == NotOffered {
		probes = samples
	}
	c.set(op, Verdicts{Samples: samples, Probes: probes})
}

// SetProbes sets an operation's verdict on the probes, and with it the candidate's.
func (c *Check) SetProbes(op Op, probes Verdict) {
	c.set(op, Verdicts{Samples: c.Ops[op].Samples, Probes: probes})
}

func (c *Check) set(op Op, verdicts Verdicts) {
	c.Ops[op] = verdicts
	c.Verdicts = Verdicts{Samples: NotOffered, Probes: NotOffered}
	for _, v := range c.Ops {
		c.Samples, c.Probes = Worse(c.Samples, v.Samples), Worse(c.Probes, v.Probes)
	}
}

// Add records a finding, most harmful first, and worsens the verdicts to match.
func (c *Check) Add(f Finding) {
	c.Findings = append(c.Findings, f)
	slices.SortStableFunc(c.Findings, func(a, b Finding) int { return a.Kind.rank() - b.Kind.rank() })
	if f.Source == FromProbe {
		c.SetProbes(f.Op, Worse(c.Ops[f.Op].Probes, f.Kind.Verdict()))
	} else {
		c.SetVerdict(f.Op, Worse(c.Ops[f.Op].Samples, f.Kind.Verdict()))
	}
}

// From returns the findings that have a source.
func (c Check) From(source Source) []Finding {
	return slices.DeleteFunc(slices.Clone(c.Findings), func(f Finding) bool { return f.Source != source })
}

// Probing says how much of a workload's type the probes covered.
type Probing struct {
	Ran int `json:"ran"`
	// SetAside counts those on which the baseline panicked or disagreed with itself.
	SetAside int `json:"set_aside"`
	// Unreached has the fields to which no probe could give a value.
	Unreached []string `json:"unreached,omitempty"`
}
