package run

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/marshalbench/marshalbench/internal/check"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/units"
)

// compareWith checks the working tree against a revision. It leaves the entries
// in pairs, the revision's first, and only the documents that all can handle.
func (p *pipeline) compareWith(ctx context.Context, base *pipeline, withoutStd bool) error {
	if err := p.load(ctx); err != nil {
		return err
	}
	var pairs []*entry
	for i, e := range p.entries {
		if i > 0 || !withoutStd {
			base.entries[i].id = e.id.Base()
			pairs = append(pairs, base.entries[i], e)
		}
	}
	all := p.Samples.Documents
	refused, err := p.comparePairs(ctx, pairs, all)
	if err != nil {
		return err
	}
	for _, e := range pairs {
		p.found.Checks = append(p.found.Checks, e.checked.Check)
	}
	if len(refused) > 0 {
		if err := p.leaveOut(refused); err != nil {
			return err
		}
		// The sizes have to be those of what is timed.
		if _, err := p.comparePairs(ctx, pairs, p.Samples.Documents); err != nil {
			return err
		}
	}
	// Only encoding/json can say how the samples fit, and it may refuse what another library takes.
	if len(p.Samples.Documents) > 0 && !withoutStd {
		err = p.checkFit(ctx)
	}
	p.entries = pairs
	return err
}

func (p *pipeline) comparePairs(ctx context.Context, pairs []*entry, documents []sample.Document) (refused map[int]string, err error) {
	refused = map[int]string{}
	p.begin("comparing "+units.Count(len(documents), "document"), len(pairs))
	subject := func(e *entry) check.Subject { return check.Subject{ID: e.id, Class: p.class(e), Program: p.program(e)} }
	for pair := range slices.Chunk(pairs, 2) {
		c, err := check.Sides{Base: subject(pair[0]), Tree: subject(pair[1]), Documents: documents, Ops: p.Ops}.Compare(ctx)
		if fault := process.AsFault(err); fault != nil {
			return nil, fmt.Errorf("%s cannot be compared: as it starts, it %w", pair[1].id, fault)
		} else if err != nil {
			return nil, err
		}
		for _, side := range []result.Check{c.Before.Check, c.After.Check} {
			if !side.Compared() {
				return nil, fmt.Errorf("%s cannot be compared: it is %s. %s", side.Candidate, side.Samples, side.Reason)
			}
		}
		known := slices.ContainsFunc(p.found.Warnings, func(w result.Warning) bool { return w.Code == result.UnstableBaseline })
		if len(c.Varying) > 0 && !known {
			p.warn(result.Warning{Code: result.UnstableBaseline, Paths: c.Varying, Message: "the revision's own JSON varies from call to call, " +
				"so it was not compared at " + units.List(c.Varying, 4)})
		}
		pair[0].checked, pair[1].checked = c.Before, c.After
		maps.Copy(refused, c.Refused)
		p.Progress.Advance(2)
	}
	return refused, nil
}

// leaveOut keeps the refused documents from being timed.
func (p *pipeline) leaveOut(refused map[int]string) error {
	all, first := p.Samples.Documents, slices.Min(slices.Collect(maps.Keys(refused)))
	changed := slices.ContainsFunc(p.found.Checks, func(c result.Check) bool { return c.Samples.Breaks() })
	if len(refused) == len(all) && !changed {
		return fmt.Errorf("%s: no document can be timed, on either side: %s; correct the samples, or name the type that they belong to",
			all[first].Position(0), refused[first])
	}
	p.Samples.Documents = nil
	for i, d := range all {
		if _, ok := refused[i]; !ok {
			p.Samples.Documents = append(p.Samples.Documents, d)
		}
	}
	p.warn(result.Warning{Code: result.NotMeasured, Message: fmt.Sprintf("%d of %s are refused by a side and were not timed, the first at %s",
		len(refused), units.Count(len(all), "document"), all[first].Position(0))})
	return nil
}
