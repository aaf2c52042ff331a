package result

import "github.com/marshalbench/marshalbench/internal/candidate"

// A Gate is how the working tree compares with a revision.
type Gate struct {
	// Base is the revision as the user typed it, and Commit is the hash that it resolved to.
	Base   string `json:"base"`
	Commit string `json:"commit"`
	// Threshold is the rise in time or allocations that fails the gate, as a fraction.
	Threshold float64 `json:"threshold"`
	// Outcome is the worst outcome among the Changes.
	Outcome Outcome  `json:"outcome"`
	Changes []Change `json:"changes"`
}

// An Outcome is a gate's judgment of a comparison.
type Outcome string

// The outcomes, from best to worst. The last three fail the gate.
const (
	Passed Outcome = "passed"
	// Inconclusive means that the threshold lies within the confidence interval.
	Inconclusive Outcome = "inconclusive"
	Slower       Outcome = "slower"
	Allocates    Outcome = "allocates-more"
	// Changed means that the JSON is different, or that only one side accepts a sample.
	// The findings are in the candidate's check, with the revision's result as Want.
	Changed Outcome = "changed"
)

// Outcomes returns the outcomes from best to worst.
func Outcomes() []Outcome { return []Outcome{Passed, Inconclusive, Slower, Allocates, Changed} }

// Fails reports whether the outcome fails the gate.
func (o Outcome) Fails() bool { return o != Passed && o != Inconclusive }

// A Change compares one candidate with itself at the revision, in one operation.
type Change struct {
	Candidate candidate.ID `json:"candidate"`
	Op        Op           `json:"op"`
	Outcome   Outcome      `json:"outcome"`
	// Time is the working tree's time divided by the revision's. It is nil if nothing could be timed.
	Time *Interval `json:"time,omitempty"`
}
