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
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/fspath"
	"github.com/marshalbench/marshalbench/internal/gotool"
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
	Findings []Finding
	// Baseline is nil for encoding/json.
	Baseline *Baseline
	// Related are the other types that the findings may need: those that the target's
	// interfaces hold, and those that its marshalers hand to JSON.
	Related []target.Symbol

	// inSubfolder is set if the case was split off from its candidate's, and so needs a folder beneath that one's.
	inSubfolder bool
}

func (c Case) target() target.Symbol { return c.Recipe.Targets[0] }

// hasGeneratedCode reports whether the library generated code for the target.
func (c Case) hasGeneratedCode() bool {
	return c.Recipe.Candidate.Library.Kind == catalog.Generated && !c.Binary.Twin(c.target()).Alias
}

// moduleFolder returns the folder of the module with the case's tests, or "" for the top.
// A module can require only one version of a library, so a candidate with a version
// after "@" gets its own.
func (c Case) moduleFolder() string {
	if c.Recipe.Candidate.Version == "" {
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
	case c.target().IsProtojson():
		return "the tests build their values with encoding/json, which does not read protojson", true
	case candidate.Library.Kind == catalog.Schema:
		return "its code is generated for each run; --print-proto prints the schema", true
	case codec != nil && !isImportable(*codec) && !c.isInTargetPackage(*codec):
		return "another package cannot import it", true
	}
	return c.baselineObstacle()
}

// obstacleTo returns the reason why one finding cannot have a test, if there is one.
func (c Case) obstacleTo(f Finding) (reason string, ok bool) {
	switch {
	case f.Recipe == nil && f.Details.During == cause.ConcurrentCalls:
		return "it takes several goroutines at once", true
	case f.Cause == cause.GeneratedCodeBroken:
		return "run the generator on your package to see it", true
	case f.Recipe == nil:
		return "no single input brings it out", true
	}
	if _, isKnown := c.relatedType(f.Type); f.Type != "" && !isKnown {
		return "a test cannot name " + f.Type, true
	}
	c = c.forFinding(f)
	for _, name := range f.heldNames() {
		if _, isKnown := c.heldType(name); !isKnown {
			return "a test cannot name " + name, true
		}
	}
	if c.needsPackageCopy() && c.needsOriginalPackage() {
		return "it needs both a copy of your package and a type that imports the original", true
	}
	return "", false
}

// isImportable reports whether other packages can refer to a symbol, which must have a package.
func isImportable(symbol target.Symbol) bool {
	return !symbol.Unexported && symbol.Package.Name != "main"
}

// codecs returns the user's own codecs among the candidate and the baseline.
func (c Case) codecs() []target.Symbol {
	var codecs []target.Symbol
	for _, s := range c.sides() {
		if s.recipe.Codec != nil {
			codecs = append(codecs, *s.recipe.Codec)
		}
	}
	return codecs
}

func (c Case) isInTargetPackage(symbol target.Symbol) bool {
	pkg := c.target().Package
	return pkg != nil && symbol.Package != nil && symbol.Package.ImportPath == pkg.ImportPath
}

// needsPackageCopy reports whether the tests must be in a copy of the target's package.
func (c Case) needsPackageCopy() bool {
	if pkg := c.target().Package; pkg == nil || pkg.Standard {
		return false
	}
	// Generated code declares methods on the target, which only its own package can do.
	hasUnexportedCodec := slices.ContainsFunc(c.codecs(), func(codec target.Symbol) bool {
		return c.isInTargetPackage(codec) && codec.Unexported
	})
	holdsUnexported := slices.ContainsFunc(slices.Collect(maps.Values(c.heldTypes())), func(t target.Symbol) bool {
		return t.Unexported
	})
	return !isImportable(c.target()) || c.hasGeneratedCode() || hasUnexportedCodec || holdsUnexported
}

// needsInternalPackage reports whether the target, the codec or a held type is named with an internal package.
func (c Case) needsInternalPackage() bool {
	pkg := c.target().Package
	if pkg == nil || pkg.Standard {
		return false
	}
	paths := append(slices.Collect(maps.Values(c.target().Imports)), pkg.ImportPath)
	for _, codec := range c.codecs() {
		paths = append(paths, codec.Package.ImportPath)
	}
	for _, held := range c.heldTypes() {
		paths = append(paths, held.Package.ImportPath)
	}
	return slices.ContainsFunc(paths, func(path string) bool {
		_, internal := build.InternalTo(path)
		return internal
	})
}

// needsProbePackage reports whether any of the tests calls the kit's package probe.
func (c Case) needsProbePackage() bool {
	for _, finding := range c.Findings {
		if slices.ContainsFunc(finding.Recipe.Edits, passesUnexportedField) {
			return true
		}
	}
	return false
}

// folder returns the name of the candidate's folder.
func (c Case) folder() string { return fspath.Shorten(withDashes(c.ID)) }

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
