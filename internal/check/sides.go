package check

import (
	"cmp"
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// Sides are one candidate, built from a revision and from the working tree.
// Their types may differ in every way, so only what goes in and comes out is compared.
type Sides struct {
	Base, Tree Subject
	Documents  []sample.Document
	Ops        []result.Op
}

// A Comparison is what was learnt about both sides.
type Comparison struct {
	Before, After Outcome
	// Refused has, by index, the documents that a side cannot handle, with the reason.
	Refused map[int]string
	// Varying has the patterns at which the revision differs from itself.
	Varying []string
}

// Compare gives the working tree a finding for each change.
func (s Sides) Compare(ctx context.Context) (Comparison, error) {
	c := &comparer{
		Sides: s, Comparison: Comparison{Refused: map[int]string{}},
		base: session{program: s.Base.Program}, again: session{program: s.Base.Program}, tree: session{program: s.Tree.Program},
		inEncoding: map[[2]string]bool{}, varying: map[string]bool{},
	}
	defer c.base.close()
	defer c.again.close()
	defer c.tree.close()
	var baseErr, treeErr error
	c.Before, baseErr = s.greet(ctx, s.Base, &c.base)
	c.After, treeErr = s.greet(ctx, s.Tree, &c.tree)
	if err := cmp.Or(treeErr, baseErr); err != nil {
		return c.Comparison, err
	}

	ops := slices.DeleteFunc(slices.Clone(s.Ops), func(op result.Op) bool {
		return !c.Before.Check.Ops[op].Samples.Matches() || !c.After.Check.Ops[op].Samples.Matches()
	})
	for _, op := range slices.Backward(ops) {
		var found findings
		for i := range s.Documents {
			if err := c.compare(ctx, op, i, &found); err != nil {
				return c.Comparison, err
			}
		}
		for _, g := range found.groups {
			c.After.Check.Add(g.Finding)
		}
	}
	c.Varying = listed(c.varying)
	return c.Comparison, nil
}

type comparer struct {
	Sides
	Comparison
	// again is the revision once more, after the working tree, in case a clock has moved on.
	base, tree, again session
	// inEncoding has the changes that encoding showed. Decoding would only repeat them.
	inEncoding map[[2]string]bool
	varying    map[string]bool
}

func (c *comparer) compare(ctx context.Context, op result.Op, i int, found *findings) (err error) {
	var echoes [3]observation
	for j, side := range []*session{&c.base, &c.tree, &c.again} {
		if echoes[j], err = side.echo(ctx, op, c.Documents[i].Data); err != nil {
			return err
		}
	}
	for j, outcome := range []*Outcome{&c.Before, &c.After} {
		if failure := timedFailure(echoes[j]); failure != nil {
			c.Refused[i] = message(*failure)
		}
		outcome.Sizes[op] += int64(len(payload(op, echoes[j])))
		if len(echoes[j].all(wire.InputChanged)) > 0 {
			c.Before.WritesInput, c.After.WritesInput = true, true // both pay for the copy
		}
	}

	own := quirks{}
	for _, d := range changes(c.Base.Class, echoes[0], echoes[2]) {
		if own[quirkOf(op, d)] = true; d.kind == result.Value {
			c.varying[d.Pattern] = true
		}
	}
	for _, d := range changes(c.Base.Class, echoes[0], echoes[1]) {
		change := [2]string{d.Cause, d.Pattern}
		if own.cover(op, d) || op.Decodes() && c.inEncoding[change] && !d.isAboutAcceptance() {
			continue
		}
		found.add(op, d, c.Documents[i], i)
		c.inEncoding[change] = c.inEncoding[change] || !op.Decodes()
	}
	return nil
}

// greet returns an outcome that is identical in every operation that the side offers.
func (s Sides) greet(ctx context.Context, subject Subject, own *session) (Outcome, error) {
	o := Outcome{Check: result.NewCheck(subject.ID, subject.Class, s.Ops, result.Identical), Sizes: map[result.Op]int64{}}
	if err := own.start(ctx); err != nil {
		return o, err
	}
	o.greet(own.worker.Hello, s.Ops)
	return o, nil
}
