package check

import (
	"context"
	"slices"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// repeatTime bounds how long one side repeats one document, to see whether its result varies.
const repeatTime = time.Second

// A Comparison is what was learnt about a candidate at a revision and in the working tree.
type Comparison struct {
	Revision, Tree Outcome
	// Refused has the documents that a side cannot handle, by index, with that side's error.
	Refused map[int]string
	// Varying has the patterns at which the revision's JSON varies from call to call.
	Varying []string
}

// CompareRevisions compares one candidate, built from a revision and from the working
// tree, and gives the working tree a finding for each change. The two may have
// wholly different types, so only the JSON that goes in and comes out is compared.
func CompareRevisions(
	ctx context.Context, revision, tree Candidate, documents []sample.Document, ops []result.Op,
) (Comparison, error) {
	c := &revisionComparer{
		Comparison: Comparison{
			Revision: newOutcome(revision, ops, result.Identical),
			Tree:     newOutcome(tree, ops, result.Identical),
			Refused:  map[int]string{},
		},
		class:      revision.Class,
		documents:  documents,
		revision:   session{program: revision.Program},
		second:     session{program: revision.Program},
		tree:       session{program: tree.Program},
		variations: newVariations(sameCause),
		inEncoding: map[symptomAt]bool{},
	}
	defer c.revision.close()
	defer c.second.close()
	defer c.tree.close()
	err := c.run(ctx, ops)
	c.Varying = listPatterns(c.variations.patterns(result.Value))
	return c.Comparison, err
}

type revisionComparer struct {
	Comparison
	class result.Class
	// target is the shape of the working tree's type.
	target    shape.Shape
	documents []sample.Document
	// second is the revision in another process, for reruns.
	revision, second, tree session
	variations             *variations
	// inEncoding has the changes that encoding showed. Decoding would only repeat them.
	inEncoding map[symptomAt]bool
}

func (c *revisionComparer) run(ctx context.Context, ops []result.Op) error {
	if err := c.tree.start(ctx); err != nil {
		return err
	}
	c.Tree.recordHello(c.tree.worker.Hello, ops)
	var err error
	c.target, err = c.tree.worker.Describe(ctx)
	if err != nil {
		return err
	}
	if err := c.revision.start(ctx); err != nil {
		return err
	}
	c.Revision.recordHello(c.revision.worker.Hello, ops)

	// Encoding comes first, since the round trip of a decoding has an encoding in it too.
	for _, op := range slices.Backward(ops) {
		if !c.Revision.Check.Ops[op].Samples.Matches() || !c.Tree.Check.Ops[op].Samples.Matches() {
			continue // a side does not offer it
		}
		var found findings
		for i := range c.documents {
			if err := c.compareDocument(ctx, op, i, &found); err != nil {
				return err
			}
		}
		found.addTo(&c.Tree.Check)
	}
	return nil
}

func (c *revisionComparer) compare(want, got roundTrip) []mismatch {
	return withoutSpacesOfMessages(c.target, compareRoundTrips(c.class, want, got))
}

func (c *revisionComparer) compareDocument(ctx context.Context, op result.Op, i int, found *findings) error {
	document := c.documents[i]
	want, err := c.revision.roundTrip(ctx, op, roundTripInput{data: document.Data})
	if err != nil {
		return err
	}
	input := c.inputForTree(op, document.Data, want)
	got, changes, err := c.repeatInTree(ctx, op, input, want)
	if err != nil {
		return err
	}
	c.recordForTiming(op, i, &c.Revision, want.observation)
	c.recordForTiming(op, i, &c.Tree, got.observation)

	changes = slices.DeleteFunc(changes, func(m mismatch) bool {
		return op.Decodes() && !m.isAboutAcceptance() && c.inEncoding[symptomAt{symptomOf(m), m.Pattern}]
	})
	rerun := c.rerunOf(ctx, op, document.Data, want)
	// One rerun is made even without a change, so that the user is always told what varies.
	if err := rerun.rerun(1); err != nil {
		return err
	}
	recurs := recursIn(func() []mismatch {
		again, err := c.tree.roundTrip(ctx, op, input)
		if err != nil {
			return nil
		}
		return c.compare(want, again)
	})
	standing, _, err := rerun.excuse(changes, func(m mismatch) bool { return found.has(op, m) }, recurs)
	for _, m := range standing {
		found.add(op, m, document, i)
		if !op.Decodes() {
			c.inEncoding[symptomAt{symptomOf(m), m.Pattern}] = true
		}
	}
	return err
}

// inputForTree returns what the working tree gets for a document. A generated message in a binary format gets the
// revision's bytes to decode, since a field with another number or type shows only in those. A derived
// schema is new on each side, so its bytes say nothing about the user's code.
func (c *revisionComparer) inputForTree(op result.Op, document []byte, want roundTrip) roundTripInput {
	if op.Decodes() && c.class == result.Binary && c.target[0].Protojson && want.failure() == nil {
		return roundTripInput{data: timedBytes(op, want.observation), isBinary: true}
	}
	return roundTripInput{data: document}
}

// repeatInTree returns the working tree's last round trip, and how any of them differs
// from want. Code that has stopped sorting a map is often right by chance, so it
// is run many times. The documents share those trials.
func (c *revisionComparer) repeatInTree(
	ctx context.Context, op result.Op, input roundTripInput, want roundTrip,
) (roundTrip, []mismatch, error) {
	deadline := time.Now().Add(repeatTime)
	var changes []mismatch
	for trial := 1; ; trial++ {
		got, err := c.tree.roundTrip(ctx, op, input)
		if err != nil {
			return roundTrip{}, nil, err
		}
		changes = append(changes, c.compare(want, got)...)
		if got.failure() != nil || trial >= mostTrials/len(c.documents) || time.Now().After(deadline) {
			return got, changes, nil
		}
	}
}

// rerunOf returns the rerun of the revision on one document.
func (c *revisionComparer) rerunOf(ctx context.Context, op result.Op, document []byte, want roundTrip) *baselineRerun {
	run := func(times int) ([]mismatch, error) {
		deadline := time.Now().Add(repeatTime)
		var found []mismatch
		for range times {
			again, err := c.second.roundTrip(ctx, op, roundTripInput{data: document})
			if err != nil {
				return nil, err
			}
			found = append(found, c.compare(want, again)...)
			if time.Now().After(deadline) {
				break
			}
		}
		return found, nil
	}
	limit := limitByTime(time.Now().Add(repeatTime))
	return newBaselineRerun(op, c.variations, c.compare(want, want), limit, run)
}

// recordForTiming notes what the timing needs to know of one side's round trip.
func (c *revisionComparer) recordForTiming(op result.Op, i int, side *Outcome, o observation) {
	if failure := o.failure(); failure != nil {
		c.Refused[i] = errorText(failure.Message)
	}
	side.Sizes[op] += int64(len(timedBytes(op, o)))
	if o.has(wire.InputChanged) {
		// Both sides are then timed on a copy, so that both pay for it.
		c.Revision.WritesInput = true
		c.Tree.WritesInput = true
	}
}
