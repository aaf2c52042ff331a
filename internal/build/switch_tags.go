package build

import (
	"context"
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/swap"
)

// omitZeroGoLine is the first Go whose encoding/json knows the option omitzero.
const omitZeroGoLine = "1.24"

// EditTags returns a switch that changes tags and nothing else.
func (b *Builder) EditTags(ctx context.Context, code *Code, edits []swap.TagEdit) *Switch {
	code = b.withPackagesLoaded(ctx, code)
	// In code that cannot be read, the switch makes none of the edits.
	rewrite, _ := answer(ctx, b, code, fmt.Sprintf("edit %#v", edits), func() swap.Rewrite { return code.program.EditTags(edits) })
	s := &Switch{code: code, selection: swap.Selection{Tags: edits}, rewrite: rewrite, onlyTags: true}
	s.rewrite.Changes = code.ownChanges(s.rewrite)
	return s
}

// TagEdits returns the edits of tags that the switch makes.
func (s *Switch) TagEdits() []result.TagEdit {
	own := lists.Filter(s.rewrite.Tags, func(edit swap.TagEdit) bool { return s.code.has(edit.Path) })
	return lists.Map(own, func(edit swap.TagEdit) result.TagEdit { return edit.TagEdit })
}

// requireOmitZero raises the go line of each of the user's modules in which a tag gets omitzero.
// An older Go would build such a module, and write the fields that it leaves out today.
func (s *Switch) requireOmitZero() error {
	for _, change := range s.rewrite.Changes {
		getsOmitZero := slices.ContainsFunc(s.rewrite.Tags, func(edit swap.TagEdit) bool {
			return edit.Path == change.Path && edit.Kind == result.OmitEmptyToOmitZero
		})
		if !getsOmitZero || !isUsersModule(change.Module) {
			continue
		}
		if err := s.raiseGoLine(change.Module, omitZeroGoLine); err != nil {
			return err
		}
	}
	return nil
}
