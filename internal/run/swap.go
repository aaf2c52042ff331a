package run

import (
	"context"
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/swap"
)

// A Swap says which JSON calls a candidate takes over.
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
	code := p.code
	if code == nil { // as for a built-in workload
		var err error
		code, err = s.builder.TargetCode(ctx, p.target)
		if err != nil {
			return nil, nil, err
		}
	}

	var warnings []result.Warning
	if s.Swap != AsNeeded || code.Reach.Calls {
		if err := s.builder.Load(ctx, code); err != nil {
			return nil, nil, err
		}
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

// hasDeepForm reports whether a candidate is an outer one that could take over the calls in the user's code.
// Another toolchain does that by itself.
func (c plannedCandidate) hasDeepForm() bool {
	isOnlyToolchain := c.id.IsStandard() && c.id.Version != ""
	return !c.id.Deep && !isOnlyToolchain && !c.class.IsOtherFormat() && c.recipe.Candidate.CanRewrite()
}

// unswappedSites returns the places that the candidate's deep swap leaves as they are, if it has one.
func (c plannedCandidate) unswappedSites() []result.Site {
	if c.recipe.Switch == nil {
		return nil
	}
	return c.recipe.Switch.Stayed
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
		if !c.id.Deep || c.unavailable != "" {
			continue
		}
		change, err := s.builder.Switch(ctx, code, c.recipe.Candidate, swap.Selection{})
		if err != nil {
			c.unavailable = firstLines(err.Error(), reasonLines)
			continue
		}
		// Against a deep baseline, code that is on the library already needs no rewrite.
		// So one command serves before a switch and after it.
		if len(change.Sites) == 0 && p.baseline.id.Deep {
			continue
		}
		c.recipe.Switch = change
		switch {
		case len(change.Sites) > 0:
		case callsOnly(code.Reach, c.id) && !c.id.IsStandard():
			c.unavailable = fmt.Sprintf("there is nothing to swap: the marshalers of %s call %s already, in the baseline too; "+
				"--baseline std+deep compares those calls with encoding/json", p.target.Name, c.id.Name)
		default:
			c.unavailable = fmt.Sprintf("there is nothing to swap: the code that %s is built from "+
				"has no JSON call that %s can take over", p.target.Name, c.id.Name)
		}
	}
	return candidates
}
