package build

import (
	"cmp"
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/testenv/launcher"
)

// UnswappedBuilds lists the packages whose tests have built the user's code without
// the swap, or may have. Call it after the tests have run.
func (t *Tests) UnswappedBuilds(ctx context.Context) ([]result.UnswappedBuild, error) {
	sideDir, _, err := t.builder.prepareLauncher(ctx, t.side(true))
	if err != nil {
		return nil, err
	}
	misses, err := launcher.Misses(sideDir)
	if err != nil {
		return nil, cacheError(err)
	}

	var builds []result.UnswappedBuild
	pathByDir := map[string]string{}
	for _, p := range t.ownPackages() {
		pathByDir[p.Dir] = p.ImportPath
		if !canLinkRoot && mayRunGoFromRoot(p) {
			builds = append(builds, result.UnswappedBuild{Package: p.ImportPath, Cause: result.GoFromRoot})
		}
	}
	for _, miss := range misses {
		build := result.UnswappedBuild{Package: pathByDir[miss.TestDir], Cause: result.OtherModule}
		if miss.Flag != "" {
			build.Cause = result.FlagAgainstSwap
			build.Flag = miss.Flag
		}
		builds = append(builds, build)
	}
	slices.SortFunc(builds, func(a, b result.UnswappedBuild) int {
		return cmp.Or(cmp.Compare(a.Package, b.Package), cmp.Compare(a.Cause, b.Cause), cmp.Compare(a.Flag, b.Flag))
	})
	return slices.Compact(builds), nil
}
