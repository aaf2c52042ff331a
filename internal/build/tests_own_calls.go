package build

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/swap"
)

// WithOwnCalls returns those of the tests whose own JSON calls the switch leaves, prepared to run
// with these calls swapped too. It returns nil if there are none.
func (t *Tests) WithOwnCalls(ctx context.Context, s *Switch) (*Tests, error) {
	wider := *s
	wider.selection.WithTests = true
	wider.rewrite = s.code.program.Rewrite(s.to, wider.selection)
	added := lists.Without(wider.rewrite.Sites, s.rewrite.Sites)
	dirs := lists.Distinct(lists.Map(added, func(site swap.Site) string { return filepath.Dir(site.Path) }))

	// A test may also have its calls in a helper package.
	paths := lists.Filter(t.Packages, func(path string) bool {
		return slices.ContainsFunc(t.linkedInto([]string{path}), func(p *gotool.Package) bool {
			return slices.Contains(dirs, p.Dir)
		})
	})
	if len(paths) == 0 {
		return nil, nil
	}
	return t.builder.Tests(ctx, &wider, paths)
}
