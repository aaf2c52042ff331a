package check

import (
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

func (c *checker) checkOp(ctx context.Context, op result.Op) error {
	for _, e := range c.entrants {
		e.active, e.findings, e.blind = e.Check.Ops[op].Samples == result.Skipped, findings{}, false
	}
	for first := 0; first < len(c.Documents); {
		size := batchSize(c.Documents[first:])
		if err := c.checkBatch(ctx, op, first, c.Documents[first:first+size]); err != nil {
			return err
		}
		first += size
		c.Done(size)
	}
	for _, e := range c.entrants {
		switch {
		case e.Check.Ops[op].Samples != result.Skipped:
		case e.blind:
			e.Check.Reason = "encoding/json's own result varies from call to call, so there is nothing to compare with"
		case e.Check.Class == result.Binary:
			e.Check.SetVerdict(op, result.Equivalent)
		default:
			e.Check.SetVerdict(op, result.Identical)
		}
		for _, g := range e.findings.groups {
			e.Check.Add(g.Finding)
		}
	}
	return nil
}

func batchSize(documents []sample.Document) int {
	n := 0
	for bytes := 0; n < min(len(documents), batchDocuments) && bytes < batchBytes; n++ {
		bytes += len(documents[n].Data)
	}
	return n
}

func (c *checker) checkBatch(ctx context.Context, op result.Op, first int, batch []sample.Document) error {
	want, err := c.base.expect(ctx, op, batch, c.repeats)
	if err != nil {
		return err
	}
	c.entrants[0].Sizes[op] += size(batch, want)

	judge := judge{base: c.base, op: op, first: first, batch: batch, want: want, doubts: map[int]*doubt{}}
	for _, o := range want {
		c.entrants[0].WritesInput = c.entrants[0].WritesInput || len(o.all(wire.InputChanged)) > 0
	}
	return parallel.Each(c.entrants[1:], func(e *entrant) error {
		if !e.active {
			return nil
		}
		got, err := e.observe(ctx, op, sample.Contents(batch), c.repeats, want...)
		fault := process.AsFault(err)
		if err != nil && fault == nil {
			return err
		}
		e.Sizes[op] += size(batch, got)
		// One dead worker settles the verdict, and more could take very long.
		e.active = fault == nil
		return judge.rule(ctx, e, got, fault)
	})
}

func size(batch []sample.Document, observed []observation) (total int64) {
	for i, o := range observed {
		data := batch[i].Data
		if own := slices.Concat(o.all(wire.Transcoded), o.all(wire.ByPointer)); len(own) > 0 {
			data = own[0].Data
		}
		total += int64(len(data))
	}
	return total
}
