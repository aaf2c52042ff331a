package run

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/units"
	"github.com/marshalbench/marshalbench/internal/wording"
)

// A Swap says which calls of encoding/json a candidate takes over.
type Swap string

// The swaps.
const (
	// AsNeeded is Both in a run that times a target whose marshalers call encoding/json, and else Outer.
	AsNeeded Swap = ""
	Outer    Swap = "outer"
	Deep     Swap = "deep"
	Both     Swap = "both"
)

// addDeep gives each candidate that can stand in for encoding/json its deep form.
func (p *pipeline) addDeep(ctx context.Context) error {
	if i := slices.IndexFunc(p.entries, func(e *entry) bool { return e.recipe.Candidate.Deep }); i >= 0 && p.Swap == Outer {
		return fmt.Errorf("--swap outer contradicts %s; leave one out", p.entries[i].id)
	}
	if p.Swap == Outer || !slices.ContainsFunc(p.entries, (*entry).canDeepen) {
		return nil
	}
	if err := p.analyse(ctx); err != nil || p.Swap == AsNeeded && !p.code.Reach.Calls {
		return err
	}

	var entries []*entry
	for _, e := range p.entries {
		if !e.canDeepen() {
			entries = append(entries, e)
			continue
		}
		// With nothing to swap, the outer call is the whole switch.
		swappable := p.code.Swappable(e.recipe.Candidate)
		if p.Swap != Deep || !swappable {
			entries = append(entries, e)
		}
		deep := *e
		deep.id.Deep, deep.recipe.Candidate.Deep = true, true
		named := slices.ContainsFunc(p.entries, func(other *entry) bool { return other.id == deep.id })
		if !named && (swappable || p.Swap != AsNeeded) {
			entries = append(entries, &deep)
		}
	}
	// What check passes or fails in CI is only what it was asked about.
	if p.Swap != AsNeeded || p.Time > 0 {
		p.entries = entries
	} else if len(entries) > len(p.entries) {
		p.warn(result.Warning{Code: result.OuterOnly, Message: "the marshalers of " + p.symbol.Name +
			" call encoding/json, which a candidate without +deep leaves as it is; --swap both checks the whole switch too"})
	}
	return nil
}

func (e *entry) canDeepen() bool { return !e.recipe.Candidate.Deep && e.recipe.Candidate.CanStandIn() }

func (p *pipeline) analyse(ctx context.Context) (err error) {
	if p.code == nil {
		p.code, err = p.builder.TargetCode(ctx, p.symbol)
	}
	return err
}

// planSwaps rewrites the code for each deep candidate. A failure costs only its row.
func (p *pipeline) planSwaps(ctx context.Context) error {
	for _, e := range p.entries {
		if !e.recipe.Candidate.Deep {
			continue
		}
		if err := p.analyse(ctx); err != nil {
			return err
		}
		s, err := p.builder.Switch(ctx, p.code, e.recipe.Candidate)
		if err != nil {
			e.unavailable = firstLines(err.Error(), 6)
			continue
		}
		e.recipe.Switch = s
		if len(s.Sites) == 0 {
			e.unavailable = fmt.Sprintf("there is nothing to swap: the code that %s is built from has no call of encoding/json that %s can take over",
				p.symbol.Name, e.recipe.Candidate.Library.Name)
		}
	}
	return ctx.Err()
}

// proveSwaps records what was swapped, and how much of it runs on the samples.
func (p *pipeline) proveSwaps(ctx context.Context) error {
	deep := slices.DeleteFunc(slices.Clone(p.entries), func(e *entry) bool { return e.recipe.Switch == nil })
	if len(deep) == 0 {
		return nil
	}
	p.begin("proving "+units.Count(len(deep), "swap"), len(deep))
	swaps, failures := make([]result.Swap, len(deep)), make([]error, len(deep))
	if err := parallel.Each(deep, func(e *entry) error {
		defer p.Progress.Advance(1)
		i, s := slices.Index(deep, e), e.recipe.Switch
		swaps[i] = result.Swap{Candidate: e.id, Sites: len(s.Sites), Stayed: s.Stayed, Dependencies: s.Dependencies, GoLine: s.GoLine}
		swaps[i].Ran, failures[i] = p.countSites(ctx, e)
		return ctx.Err()
	}); err != nil {
		return err
	}
	p.found.Swaps = swaps

	var idle []string
	for i, s := range swaps {
		if failures[i] != nil {
			p.warn(result.Warning{Code: result.SwapDidNotRun, Message: fmt.Sprintf("not all call sites of %s could be counted: it %v", s.Candidate, failures[i])})
		} else if s.Ran == 0 && p.found.Check(s.Candidate).Compared() {
			idle = append(idle, s.Candidate.String())
		}
	}
	if len(idle) > 0 {
		p.warn(result.Warning{Code: result.SwapDidNotRun, Message: "no swapped call site ran for " + units.List(idle, 6) +
			", so only the outer call differs from encoding/json; add samples that reach your marshalers"})
	}
	return nil
}

// countSites runs the samples in a second build, since counting would slow the one that is timed.
func (p *pipeline) countSites(ctx context.Context, e *entry) (int, error) {
	check := p.found.Check(e.id)
	if !check.Compared() {
		return 0, nil
	}
	counting := *e
	counting.recipe.Counting = true
	var err error
	if counting.binary, err = p.builder.Worker(ctx, counting.recipe); err != nil {
		return 0, err
	}
	ran := map[int]bool{}
	for _, op := range p.Ops {
		if check.Ops[op].Samples == result.NotOffered {
			continue
		}
		sites, opErr := sitesOf(ctx, p.program(&counting), op, p.Samples.Documents)
		if fault := process.AsFault(opErr); fault != nil {
			err = errors.New(wording.Fault(fault.Cause)) // its detail may quote the samples, which only findings do
		} else if opErr != nil {
			return 0, opErr
		}
		for _, site := range sites {
			ran[site] = true
		}
	}
	return len(ran), err
}

func sitesOf(ctx context.Context, program process.Program, op result.Op, documents []sample.Document) ([]int, error) {
	worker, err := program.Start(ctx)
	if err != nil {
		return nil, err
	}
	defer worker.Close()
	return worker.Sites(ctx, op, sample.Contents(documents))
}
