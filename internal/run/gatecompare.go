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

// A pair is one candidate, built from the revision and from the working tree.
type pair struct{ revision, tree builtCandidate }

// pairUp pairs the candidates of both sides, which are in the same order.
func pairUp(revision, tree []builtCandidate) []pair {
	var pairs []pair
	for i, c := range tree {
		old := revision[i]
		old.id = c.id.Base()
		old.program.Dir = c.program.Dir // only the code differs, and not where it runs
		pairs = append(pairs, pair{revision: old, tree: c})
	}
	return pairs
}

// compared is what the stage compareRevisions returns.
type compared struct {
	// candidates has both sides of each pair, the revision first, and checks has one for each.
	candidates []checkedCandidate
	checks     []result.Check
	// documents are those that every side can handle, and that can therefore be timed.
	documents []sample.Document
	warnings  []result.Warning
}

func (c *compared) add(side builtCandidate, verdicts result.Check, traits check.Traits) {
	side.program.CopyInput = traits.WritesInput
	c.candidates = append(c.candidates, checkedCandidate{builtCandidate: side, Traits: traits})
	c.checks = append(c.checks, verdicts)
}

// compareRevisions checks the working tree against the revision.
func (s stages) compareRevisions(
	ctx context.Context, pairs []pair, ops []result.Op, documents []sample.Document,
) (compared, error) {
	comparisons, err := s.comparePairs(ctx, pairs, ops, documents)
	if err != nil {
		return compared{}, err
	}
	out := compared{documents: documents}
	if i := slices.IndexFunc(comparisons, func(c check.Comparison) bool { return len(c.Varying) > 0 }); i >= 0 {
		out.warnings = append(out.warnings, result.Warning{Code: result.UnstableBaseline, Paths: comparisons[i].Varying})
	}

	// The verdicts are on all documents, but the sizes must be those of what is timed.
	sized := comparisons
	if slices.ContainsFunc(comparisons, func(c check.Comparison) bool { return len(c.Refused) > 0 }) {
		var warning result.Warning
		out.documents, warning, err = leaveOutRefused(documents, comparisons)
		if err != nil {
			return compared{}, err
		}
		out.warnings = append(out.warnings, warning)
		sized, err = s.comparePairs(ctx, pairs, ops, out.documents)
		if err != nil {
			return compared{}, err
		}
	}
	for i, p := range pairs {
		out.add(p.revision, comparisons[i].Revision.Check, sized[i].Revision.Traits)
		out.add(p.tree, comparisons[i].Tree.Check, sized[i].Tree.Traits)
	}
	return out, nil
}

// comparePairs returns a comparison for each pair. It is an error if one cannot be compared.
func (s stages) comparePairs(
	ctx context.Context, pairs []pair, ops []result.Op, documents []sample.Document,
) ([]check.Comparison, error) {
	s.begin("comparing "+units.Count(len(documents), "document"), len(pairs))
	var comparisons []check.Comparison
	for _, p := range pairs {
		c, err := check.CompareRevisions(ctx, p.revision.forCheck(), p.tree.forCheck(), documents, ops)
		if fault := process.AsFault(err); fault != nil {
			return nil, fmt.Errorf("%s cannot be compared: as it starts, it %w", p.tree.id, fault)
		}
		if err != nil {
			return nil, err
		}
		for _, side := range []result.Check{c.Revision.Check, c.Tree.Check} {
			if !side.Compared() {
				return nil, fmt.Errorf("%s cannot be compared: it is %s. %s", side.Candidate, side.Samples, side.Reason)
			}
		}
		comparisons = append(comparisons, c)
		s.Progress.Advance(1)
	}
	return comparisons, nil
}

// leaveOutRefused returns the documents that no side refuses, with a warning about
// the others. It is an error if both sides refuse all documents alike.
func leaveOutRefused(
	documents []sample.Document, comparisons []check.Comparison,
) ([]sample.Document, result.Warning, error) {
	refused := map[int]string{}
	changed := false
	for _, c := range comparisons {
		maps.Copy(refused, c.Refused)
		changed = changed || c.Tree.Check.Samples.Breaks()
	}
	first := slices.Min(slices.Collect(maps.Keys(refused)))
	if len(refused) == len(documents) && !changed {
		return nil, result.Warning{}, fmt.Errorf(
			"%s: no document can be timed, on either side: %s; correct the samples, or name the type that they belong to",
			documents[first].Position(0), refused[first])
	}
	var kept []sample.Document
	for i, d := range documents {
		if _, ok := refused[i]; !ok {
			kept = append(kept, d)
		}
	}
	return kept, result.Warning{Code: result.NotMeasured, Args: &result.WarningArgs{
		Figure: result.FigureDocumentTime, Count: len(refused), Total: len(documents),
		Samples: []string{documents[first].Position(0)},
	}}, nil
}
