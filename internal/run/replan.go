package run

import (
	"context"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/swap"
)

// replanned returns the candidate with other options. If it is deep, its rewrite is made anew.
func (s stages) replanned(ctx context.Context, c plannedCandidate, options catalog.Candidate) plannedCandidate {
	options.Deep = c.id.Deep
	c.recipe.Candidate = options
	if !c.id.Deep || c.recipe.Switch == nil {
		return c
	}
	change, err := s.builder.SwitchAgain(ctx, c.recipe.Switch, options, c.tags)
	if err != nil {
		c.unavailable = firstLines(err.Error(), reasonLines)
		return c
	}
	c.recipe.Switch = change
	return c
}

// describeEdits returns edits of tags as a result has them.
func describeEdits(edits []swap.TagEdit) []result.TagEdit {
	return lists.Map(edits, func(e swap.TagEdit) result.TagEdit { return e.TagEdit })
}

// withTags returns an outer candidate as it runs on types whose tags are edited.
// A deep one gets the edits with its next rewrite.
func (s stages) withTags(ctx context.Context, c plannedCandidate, p plan, tags []swap.TagEdit) plannedCandidate {
	c.tags = tags
	if !c.id.Deep && len(tags) > 0 {
		c.recipe.Switch = s.builder.EditTags(ctx, p.code, tags)
	}
	return c
}
