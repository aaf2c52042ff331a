package result

import (
	"slices"
	"strings"
)

// BaseSuffix ends the id of a candidate that is built from the revision in a gate.
const BaseSuffix = "@base"

// A Gate is how the working tree compares with a revision.
type Gate struct {
	// Base is the revision as it was typed, and Commit what it stood for.
	Base   string `json:"base"`
	Commit string `json:"commit"`
	// Threshold is the rise in time or allocations that fails the gate, as a fraction.
	Threshold float64 `json:"threshold"`
	// Outcome is the worst of the changes.
	Outcome Outcome  `json:"outcome"`
	Changes []Change `json:"changes"`
}

// An Outcome is what a gate makes of a comparison.
type Outcome string

// The outcomes, from best to worst. The last three fail the gate.
const (
	Passed Outcome = "passed"
	// Inconclusive means that the interval reaches to both sides of the threshold.
	Inconclusive Outcome = "inconclusive"
	Slower       Outcome = "slower"
	Allocates    Outcome = "allocates-more"
	// Changed means other JSON, or another answer on whether a sample is valid.
	// The candidate's check has the findings, in which want is the revision's.
	Changed Outcome = "changed"
)

// Fails reports whether the outcome fails the gate.
func (o Outcome) Fails() bool { return o != Passed && o != Inconclusive }

// A Change compares one candidate with itself at the revision, in one operation.
type Change struct {
	Candidate string  `json:"candidate"`
	Op        Op      `json:"op"`
	Outcome   Outcome `json:"outcome"`
	// Time is the working tree's over the revision's. It is nil if nothing could be timed.
	Time *Interval `json:"time,omitempty"`
}

func worseOutcome(a, b Outcome) Outcome {
	order := []Outcome{Passed, Inconclusive, Slower, Allocates, Changed}
	return order[max(slices.Index(order, a), slices.Index(order, b))]
}

// Decide fills in the outcomes. With strict, the same JSON in other bytes is a change.
func (g *Gate) Decide(w *Workload, strict bool) {
	g.Outcome, g.Changes = Passed, []Change{}
	for _, c := range w.Checks {
		for _, op := range w.Ops {
			verdict := c.Ops[op].Samples
			if strings.HasSuffix(c.Candidate, BaseSuffix) || verdict == NotOffered {
				continue
			}
			change := g.compare(w.Timing(c.Candidate+BaseSuffix, op), w.Timing(c.Candidate, op))
			if change.Candidate, change.Op = c.Candidate, op; verdict.Breaks() || strict && verdict == Equivalent {
				change.Outcome = Changed
			}
			g.Outcome, g.Changes = worseOutcome(g.Outcome, change.Outcome), append(g.Changes, change)
		}
	}
}

func (g *Gate) compare(base, tree *Timing) Change {
	if base == nil || tree == nil {
		return Change{Outcome: Inconclusive}
	}
	// Refilling a pool after a collection adds a small fraction to an average.
	const leastAllocs = 0.1
	limit, time := 1+g.Threshold, Interval{Value: 1 / tree.Speedup.Value, Low: 1 / tree.Speedup.High, High: 1 / tree.Speedup.Low}
	switch {
	case tree.AllocsPerOp > max(base.AllocsPerOp*limit, base.AllocsPerOp+leastAllocs):
		return Change{Outcome: Allocates, Time: &time}
	case time.Low > limit:
		return Change{Outcome: Slower, Time: &time}
	case time.High > limit:
		return Change{Outcome: Inconclusive, Time: &time}
	}
	return Change{Outcome: Passed, Time: &time}
}
