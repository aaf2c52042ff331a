package run

import (
	"context"
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/swap"
	"github.com/marshalbench/marshalbench/internal/target"
)

// findBaselineCodec returns the id of the codec that --baseline names: by that id, or as after --codec.
func findBaselineCodec(
	ctx context.Context, resolver target.Resolver, named target.Spec, codecs []target.Symbol,
) (candidate.ID, error) {
	matches := lists.Filter(codecs, func(codec target.Symbol) bool {
		return codec.Name == named.Quoted() || named.Package == "" && codec.Expr == named.Expr
	})
	if len(matches) != 1 {
		resolved, err := resolver.Codec(ctx, named)
		matches = lists.Filter(codecs, func(codec target.Symbol) bool { return err == nil && codec.ID() == resolved.ID() })
	}
	if len(matches) != 1 {
		return candidate.ID{}, fmt.Errorf("--baseline %s is not one of your codecs; use an id such as %s",
			named.Quoted(), codecs[0].Name)
	}
	return candidate.ID{Name: matches[0].Name}, nil
}

// planFor is like newPlan with the run's codecs, one of which may be the baseline.
func (s stages) planFor(w Workload, symbol target.Symbol) plan {
	p := newPlan(w, symbol, s.codecs, s.Limits)
	if s.BaselineCodec == nil {
		return p
	}
	if w.includesBaseline() {
		p.candidates = slices.Insert(p.candidates, 0, p.baseline)
	}
	i := slices.IndexFunc(p.candidates, func(c plannedCandidate) bool { return c.id == s.baselineCodec })
	p.baseline = p.candidates[i]
	p.candidates = slices.Delete(p.candidates, i, i+1)
	return p
}

// rewriteBaseline gives a deep baseline its rewrite of the code, and returns any other as it is.
// Unlike a deep candidate, it may have nothing to swap: then the code is on its library already.
func (s stages) rewriteBaseline(ctx context.Context, code *build.Code, baseline plannedCandidate) (plannedCandidate, error) {
	if !baseline.id.Deep {
		return baseline, nil
	}
	change, err := s.builder.Switch(ctx, code, baseline.recipe.Candidate, swap.Selection{})
	if err != nil {
		return baseline, fmt.Errorf("the baseline %s: %w", baseline.id, err)
	}
	if len(change.Sites) > 0 {
		baseline.recipe.Switch = change
	}
	return baseline, nil
}
