package repro

import (
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/target"
)

// A Case is a candidate with its findings on one target.
type Case struct {
	// ID is the candidate's id, as the user is shown it.
	ID string
	// Recipe is what the candidate's worker was built from, and Binary is that worker.
	// The recipe's first target is the case's, whichever others the worker has.
	Recipe   build.Recipe
	Binary   *build.Binary
	Findings []result.Finding
}

func (c Case) target() target.Symbol { return c.Recipe.Targets[0] }

// hasGeneratedCode reports whether the library generated code for the target.
func (c Case) hasGeneratedCode() bool {
	return c.Recipe.Candidate.Library.Kind == catalog.Generated && !c.Binary.Twin(c.target()).Alias
}

// moduleFolder returns the folder of the module with the case's tests, or "" for the top.
// A module can require only one version of a library, so a candidate with a version or
// a toolchain after "@" gets its own.
func (c Case) moduleFolder() string {
	if c.Recipe.Candidate.ID().Version == "" {
		return ""
	}
	return c.folder()
}

// obstacle returns the reason why the case cannot have tests, if there is one.
func (c Case) obstacle() (reason string, ok bool) {
	candidate, codec := c.Recipe.Candidate, c.Recipe.Codec
	switch {
	case candidate.Library.Kind == catalog.CPP:
		return "it is not Go", true
	case candidate.Deep:
		outer := candidate.Outer().ID().String()
		return "they need your code swapped; apply the patch from try --patch, and then ask for " + outer, true
	case codec != nil && !isImportable(*codec) && !c.codecIsInTargetPackage():
		return "another package cannot import it", true
	}
	return "", false
}

// isImportable reports whether other packages can refer to a symbol, which must have a package.
func isImportable(symbol target.Symbol) bool {
	return !symbol.Unexported && symbol.Package.Name != "main"
}

// codecIsInTargetPackage reports whether the candidate is the user's own codec, and
// is declared in the same package as the target.
func (c Case) codecIsInTargetPackage() bool {
	codec, pkg := c.Recipe.Codec, c.target().Package
	return codec != nil && pkg != nil && codec.Package.ImportPath == pkg.ImportPath
}

// needsPackageCopy reports whether the tests must be in a copy of the target's package.
func (c Case) needsPackageCopy() bool {
	if pkg := c.target().Package; pkg == nil || pkg.Standard {
		return false
	}
	// Generated code declares methods on the target, which only its own package can do.
	hasUnexportedCodec := c.codecIsInTargetPackage() && c.Recipe.Codec.Unexported
	return !isImportable(c.target()) || c.hasGeneratedCode() || hasUnexportedCodec
}

// needsInternalPackage reports whether the target or the codec is named with an internal package.
func (c Case) needsInternalPackage() bool {
	pkg := c.target().Package
	if pkg == nil || pkg.Standard {
		return false
	}
	paths := append(slices.Collect(maps.Values(c.target().Imports)), pkg.ImportPath)
	if c.Recipe.Codec != nil {
		paths = append(paths, c.Recipe.Codec.Package.ImportPath)
	}
	return slices.ContainsFunc(paths, func(path string) bool {
		_, internal := build.InternalTo(path)
		return internal
	})
}

// needsProbePackage reports whether any of the tests calls the kit's package probe.
func (c Case) needsProbePackage() bool {
	for _, finding := range c.Findings {
		if finding.Recipe != nil && slices.ContainsFunc(finding.Recipe.Edits, passesUnexportedField) {
			return true
		}
	}
	return false
}

// folder returns the name of the candidate's folder.
func (c Case) folder() string { return withDashes(c.ID) }

// withDashes returns text with "-" for everything but ASCII letters and digits.
func withDashes(text string) string {
	return strings.Map(func(r rune) rune {
		if r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return '-'
	}, text)
}

// readPackage returns the files that a package is built from. It leaves out the
// other files in its directory, which may be private.
func readPackage(pkg *gotool.Package) (map[string]string, error) {
	files := map[string]string{}
	for _, name := range slices.Concat(pkg.Files(), pkg.CFiles, pkg.HFiles, pkg.SFiles, pkg.EmbedFiles) {
		content, err := os.ReadFile(filepath.Join(pkg.Dir, name))
		if err != nil {
			return nil, err
		}
		files[name] = string(content)
	}
	return files, nil
}

// renamePackage returns a Go file with another name in its package clause.
func renamePackage(filename, source, name string) (string, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, filename, source, parser.PackageClauseOnly)
	if err != nil {
		return "", err
	}
	start := fset.PositionFor(file.Name.Pos(), false).Offset
	return source[:start] + name + source[start+len(file.Name.Name):], nil
}
