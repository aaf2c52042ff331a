package build

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/lists"
)

const (
	standardV2 = "encoding/json/v2"
	// standardV2GoLine is the go line from which go vet allows an import of [standardV2].
	standardV2GoLine = "1.27"
)

// rulesFor returns a candidate's rewrite rules for the user's toolchain and version of the library.
func (b *Builder) rulesFor(ctx context.Context, code *Code, c catalog.Candidate) (catalog.RewriteRules, error) {
	isStandard := b.importsStandardV2(code, c)
	facts := catalog.BuildFacts{EngineV2: code.engineV2(), Experiment: code.engineV2() && b.predatesStandardV2()}
	if !isStandard && !c.IsReadyMade() && b.mayHaveSkipFunc(c) {
		w, err := b.workspaceFor(ctx, Recipe{Candidate: c})
		if err == nil {
			facts.HasSkipFunc, err = b.hasSkipFunc(ctx, w, c, c.Library.Module)
		}
		if err != nil {
			return catalog.RewriteRules{}, explain(err, Recipe{})
		}
	}
	return c.ForBuild(facts).RewriteRules(isStandard)
}

// skipFuncDeclaration matches the declaration that json/v2 had until errors.ErrUnsupported took its place.
var skipFuncDeclaration = regexp.MustCompile(`(?m)^(var|const) SkipFunc\b`)

func (b *Builder) mayHaveSkipFunc(c catalog.Candidate) bool {
	return c.Library.Standard == standardV2 && !b.hasPinnedVersion(c)
}

// hasSkipFunc reports whether a package is built with a version of the candidate's module that declares SkipFunc.
// It reads the source, since the number of a fork or of a commit does not tell.
func (b *Builder) hasSkipFunc(ctx context.Context, w *workspace, c catalog.Candidate, importPath string) (bool, error) {
	packages, err := b.listComplete(ctx, w, importPath)
	if err != nil {
		return false, err
	}
	for _, p := range lists.Filter(packages, func(p *gotool.Package) bool { return p.ImportPath == c.Library.Module }) {
		for _, name := range p.GoFiles {
			source, err := os.ReadFile(filepath.Join(p.Dir, name))
			if err != nil {
				return false, err
			}
			if skipFuncDeclaration.Match(source) {
				return true, nil
			}
		}
	}
	return false, nil
}

// TakesNumberForString reports whether a candidate needs [catalog.NumberOption] to write a json.Number as a number.
func (c *Code) TakesNumberForString(candidate catalog.Candidate) bool {
	return candidate.Library.Standard == standardV2 && !c.engineV2()
}

// engineV2 reports whether encoding/json runs on json/v2. That depends on the toolchain and
// on GOEXPERIMENT, and not on the go line or on what the user's code imports itself.
func (c *Code) engineV2() bool {
	return slices.ContainsFunc(c.packages, func(p *gotool.Package) bool { return p.ImportPath == standardV2 })
}

// predatesStandardV2 reports whether the toolchain has json/v2 only as an experiment, if at all.
func (b *Builder) predatesStandardV2() bool {
	return isOlder(strings.TrimPrefix(b.tool.Version, "go"), standardV2GoLine)
}

// importsStandardV2 reports whether a switch to json/v2 takes the standard library's packages in place of the module.
// A candidate with options does wherever the toolchain has them, and raises the go line. Plain jsonv2 leaves that line alone.
func (b *Builder) importsStandardV2(code *Code, c catalog.Candidate) bool {
	if c.Version != "" || !code.engineV2() || b.predatesStandardV2() {
		return false
	}
	return !c.IsReadyMade() || !slices.ContainsFunc(code.packages, func(p *gotool.Package) bool {
		return code.swaps(p) && isOlder(p.Module.GoVersion, standardV2GoLine)
	})
}
