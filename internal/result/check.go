package result

import (
	"iter"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
)

// A Verdict says how a candidate's results compare with the baseline's.
type Verdict string

// The verdicts.
const (
	// Identical means the same values and the same bytes.
	Identical Verdict = "identical"
	// Equivalent means the same values, and the same JSON written in different bytes.
	Equivalent Verdict = "equivalent"
	// Differs means a different value, or that it accepted what the baseline refuses.
	Differs Verdict = "differs"
	// Failed means that it crashed, hung, or refused what the baseline handles.
	Failed Verdict = "failed"
	// Unavailable means that it could not be built, or would only run a fallback.
	Unavailable Verdict = "unavailable"
	// NotOffered means that the library does not have the operation.
	NotOffered Verdict = "not-offered"
	// Skipped means that nothing was compared.
	Skipped Verdict = "skipped"
)

// Matches reports whether the candidate agrees with the baseline. Only then may it be ranked.
func (v Verdict) Matches() bool { return v == Identical || v == Equivalent }

// Breaks reports whether a switch would change what a program does.
func (v Verdict) Breaks() bool { return v == Differs || v == Failed }

// Compared reports whether the verdict says anything about a candidate's results.
func (v Verdict) Compared() bool { return v.Matches() || v.Breaks() }

// Probed reports whether probes are run for an operation that has this verdict on the samples.
func (v Verdict) Probed() bool { return v.Matches() || v == Differs }

// verdictsBestFirst returns all verdicts from best to worst. Skipped is worse than
// a match, because what was not compared could hide any difference.
func verdictsBestFirst() []Verdict {
	return []Verdict{NotOffered, Identical, Equivalent, Skipped, Differs, Failed, Unavailable}
}

// Worse returns the worse of two verdicts.
func Worse(a, b Verdict) Verdict {
	order := verdictsBestFirst()
	return order[max(slices.Index(order, a), slices.Index(order, b))]
}

// A Class is the kind of work that a candidate does. Candidates are ranked only against
// others of the same class.
type Class string

// The classes.
const (
	// Typed converts between JSON and the target type.
	Typed Class = "typed"
	// Tree converts between JSON and untyped trees.
	Tree Class = "tree"
	// Binary is a format other than JSON.
	Binary Class = "binary"
	// OtherJSON is JSON with other keys and other forms of values than the documents have. On a generated
	// message, that is any other library's if the baseline is protojson, and otherwise protojson's.
	OtherJSON Class = "other-json"
)

// IsOtherFormat reports whether a candidate of the class cannot read the documents. It
// decodes its own encoding of their values, is checked by round trip, and is never recommended.
func (c Class) IsOtherFormat() bool { return c == Binary || c == OtherJSON }

// A Check is how one candidate compares with the baseline on one workload.
type Check struct {
	Candidate candidate.ID `json:"candidate"`
	Class     Class        `json:"class"`
	// Verdicts are the overall ones: the worst among the operations that the candidate offers,
	// and among its findings on other calls.
	Verdicts
	// Unasked is set for a candidate that the run has added: a library's current version beside an old
	// indirect requirement, or jsonv2/auto beside a jsonv2 that differs. It changes no exit status.
	Unasked bool `json:"unasked,omitempty"`
	// Search is set for the configuration auto. In an audit it is in [AuditCandidate] instead.
	Search *Search `json:"search,omitempty"`
	// Reason says why a candidate is unavailable or was skipped.
	Reason string `json:"reason"`
	// Ops has the verdicts of each operation.
	Ops map[Op]Verdicts `json:"ops"`
	// ProbesRun counts the probes that it was given. ProbesSkipped counts those that
	// were left out because similar ones had already made it crash or hang.
	ProbesRun     int `json:"probes_run,omitempty"`
	ProbesSkipped int `json:"probes_skipped,omitempty"`
	// Uncompared lists the paths, with * for any index, where a difference is not held
	// against the candidate, because the baseline varies there from run to run too.
	Uncompared []string  `json:"uncompared,omitempty"`
	Findings   []Finding `json:"findings"`
	// UnusedFindings are on calls that neither the module's code nor the run's operations
	// use. They change no verdict.
	UnusedFindings []Finding `json:"unused_findings,omitempty"`
}

// Verdicts holds the verdict on the samples and the verdict on the probes.
type Verdicts struct {
	Samples Verdict `json:"samples"`
	Probes  Verdict `json:"probes"`
}

// NewCheck returns a check in which every operation has the same verdict.
func NewCheck(id candidate.ID, class Class, ops []Op, samples Verdict) Check {
	c := Check{Candidate: id, Class: class, Ops: map[Op]Verdicts{}, Findings: []Finding{}}
	for _, op := range ops {
		c.SetSampleVerdict(op, samples)
	}
	return c
}

// Compared reports whether the check says anything about the candidate's results.
func (c Check) Compared() bool { return c.Samples.Compared() || c.Probes.Compared() }

// SetSampleVerdict sets an operation's verdict on the samples, and updates the overall verdicts.
// The verdict on its probes is Skipped until [Check.SetProbeVerdict] is called.
func (c *Check) SetSampleVerdict(op Op, samples Verdict) {
	probes := c.Ops[op].Probes
	switch {
	case samples == Unavailable || samples == NotOffered:
		// An operation that cannot run on the samples cannot run on probes either.
		probes = samples
	case probes == "":
		probes = Skipped
	}
	c.setOp(op, Verdicts{Samples: samples, Probes: probes})
}

// SetProbeVerdict sets an operation's verdict on the probes, and updates the overall verdicts.
func (c *Check) SetProbeVerdict(op Op, probes Verdict) {
	c.setOp(op, Verdicts{Samples: c.Ops[op].Samples, Probes: probes})
}

// setOp stores an operation's verdicts, and computes the overall ones again.
func (c *Check) setOp(op Op, verdicts Verdicts) {
	c.Ops[op] = verdicts
	c.sumUp()
}

func (c *Check) sumUp() {
	worst := Verdicts{Samples: NotOffered, Probes: NotOffered}
	for _, v := range c.Ops {
		worst.Samples = Worse(worst.Samples, v.Samples)
		worst.Probes = Worse(worst.Probes, v.Probes)
	}
	for _, f := range c.Findings {
		if _, hasVerdicts := c.Ops[f.Op]; !hasVerdicts {
			worst.Probes = Worse(worst.Probes, f.Kind.Verdict())
		}
	}
	c.Verdicts = worst
}

// Add records a finding, and makes the verdicts at least as bad as the finding is. One
// in an operation that has no verdicts of its own counts only in the overall verdict on the probes.
func (c *Check) Add(f Finding) {
	c.Findings = insertByHarm(c.Findings, f)
	current, hasVerdicts := c.Ops[f.Op]
	switch {
	case !hasVerdicts:
		c.sumUp()
	case f.Source == FromProbe:
		c.SetProbeVerdict(f.Op, Worse(current.Probes, f.Kind.Verdict()))
	default:
		c.SetSampleVerdict(f.Op, Worse(current.Samples, f.Kind.Verdict()))
	}
}

// AddUnused records a finding that changes no verdict.
func (c *Check) AddUnused(f Finding) { c.UnusedFindings = insertByHarm(c.UnusedFindings, f) }

// insertByHarm keeps findings in the order of [Finding.Compare].
func insertByHarm(findings []Finding, f Finding) []Finding {
	findings = append(findings, f)
	slices.SortStableFunc(findings, Finding.Compare)
	return findings
}

// AllFindings yields the findings and then the unused ones, so that they can be changed.
func (c *Check) AllFindings() iter.Seq[*Finding] {
	return func(yield func(*Finding) bool) {
		for _, findings := range [][]Finding{c.Findings, c.UnusedFindings} {
			for i := range findings {
				if !yield(&findings[i]) {
					return
				}
			}
		}
	}
}

// FindingsFrom returns the findings that came from the given source.
func (c Check) FindingsFrom(source Source) []Finding {
	return slices.DeleteFunc(slices.Clone(c.Findings), func(f Finding) bool {
		return f.Source != source
	})
}

// Probing says how much of a workload's type the probes covered.
type Probing struct {
	// Ran counts the probes that were run.
	Ran int `json:"ran"`
	// SetAside counts the probes that could not be used, because the baseline panicked
	// on them or gave different results from run to run.
	SetAside int `json:"set_aside"`
	// Unreached lists the fields to which no probe could give a value.
	Unreached []string `json:"unreached,omitempty"`
	// Interfaces names those that were given no implementation, or not all that the user's code has.
	Interfaces []string `json:"interfaces,omitempty"`
	// BehindMarshalers names the types whose marshalers may read and write more than the probes know of.
	BehindMarshalers []string `json:"behind_marshalers,omitempty"`
	// Variants names the types that those marshalers hand to JSON, and that were probed for the deep candidates.
	Variants []string `json:"variants,omitempty"`
	// BaselineLacks names the calls, such as NewDecoder, that were not probed because the baseline does not have them.
	BaselineLacks []string `json:"baseline_lacks,omitempty"`
	// LeftOut counts the probes that were not run because the type's values are very large.
	LeftOut int `json:"left_out,omitempty"`
}

// GoesByStruct reports whether the candidate is a JSON library that treats a generated
// message as a Go struct, while the documents are protojson.
func (c Check) GoesByStruct() bool {
	return c.Class == OtherJSON && c.Candidate.Name != candidate.Protojson().Name
}
