package report

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/marshalbench/marshalbench/internal/result"
)

// gateConclusion says whether the gate passes, and gives a sentence for each reason why not.
func gateConclusion(g *result.Gate, w *result.Workload) []string {
	against := fmt.Sprintf("against %s (%.8s)", g.Base, g.Commit)
	threshold := strconv.FormatFloat(100*g.Threshold, 'g', 6, 64) + "%"
	var sentences []string
	switch g.Outcome {
	case result.Passed:
		sentences = []string{"Passed " + against + ": the same JSON and acceptance on your samples, and no rise past " + threshold + " in time or allocations."}
	case result.Inconclusive:
		sentences = []string{"Inconclusive " + against + ": nothing is clearly worse, but a slowdown past " + threshold +
			" cannot be ruled out. This does not fail the gate; a longer --time narrows the interval."}
	default:
		sentences = []string{"Failed " + against + ", with a threshold of " + threshold + "."}
	}
	for _, c := range g.Changes {
		// Beside a failure, a doubt would read as one of its causes.
		if reason := reasonFor(c, w); reason != "" && c.Outcome.Fails() == g.Outcome.Fails() {
			sentences = append(sentences, fmt.Sprintf("%s %s %s.", c.Candidate, c.Op, reason))
		}
	}
	if g.Outcome != result.Changed && slices.ContainsFunc(w.Checks, func(c result.Check) bool { return c.Samples == result.Equivalent }) {
		sentences = append(sentences, "The same JSON is written in other bytes, which fails only with --strict.")
	}
	return sentences
}

func reasonFor(c result.Change, w *result.Workload) string {
	base, tree, timed := gateSides(w, c)
	switch {
	case c.Outcome == result.Changed:
		return "gives other results on your samples"
	case c.Outcome == result.Passed:
		return ""
	case !timed:
		return "could not be timed"
	case c.Outcome == result.Allocates:
		before, now := allocationsOf(base, tree, c.Outcome)
		return fmt.Sprintf("allocates %s times for a document, up from %s", now, before)
	}
	return "changes in time by " + changeOf(*c.Time)
}

// allocationsOf does not let rounding hide a rise that fails the gate.
func allocationsOf(base, tree *result.Timing, o result.Outcome) (before, now string) {
	if before, now = allocations(base.AllocsPerOp), allocations(tree.AllocsPerOp); before == now && o == result.Allocates {
		return decimal(base.AllocsPerOp), decimal(tree.AllocsPerOp)
	}
	return before, now
}
