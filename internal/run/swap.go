package run

import (
	"context"
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/swap"
	"github.com/marshalbench/marshalbench/internal/units"
)

// A Swap says which calls of encoding/json a candidate takes over.
type Swap string

// The swaps.
const (
	// AsNeeded is Both in a run that times a target whose marshalers call encoding/json, and else Outer.
	AsNeeded Swap = ""
	// Outer is only the call that the worker makes, and Deep also those in the user's code.
	Outer Swap = "outer"
	Deep  Swap = "deep"
	Both  Swap = "both"
)

// planSwaps returns the plan's candidates with the deep ones that --swap asks for,
// and gives every deep candidate its rewrite of the user's code.
func (s stages) planSwaps(ctx context.Context, p plan) ([]plannedCandidate, []result.Warning, error) {
	candidates := p.candidates
	named := slices.IndexFunc(candidates, func(c plannedCandidate) bool { return c.id.Deep })
	if named >= 0 && s.Swap == Outer {
		return nil, nil, fmt.Errorf("--swap outer contradicts %s; leave one out", candidates[named].id)
	}
	if s.Swap == Outer || named < 0 && !slices.ContainsFunc(candidates, plannedCandidate.hasDeepForm) {
		return candidates, nil, nil
	}
	code, err := s.codeOf(ctx, p)
	if err != nil {
		return nil, nil, err
	}

	var warnings []result.Warning
	if s.Swap != AsNeeded || code.Reach.Calls {
		withDeep := addDeepForms(candidates, s.Swap, code.Swappable)
		withDeep = slices.DeleteFunc(withDeep, func(c plannedCandidate) bool { return c.id == p.baseline.id })
		switch {
		case s.Swap != AsNeeded || s.Time > 0:
			candidates = withDeep
		case len(withDeep) > len(candidates) && slices.ContainsFunc(code.Reach.Reached, isStandardCall):
			// What check passes or fails in CI is only what it was asked about.
			warnings = append(warnings, result.Warning{Code: result.OuterOnly, Args: &result.WarningArgs{Target: p.target.Name}})
		}
	}
	p.candidates = candidates
	return s.rewrite(ctx, code, p), warnings, ctx.Err()
}

func isStandardCall(c swap.Call) bool { return c.From.Name == candidate.Std().Name }

// codeOf returns the code of a plan's target, and reads it if no earlier stage has.
func (s stages) codeOf(ctx context.Context, p plan) (*build.Code, error) {
	if p.code != nil {
		return p.code, nil
	}
	return s.builder.TargetCode(ctx, p.target)
}

// hasDeepForm reports whether a candidate is an outer one that could take over the calls in the user's code.
// Another toolchain does that by itself.
func (c plannedCandidate) hasDeepForm() bool {
	isOnlyToolchain := c.id.IsStandard() && c.id.Version != ""
	return !c.id.Deep && !isOnlyToolchain && c.recipe.Candidate.CanRewrite()
}

// deepForm returns the candidate as it also takes over the calls in the user's code. It has no rewrite yet.
func (c plannedCandidate) deepForm() plannedCandidate {
	c.recipe.Candidate.Deep = true
	c.id = c.recipe.Candidate.ID()
	return c
}

// addDeepForms returns the candidates with each one's deep form after it, or in its
// place. swappable reports whether the user's code has a call that a library can take over.
func addDeepForms(candidates []plannedCandidate, calls Swap, swappable func(catalog.Candidate) bool) []plannedCandidate {
	var all []plannedCandidate
	for _, c := range candidates {
		if !c.hasDeepForm() {
			all = append(all, c)
			continue
		}
		// With nothing to swap, the outer call is the whole switch.
		hasCalls := swappable(c.recipe.Candidate)
		if calls != Deep || !hasCalls {
			all = append(all, c)
		}
		deep := c.deepForm()
		isNamed := slices.ContainsFunc(candidates, func(other plannedCandidate) bool { return other.id == deep.id })
		if !isNamed && (hasCalls || calls != AsNeeded && !c.id.IsStandard()) {
			all = append(all, deep)
		}
	}
	return all
}

// rewrite gives each of a plan's deep candidates its rewrite of the code. A failure makes only that candidate unavailable.
func (s stages) rewrite(ctx context.Context, code *build.Code, p plan) []plannedCandidate {
	candidates := slices.Clone(p.candidates)
	for i := range candidates {
		c := &candidates[i]
		if !c.id.Deep {
			continue
		}
		change, err := s.builder.Switch(ctx, code, c.recipe.Candidate, swap.Selection{})
		if err != nil {
			c.unavailable = firstLines(err.Error(), reasonLines)
			continue
		}
		// Code that is on the library already needs no rewrite. So one command serves before a switch and after it.
		if len(change.Sites) == 0 && (p.baseline.id.Deep || callsOnly(code.Reach, c.id)) {
			continue
		}
		c.recipe.Switch = change
		if len(change.Sites) == 0 {
			c.unavailable = fmt.Sprintf("there is nothing to swap: the code that %s is built from "+
				"has no call of encoding/json that %s can take over", p.target.Name, c.id.Name)
		}
	}
	return candidates
}

// proveSwaps says what was swapped for each deep candidate, and how much of it runs on the samples.
func (s stages) proveSwaps(
	ctx context.Context, w *result.Workload, candidates []checkedCandidate, documents []sample.Document,
) ([]result.Swap, []result.Warning, error) {
	deep := slices.DeleteFunc(slices.Clone(candidates), func(c checkedCandidate) bool { return c.recipe.Switch == nil })
	if len(deep) == 0 {
		return nil, nil, nil
	}
	s.begin("counting the calls that run in "+units.Count(len(deep), "deep swap"), len(deep))
	type count struct {
		ran int
		err error
	}
	counts, err := parallel.Map(1, deep, func(c checkedCandidate) (count, error) {
		defer s.Progress.Advance(1)
		ran, err := s.countSites(ctx, w, c, documents)
		return count{ran, err}, ctx.Err()
	})
	if err != nil {
		return nil, nil, err
	}

	var swaps []result.Swap
	var warnings []result.Warning
	var idle []candidate.ID
	for i, c := range deep {
		change := c.recipe.Switch
		swaps = append(swaps, result.Swap{
			Candidate: c.id, Sites: len(change.Sites), Ran: counts[i].ran,
			Stayed: change.Stayed, Dependencies: change.Dependencies, GoLine: change.GoLine,
		})
		switch {
		case counts[i].err != nil:
			warnings = append(warnings, notCounted(c.id, counts[i].err))
		// The baseline's swap is of interest only where the marshalers call another library.
		case c.id == w.Baseline && c.id.IsStandard() && len(w.MarshalersUse) == 0:
		case counts[i].ran == 0 && w.Check(c.id).Samples.Compared():
			idle = append(idle, c.id)
		}
	}
	if len(idle) > 0 {
		warnings = append(warnings, result.Warning{Code: result.SwapDidNotRun, Args: &result.WarningArgs{Candidates: idle}})
	}
	return swaps, warnings, nil
}

func notCounted(id candidate.ID, err error) result.Warning {
	args := &result.WarningArgs{Candidates: []candidate.ID{id}}
	if fault := process.AsFault(err); fault != nil {
		args.Cause = fault.Cause // its detail may quote the samples, which only findings do
	} else {
		args.Error = err.Error()
	}
	return result.Warning{Code: result.SwapDidNotRun, Args: args}
}

// countSites returns how many swapped call sites run on the documents. It uses a
// second build, since counting would slow the one that is timed. After a fault in one
// operation, it returns the count from the others with that fault.
func (s stages) countSites(
	ctx context.Context, w *result.Workload, c checkedCandidate, documents []sample.Document,
) (int, error) {
	if !w.Check(c.id).Samples.Compared() {
		return 0, nil
	}
	c.recipe.Counting = true
	counting, err := s.builder.Worker(ctx, c.recipe)
	if err != nil {
		return 0, err
	}
	c.program.Path = counting.Path

	ran := map[int]bool{}
	var lastFault error
	for _, op := range w.Ops {
		if w.Check(c.id).Ops[op].Samples == result.NotOffered {
			continue
		}
		sites, err := sitesThatRun(ctx, c.program, op, documents)
		switch {
		case process.AsFault(err) != nil:
			lastFault = err
		case err != nil:
			return 0, err
		}
		for _, site := range sites {
			ran[site] = true
		}
	}
	return len(ran), lastFault
}

func sitesThatRun(
	ctx context.Context, program process.Program, op result.Op, documents []sample.Document,
) ([]int, error) {
	worker, err := program.Start(ctx)
	if err != nil {
		return nil, err
	}
	defer worker.Close()
	return worker.Sites(ctx, op, sample.Contents(documents))
}
