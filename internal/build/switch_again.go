package build

import (
	"context"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/swap"
)

// SwitchAgain returns a switch of the same calls as s to the same library, with other options or other edits of tags.
func (b *Builder) SwitchAgain(ctx context.Context, s *Switch, c catalog.Candidate, tags []swap.TagEdit) (*Switch, error) {
	selection := s.selection
	selection.Tags = tags
	return b.Switch(ctx, s.code, c, selection)
}
