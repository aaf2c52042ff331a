package check

import (
	"context"
	"slices"
	"sync"

	"github.com/marshalbench/marshalbench/internal/diff"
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

	mu      sync.Mutex // entrants take turns with the baseline
	base    *baseline
	doubted []int
}

// rule records how an entrant's observations depart from the baseline's. After
// a fault, there are observations only for the documents before its cause.
func (j *judge) rule(ctx context.Context, e *entrant, got []observation, fault *process.Fault) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	for i := range got {
		for _, d := range compare(j.op, j.batch[i].Data, j.want[i], got[i]) {
			if err := j.weigh(ctx, e, i, d); err != nil {
				return err
			}
		}
	}
	if fault != nil {
		i := len(got)
		d := discrepancy{fault.Kind, diff.Difference{Cause: fault.What, Want: noError, Got: diff.Display(fault.Detail)}}
		if !fault.Limit {
			d.Path = j.search(ctx, e, i, fatalSearchTries, func(_ observation, err error) bool { return process.AsFault(err) != nil })
		}
		e.findings.add(j.op, d, j.batch[i], j.first+i)
	}
	return ctx.Err()
}

func (j *judge) weigh(ctx context.Context, e *entrant, i int, d discrepancy) error {
	isNew := e.findings.isNew(j.op, d)
	switch {
	case !isNew:
	case d.kind.Verdict() == result.Failed && d.Path == "":
		d.Path = j.search(ctx, e, i, searchTries, func(o observation, err error) bool { return err == nil && o.failure() != nil })
	case !j.base.excuses(j.op, d) && !slices.Contains(j.doubted, i):
		j.doubted = append(j.doubted, i)
		if err := j.base.doubt(ctx, j.op, j.batch[i], j.want[i], repeatsFor(len(j.batch[i].Data))); err != nil {
			return err
		}
	}
	if !j.base.excuses(j.op, d) {
		e.findings.add(j.op, d, j.batch[i], j.first+i)
	}
	return nil
}

// search returns the path of the part of a document on which the entrant fails
// and the baseline does not.
func (j *judge) search(ctx context.Context, e *entrant, i, tries int, fails func(observation, error) bool) string {
	return locate(j.batch[i].Value(), tries, func(part []byte) bool {
		want, err := j.base.observeOne(ctx, j.op, part)
		return err == nil && want.failure() == nil && fails(e.observeOne(ctx, j.op, part))
	}).path
}
