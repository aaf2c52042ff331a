package repro

import (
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
	Recipe   build.Recipe
	Binary   *build.Binary
	Findings []result.Finding
}

func (c Case) target() target.Symbol { return c.Recipe.Targets[0] }

// generatedCode returns the code that the library generated for the target, or "".
func (c Case) generatedCode() string { return c.Binary.Generated[c.target().ID()] }

// hasOwnVersion reports whether the user asked for a version or a toolchain after "@".
func (c Case) hasOwnVersion() bool { return c.Recipe.Candidate.ID().Version != "" }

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
	hasGeneratedCode := c.generatedCode() != ""
	hasUnexportedCodec := c.codecIsInTargetPackage() && c.Recipe.Codec.Unexported
	return !isImportable(c.target()) || hasGeneratedCode || hasUnexportedCodec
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

// folder returns the id with "-" for everything but ASCII letters and digits.
func (c Case) folder() string {
	return strings.Map(func(r rune) rune {
		if r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return '-'
	}, c.ID)
}

// files returns all the files in the case's folder, by name.
func (c Case) files(modulePath string) (map[string]string, error) {
	files, err := c.testFiles(modulePath)
	if err != nil {
		return nil, err
	}
	if c.needsPackageCopy() {
		copied, err := readPackage(c.target().Package)
		if err != nil {
			return nil, err
		}
		maps.Copy(files, copied)
	}
	return files, nil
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
