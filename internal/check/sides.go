package check

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"time"

	"github.com/marshalbench/marshalbench/internal/diff"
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
		inEncoding: map[change]bool{}, varying: map[string]bool{},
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
	// Encoding comes first, since the echo of decoding has an encoding in it too.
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

const (
	// echoTrials is how often a side is asked, to see whether its answer varies. Go walks
	// a map of two entries in the same order 7 times in 8, and (7/8)^128 is next to nothing.
	echoTrials = 128
	// echoBudget cuts that short for a document that takes long.
	echoBudget = time.Second
)

// A change is one way in which two echoes differ.
type change struct{ cause, pattern string }

func changeOf(d discrepancy) change { return change{d.Cause, d.Pattern} }

type comparer struct {
	Sides
	Comparison
	// again is the revision once more, after the working tree, in case a clock has moved on.
	base, tree, again session
	// inEncoding has the changes that encoding showed. Decoding would only repeat them.
	inEncoding map[change]bool
	varying    map[string]bool
	// unordered is set once the revision has written its own keys in another order.
	unordered bool
}

func (c *comparer) compare(ctx context.Context, op result.Op, i int, found *findings) error {
	document := c.Documents[i]
	want, err := c.base.echo(ctx, op, document.Data)
	if err != nil {
		return err
	}
	got, seen, err := c.echoTree(ctx, op, document.Data, want)
	if err != nil {
		return err
	}
	c.record(op, i, &c.Before, want)
	c.record(op, i, &c.After, got)

	seen = slices.DeleteFunc(seen, func(d discrepancy) bool {
		return op.Decodes() && c.inEncoding[changeOf(d)] && !d.isAboutAcceptance()
	})
	// What the revision does to itself is no change. Only news is worth many trials.
	seen = c.without(seen, changes(c.Base.Class, want, want))
	for range trials(echoTrials) {
		again, err := c.again.echo(ctx, op, document.Data)
		if err != nil {
			return err
		}
		seen = c.without(seen, changes(c.Base.Class, want, again))
		if !slices.ContainsFunc(seen, func(d discrepancy) bool { return found.isNew(op, d) }) {
			break
		}
	}
	for _, d := range seen {
		found.add(op, d, document, i)
		c.inEncoding[changeOf(d)] = c.inEncoding[changeOf(d)] || !op.Decodes()
	}
	return nil
}

// echoTree returns the working tree's echo, and how it departs from want. Code
// that has stopped sorting is right by chance, so the documents share some trials.
func (c *comparer) echoTree(ctx context.Context, op result.Op, document []byte, want observation) (got observation, seen []discrepancy, err error) {
	for range trials(max(echoTrials/len(c.Documents), 1)) {
		if got, err = c.tree.echo(ctx, op, document); err != nil {
			return nil, nil, err
		}
		if seen = append(seen, changes(c.Base.Class, want, got)...); timedFailure(got) != nil {
			break
		}
	}
	return got, seen, nil
}

// trials yields once, and then up to most times in all while the budget lasts.
func trials(most int) iter.Seq[int] {
	return func(yield func(int) bool) {
		start := time.Now()
		for n := range most {
			if !yield(n) || time.Since(start) > echoBudget {
				return
			}
		}
	}
}

// record notes what the timing needs to know of one side's echo.
func (c *comparer) record(op result.Op, i int, side *Outcome, echo observation) {
	if failure := timedFailure(echo); failure != nil {
		c.Refused[i] = message(*failure)
	}
	side.Sizes[op] += int64(len(payload(op, echo)))
	if len(echo.all(wire.InputChanged)) > 0 {
		c.Before.WritesInput, c.After.WritesInput = true, true // both pay for the copy
	}
}

// without drops from seen the ways in which the revision differs from itself. The
// cause has to be the same too: a clock explains another time, but not a missing one.
func (c *comparer) without(seen, own []discrepancy) []discrepancy {
	excused := map[change]bool{}
	for _, d := range own {
		excused[changeOf(d)] = d.kind.Verdict() != result.Failed && d.Cause != diff.NotJSON
		c.unordered = c.unordered || d.Cause == diff.Reordered
		if d.kind == result.Value {
			c.varying[d.Pattern] = true
		}
	}
	return slices.DeleteFunc(seen, func(d discrepancy) bool {
		return excused[changeOf(d)] || c.unordered && d.Cause == diff.Reordered
	})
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
