package run

import (
	"context"
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/discover"
	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/swap"
	"github.com/marshalbench/marshalbench/internal/target"
)

// A plan is a workload whose names have been looked up.
type plan struct {
	Workload
	target   target.Symbol
	baseline plannedCandidate
	// candidates does not include the baseline.
	candidates []plannedCandidate
	// code is nil until it has been read, which only probes and swaps need.
	code *build.Code
	// relations are what the code shows of the target for the probes.
	relations discover.Relations
}

// A plannedCandidate is a candidate with what is needed to build it.
type plannedCandidate struct {
	id    candidate.ID
	class result.Class
	// recipe has no targets until the candidate is built.
	recipe build.Recipe
	// unavailable says why it cannot run, if it cannot.
	unavailable string
	// unasked is as in [result.Check].
	unasked bool
	// tags are edits to the user's types, which the recipe's Switch makes.
	tags []swap.TagEdit
	// search is set for the configuration auto, once its options are chosen.
	search *result.Search
}

func (c plannedCandidate) isCPP() bool { return c.recipe.Candidate.Library.Kind == catalog.CPP }

// plan resolves a workload's target, and lists its candidates.
func (s stages) plan(ctx context.Context, w Workload) (plan, error) {
	if w.isInferred() {
		if err := s.builder.AddInferred(w.Source); err != nil {
			return plan{}, err
		}
	}
	symbol, err := s.builder.Resolver(s.Dir).Type(ctx, w.Target)
	if err != nil {
		return plan{}, err
	}
	if symbol.Message != nil && w.ForMessage != nil && !s.wasReviewedAsStruct(w, symbol) {
		w.Baseline = w.ForMessage.Baseline
		w.Candidates = w.ForMessage.Candidates
		symbol = symbol.AsProtojson()
	}
	return s.planFor(w, symbol), nil
}

// wasReviewedAsStruct reports whether a result after --accept has compared a
// message with encoding/json. That review goes on accepting what it did.
func (s stages) wasReviewedAsStruct(w Workload, message target.Symbol) bool {
	if !w.Baseline.IsStandard() {
		return false
	}
	return slices.ContainsFunc(s.Reviewed, func(r *result.Result) bool {
		return slices.ContainsFunc(r.Workloads, func(reviewed result.Workload) bool {
			return reviewed.Name == message.Name && reviewed.Baseline == w.Baseline.ID()
		})
	})
}

func newPlan(w Workload, symbol target.Symbol, codecs []target.Symbol, limits process.Limits) plan {
	jsonClass := result.Typed
	if symbol.Untyped() {
		jsonClass = result.Tree
	}
	var tailored []string
	if w.BuiltIn != nil {
		tailored = w.BuiltIn.Tailored
	}
	applicable := catalog.Target{Untyped: symbol.Untyped(), Message: symbol.IsMessage(), Tailored: tailored}
	planLibrary := func(c catalog.Candidate) plannedCandidate {
		planned := plannedCandidate{
			id:          c.ID(),
			class:       jsonClass,
			recipe:      build.Recipe{Candidate: c, Tailored: slices.Contains(tailored, c.Library.Name), Limits: limits},
			unavailable: c.Library.WhyNotApplicable(applicable),
		}
		if c.Library.Binary {
			planned.class = result.Binary
		}
		if planned.recipe.IsOtherJSON(symbol) {
			planned.class = result.OtherJSON
			if c.Deep || c.ID().IsAuto() {
				planned.unavailable = "does not apply: no option or swap makes it write protojson; " +
					"if your program uses it on this message, add --baseline std"
			}
		}
		return planned
	}

	p := plan{Workload: w, target: symbol, baseline: planLibrary(w.Baseline)}
	for _, c := range w.Candidates {
		if c.ID() != p.baseline.id {
			p.candidates = append(p.candidates, planLibrary(c))
		}
	}
	for _, codec := range codecs {
		p.candidates = append(p.candidates, plannedCandidate{
			id: candidate.ID{Name: codec.Name}, class: jsonClass, recipe: build.Recipe{Codec: &codec},
		})
	}
	return p
}

// withSamples returns the candidates with the first of the documents, to which a derived schema is fitted.
func withSamples(candidates []plannedCandidate, documents []sample.Document) []plannedCandidate {
	const mostDocuments, mostBytes = 1000, 4 << 20
	samples := sample.Contents(sample.First(documents, mostDocuments, mostBytes))
	candidates = slices.Clone(candidates)
	for i, c := range candidates {
		if c.recipe.Candidate.Library.Kind == catalog.Schema {
			candidates[i].recipe.Samples = samples
		}
	}
	return candidates
}

// resolveCodecs looks up the user's own candidates, each once.
func resolveCodecs(ctx context.Context, resolver target.Resolver, specs []target.Spec) ([]target.Symbol, error) {
	var codecs []target.Symbol
	for _, spec := range specs {
		codec, err := resolver.Codec(ctx, spec)
		if err != nil {
			return nil, fmt.Errorf("--codec: %w", err)
		}
		i := slices.IndexFunc(codecs, func(other target.Symbol) bool { return other.Name == codec.Name })
		switch {
		case i < 0:
			codecs = append(codecs, codec)
		case codecs[i].ID() != codec.ID():
			return nil, fmt.Errorf("--codec: two codecs would have the id %s; rename one, or run them one at a time", codec.Name)
		}
	}
	return codecs, nil
}

// workerTargets returns the targets that the workers of one of the plans serve.
//
// A type shares its workers with the target any that follows it, which saves a
// build of every library. Two types do not share, because the size of a worker
// is reported as the cost of one type's code.
func workerTargets(plans []plan, i int) []target.Symbol {
	isPair := func(first int) bool {
		if first < 0 || first+1 >= len(plans) {
			return false
		}
		// A plan that failed has no target.
		typed, untyped := plans[first].target, plans[first+1].target
		return typed.Name != "" && !typed.Untyped() && untyped.Untyped()
	}
	for _, first := range []int{i, i - 1} {
		if isPair(first) {
			return []target.Symbol{plans[first].target, plans[first+1].target}
		}
	}
	return []target.Symbol{plans[i].target}
}
