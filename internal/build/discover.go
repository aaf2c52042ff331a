package build

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/discover"
	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/suggest"
)

// Discover finds the JSON types of the user's packages that match the patterns.
// These are as for go test, and the default is ./... The code is that of [Builder.ModuleCode].
func (b *Builder) Discover(ctx context.Context, patterns []string) (*discover.Module, *Code, error) {
	if len(b.project.dirs) == 0 {
		return nil, nil, errNotInModule
	}
	if len(patterns) == 0 {
		patterns = []string{"./..."}
	}
	selected := map[string]bool{}
	for _, pattern := range patterns {
		packages, err := b.matchOwn(ctx, pattern)
		if err != nil {
			return nil, nil, err
		}
		for _, p := range packages {
			selected[p.ImportPath] = true
		}
	}
	code, err := b.ModuleCode(ctx)
	if err != nil {
		return nil, nil, err
	}
	scope := discover.Scope{Program: code.program, Selected: selected, FileName: b.fileName}
	return discover.Find(scope), code, nil
}

// matchOwn returns the user's packages that a pattern matches. It is an error if there is none.
func (b *Builder) matchOwn(ctx context.Context, pattern string) ([]*gotool.Package, error) {
	const advice = "name packages of your module, such as ./api or ./api/..."
	if pattern == "" || strings.HasPrefix(pattern, "-") || strings.HasSuffix(pattern, ".go") {
		return nil, fmt.Errorf("%q is not a package pattern; %s", pattern, advice)
	}
	matched, err := b.list(ctx, b.newWorkspace(b.tool), pattern)
	if err != nil {
		return nil, err
	}
	own := slices.DeleteFunc(slices.Clone(matched), func(p *gotool.Package) bool {
		hasFiles := len(p.Files()) > 0 || p.Error == nil // without an error, it has tests
		return !hasFiles || !b.isOwn(p)
	})
	switch {
	case len(own) > 0:
		return own, nil
	case len(matched) == 0:
		return nil, fmt.Errorf("%s matches no package; %s", pattern, advice)
	case len(matched[0].Files()) > 0 || matched[0].Error == nil:
		return nil, fmt.Errorf("%s is outside your module; %s", pattern, advice)
	case len(matched[0].IgnoredGoFiles) > 0:
		return nil, fmt.Errorf("build constraints exclude every file in %s; set them with --tags", pattern)
	}
	if nearest := b.Resolver(b.dir).NearestOwnPackage(ctx, pattern); nearest != "" && nearest != pattern {
		return nil, fmt.Errorf("%s matches no package%s", pattern, suggest.Offer(nearest))
	}
	reason, _, _ := strings.Cut(matched[0].Error.Err, "; to add it") // go get would not help
	return nil, fmt.Errorf("%s matches no package of your module (%s); %s", pattern, reason, advice)
}
