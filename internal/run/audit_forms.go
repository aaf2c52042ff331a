package run

import (
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/result"
)

// candidateForms is one candidate of an audit, with its workers for one group of types.
//
// A switch also replaces the calls inside marshalers. So a type with such
// marshalers is checked with the deep form. For any other type the two forms run the same
// code, and the deep worker serves both, which saves a build.
type candidateForms struct {
	outer builtCandidate
	// deep is nil if the group has nothing to swap for this candidate.
	deep *builtCandidate
}

// formsOf returns the forms of a candidate that one worker serves.
func formsOf(built builtCandidate, outer plannedCandidate) candidateForms {
	forms := candidateForms{outer: built}
	if built.id.Deep {
		forms.deep = &built
		forms.outer.plannedCandidate = outer
		forms.outer.unavailable = built.unavailable
	}
	return forms
}

// forType returns the form that a type is checked with.
func (a *auditor) forType(forms candidateForms, t *auditedType) builtCandidate {
	c := forms.outer
	if forms.deep != nil && t.changesWithSwitch {
		c = *forms.deep
	}
	return c.forTarget(t)
}

// forTarget returns the candidate with one of the types that its worker has as the target.
func (c builtCandidate) forTarget(t *auditedType) builtCandidate {
	c.program.Target = t.Name
	c.program.Separately = true
	return c
}

// unswappedWarnings names the candidates for which a call inside a type's marshalers stays as it is.
func (a *auditor) unswappedWarnings(t *auditedType) []result.Warning {
	if !a.module.MarshalersCallJSON(t.Type) {
		return nil
	}
	var ids []candidate.ID
	for _, forms := range t.group.candidates {
		staysInFull := forms.deep == nil && a.canGoDeep(forms.outer.plannedCandidate) &&
			len(a.callsToReplace(t, forms.outer.plannedCandidate)) > 0
		staysInPart := forms.deep != nil && forms.deep.recipe.Switch != nil &&
			a.module.MarshalersReach(t.Type, a.sitesToReplace(t, forms.deep.recipe.Switch.Stayed))
		if staysInFull || staysInPart {
			ids = append(ids, forms.outer.id)
		}
	}
	if len(ids) == 0 {
		return nil
	}
	return []result.Warning{{Code: result.CallsNotSwapped, Args: &result.WarningArgs{Target: t.draft.Name, Candidates: ids}}}
}

// A switchCache has the deep form of each candidate, or nil if it has none. All groups share one rewrite.
type switchCache map[candidate.ID]*plannedCandidate

// canGoDeep reports whether a switch to a candidate could change the user's calls. Another
// version of Go builds the marshalers too, so it needs only the change that the baseline has.
func (a *auditor) canGoDeep(c plannedCandidate) bool {
	keepsCode := a.summary.IsUpgrade(c.id) && !a.summary.Baseline.Deep
	return c.recipe.Codec == nil && c.recipe.Candidate.CanRewrite() && !keepsCode
}

// deepForm returns a candidate with its rewrite of the module, or nil if it can take over no call.
func (a *auditor) deepForm(ctx context.Context, c plannedCandidate, cache switchCache) *plannedCandidate {
	deep, known := cache[c.id]
	if known {
		return deep
	}
	if a.canGoDeep(c) && a.code.Swappable(c.recipe.Candidate) {
		deep = new(c.deepForm())
		selection := a.replacedLibraries()
		selection.Tags = c.tags
		var err error
		deep.recipe.Switch, err = a.builder.Switch(ctx, a.code, deep.recipe.Candidate, selection)
		switch {
		case err != nil:
			deep.unavailable = firstLines(err.Error(), reasonLines)
		case len(deep.recipe.Switch.Sites) == 0:
			deep = nil
		}
	}
	cache[c.id] = deep
	return deep
}

// buildForms builds one worker for each candidate. It builds a second only if the deep one fails.
func (a *auditor) buildForms(
	ctx context.Context, g *workerGroup, outer []plannedCandidate, cache switchCache,
) ([]candidateForms, error) {
	needsDeep := slices.ContainsFunc(g.types, func(t *auditedType) bool { return t.changesWithSwitch })
	first := slices.Clone(outer)
	for i, c := range outer {
		if !needsDeep {
			break
		}
		if deep := a.deepForm(ctx, c, cache); deep != nil {
			first[i] = *deep
		}
	}
	s := a.labelled(describeTypes(g.types) + ": ")
	built, err := s.buildCandidates(ctx, g.types[0].Symbol, g.baseline, first)
	if err != nil {
		return nil, err
	}

	var all []candidateForms
	for i, c := range built {
		forms := formsOf(c, outer[i])
		if c.id.Deep && c.binary == nil {
			again, err := s.buildCandidates(ctx, g.types[0].Symbol, g.baseline, outer[i:i+1])
			if err != nil {
				return nil, err
			}
			forms.outer = again[0]
		}
		all = append(all, forms)
	}
	return all, nil
}

// endsRun reports whether a refused symbol ends the run. In an audit the user has
// typed no target, so there it only makes one library unavailable.
func (s stages) endsRun(err *build.SymbolError) bool {
	isCodec := err.Target == ""
	return isCodec || !s.manyTargets
}
