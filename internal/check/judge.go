package check

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// A judge turns the observations of one batch into findings.
type judge struct {
	op    result.Op
	first int // the index of the batch's first document
	batch []sample.Document
	want  []observation

	mu     sync.Mutex // entrants take turns with the baseline
	base   *baseline
	doubts map[int]*doubt // by index in the batch
}

// rule records how an entrant's observations depart from the baseline's. After
// a fault, there are observations only for the documents before its cause.
func (j *judge) rule(ctx context.Context, e *entrant, got []observation, fault *process.Fault) error {
	found := make([][]discrepancy, len(got))
	for i := range got {
		found[i] = compare(j.op, j.batch[i].Data, j.want[i], got[i])
		e.blameChance(j.want[i], found[i])
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	for i := range got {
		if err := j.weigh(ctx, e, i, found[i]); err != nil {
			return err
		}
	}
	if fault != nil {
		i := len(got)
		d := discrepancyOf(fault)
		if !fault.Limit {
			d.Path = j.search(ctx, e, i, fatalSearchTries, func(_ observation, err error) bool { return process.AsFault(err) != nil })
		}
		e.findings.add(j.op, d, j.batch[i], j.first+i)
	}
	return ctx.Err()
}

// weigh records the discrepancies on one document that the baseline does not have too.
func (j *judge) weigh(ctx context.Context, e *entrant, i int, found []discrepancy) error {
	if len(found) == 0 {
		return nil
	}
	doubt := j.doubtOf(ctx, i)
	// A finding that stands needs no second look, unless the baseline has varied there.
	unsettled := slices.DeleteFunc(slices.Clone(found), func(d discrepancy) bool {
		return d.kind.Verdict() == result.Failed || !e.findings.isNew(j.op, d) && !j.base.quirks.cover(j.op, d)
	})
	if err := doubt.pursue(unsettled); process.AsFault(err) != nil {
		return fmt.Errorf("%s: encoding/json cannot %s this document a second time: it %w", j.batch[i].Position(0), j.op, err)
	} else if err != nil {
		return err
	}

	for _, d := range found {
		e.WritesInput = e.WritesInput || d.Cause == writesInput
		if doubt.quirks.cover(j.op, d) {
			if d.kind != result.Alias {
				e.uncompared[d.Pattern] = true
				e.blind = e.blind || doubt.quirks[quirk{op: j.op, kind: result.Value}]
			}
			continue
		}
		if d.kind.Verdict() == result.Failed && d.Path == "" && e.findings.isNew(j.op, d) {
			d.Path = j.search(ctx, e, i, searchTries, func(o observation, err error) bool { return err == nil && o.failure() != nil })
		}
		e.findings.add(j.op, d, j.batch[i], j.first+i)
	}
	return nil
}

// doubtOf is for one document: what the baseline does on another excuses nothing here.
func (j *judge) doubtOf(ctx context.Context, i int) *doubt {
	if document := j.batch[i].Data; j.doubts[i] == nil {
		j.doubts[i] = newDoubt(j.base, j.op, len(document), j.want[i],
			func(o observation) []discrepancy { return compare(j.op, document, j.want[i], o) },
			func(times int) ([]observation, error) {
				return j.base.control.observe(ctx, j.op, slices.Repeat([][]byte{document}, times), 1, j.want[i])
			})
	}
	return j.doubts[i]
}

// search returns the path of the part of a document on which the entrant fails
// and the baseline does not.
func (j *judge) search(ctx context.Context, e *entrant, i, tries int, fails func(observation, error) bool) string {
	return locate(j.batch[i].Value(), tries, func(part []byte) bool {
		want, err := j.base.observeOne(ctx, j.op, part)
		return err == nil && want.failure() == nil && fails(e.observeOne(ctx, j.op, part))
	}).path
}
