package build

import (
	"cmp"
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"

	"github.com/marshalbench/marshalbench/internal/gotool"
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
	for _, p := range t.listed {
		if p.Module == nil || !p.Module.Main || p.ForTest != "" || p.IsTestMain() {
			continue
		}
		pathByDir[p.Dir] = p.ImportPath
		if mayRunGoFromRoot(p) {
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

// mayRunGoFromRoot reports whether a package both starts processes and looks up GOROOT.
// It may then run the go command by its full path, which nothing on the PATH can see.
func mayRunGoFromRoot(p *gotool.Package) bool {
	names := p.Files()
	if !p.DepOnly {
		names = slices.Concat(names, p.TestGoFiles, p.XTestGoFiles)
	}
	var startsProcesses, looksUpRoot bool
	for _, name := range names {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			continue // the swap has added it, or go test reports it
		}
		for node := range ast.Preorder(file) {
			switch n := node.(type) {
			case *ast.ImportSpec:
				startsProcesses = startsProcesses || n.Path.Value == `"os/exec"`
			case *ast.SelectorExpr:
				looksUpRoot = looksUpRoot || n.Sel.Name == "GOROOT"
			case *ast.BasicLit:
				looksUpRoot = looksUpRoot || n.Value == `"GOROOT"`
			}
		}
	}
	return startsProcesses && looksUpRoot
}
