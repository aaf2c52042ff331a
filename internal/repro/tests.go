package repro

import (
	_ "embed"
	"fmt"
	"go/format"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/terminal"
)

// helpersSource is the code that all tests share. It lacks the package clause, and
// has the placeholders MODULE and FOLDER in its imports.
//
//go:embed helpers.go.txt
var helpersSource string

var packageClause = regexp.MustCompile(`(?m)^package .*$`)

// testFiles returns a test file for each finding, and the files that those share.
//
// The tests and helpers are in an external test package. A copy of the user's package
// may declare json, clear or any other name that they use. Only the subject file, which
// has to see unexported names, is inside the package.
func (c Case) testFiles(modulePath string) (map[string]string, error) {
	packageName := "repro"
	if c.needsPackageCopy() {
		packageName = c.target().Package.Name
	}
	testPackage := packageName + "_test"

	helpers := strings.NewReplacer("MODULE", modulePath, "FOLDER", c.folder()).Replace(helpersSource)
	files := map[string]string{
		"repro_helpers_test.go": "package " + testPackage + "\n\n" + helpers,
		"repro_subject_test.go": c.subjectFile(packageName, modulePath),
	}
	for i, finding := range c.Findings {
		if finding.Recipe != nil {
			number := i + 1
			files[fmt.Sprintf("finding_%02d_test.go", number)] = c.findingFile(testPackage, modulePath, number, finding)
		}
	}
	for name, source := range files {
		formatted, err := format.Source([]byte(source))
		if err != nil {
			return nil, fmt.Errorf("--repro: writing %s for %s: %w", name, c.ID, err)
		}
		files[name] = string(formatted)
	}
	if c.generatedCode() != "" {
		files["repro_generated_test.go"] = packageClause.ReplaceAllString(c.generatedCode(), "package "+packageName)
	}
	return files, nil
}

// subjectFile returns the file that declares what is tested: the type ReproTarget and
// the function ReproCandidate.
func (c Case) subjectFile(packageName, modulePath string) string {
	target := c.target()
	imports := importSet{"reproCodec": modulePath + "/codec"}
	maps.Copy(imports, target.Imports)
	// Expr is written as inside the target's package. If that differs from how it is
	// written outside, a dot import makes it valid here.
	if target.Package != nil && !c.needsPackageCopy() && target.Name != target.Expr {
		imports["."] = target.Package.ImportPath
	}
	library, declarations := c.libraryCode(imports, modulePath)

	var source strings.Builder
	fmt.Fprintf(&source, "package %s\n\n%s\n", packageName, imports.declaration())
	fmt.Fprintf(&source, "type ReproTarget = %s\n\n%s\n\n", target.Expr, declarations)
	fmt.Fprintf(&source, "// ReproCandidate returns %s, which ran at %s with %s.\n",
		c.ID, c.Binary.Library.Version, c.Binary.Library.Go)
	fmt.Fprintf(&source, "func ReproCandidate() reproCodec.Codec { return %s.Configs[%q] }\n",
		library, c.Recipe.Candidate.Config.Name)
	return source.String()
}

// libraryCode returns an expression for the candidate's codec.Library, and any
// declarations that the expression needs. It adds what they import to imports.
func (c Case) libraryCode(imports importSet, modulePath string) (expr, declarations string) {
	if codec := c.Recipe.Codec; codec != nil {
		imports["reproLibrary"] = modulePath + "/codec"
		value := codec.Expr
		if isInCopy := c.codecIsInTargetPackage() && c.needsPackageCopy(); !isInCopy {
			imports["reproOwn"] = codec.Package.ImportPath
			value = "reproOwn." + value
		}
		if !codec.Variable {
			declarations = "var reproValue " + value
			value = "reproValue"
		}
		return fmt.Sprintf("reproLibrary.Single(%s.Marshal, %[1]s.Unmarshal)", value), declarations
	}

	candidate := c.Recipe.Candidate
	imports["reproLibrary"] = modulePath + "/codec/" + candidate.Adapter()
	if candidate.Library.Kind == catalog.Generated {
		imports[build.TwinLibrary] = candidate.Library.Module
		expr = "reproLibrary.Library(func" + build.NewTwin + ",\nfunc" + build.UnmarshalTwin + ")"
		return expr, build.DeclareTwin(c.target(), c.generatedCode() == "")
	}
	return "reproLibrary.Library()", ""
}

// findingFile returns the file with the test for one finding.
func (c Case) findingFile(packageName, modulePath string, number int, finding result.Finding) string {
	imports := importSet{"testing": "testing"}
	prepare := prepareFunc(finding.Recipe, imports, modulePath)
	call := fmt.Sprintf("reproEncode(t, %q, %s)", finding.Op, prepare)
	if finding.Op.Decodes() {
		input := stringLiteral(string(finding.Recipe.Input))
		call = fmt.Sprintf("reproDecode(t, %q, %s, %s)", finding.Op, input, prepare)
	}
	title := fmt.Sprintf("%s: %s %s.", c.ID, finding.Op, finding.Explanation)

	var source strings.Builder
	fmt.Fprintf(&source, "package %s\n\n%s\n", packageName, imports.declaration())
	// Escaping keeps a line break in the user's data from ending the comment.
	fmt.Fprintf(&source, "// %s\n//\n", terminal.Escape(title))
	fmt.Fprintf(&source, "//\twant %s\n", terminal.Escape(finding.Want))
	fmt.Fprintf(&source, "//\tgot  %s\n", terminal.Escape(finding.Got))
	fmt.Fprintf(&source, "func TestFinding%02d(t *testing.T) {\n%s\n}\n", number, call)
	return source.String()
}

// prepareFunc returns a function literal that builds the value that a probe starts
// from, or "nil" if that is the zero value. It adds what the code imports to imports.
func prepareFunc(recipe *probe.Probe, imports importSet, modulePath string) string {
	var body strings.Builder
	if len(recipe.Base) > 0 {
		fmt.Fprintf(&body, "reproFill(t, v, %s)\n", stringLiteral(string(recipe.Base)))
	}
	for _, edit := range recipe.Edits {
		body.WriteString(editCode(edit, imports, modulePath))
	}
	if body.Len() == 0 {
		return "nil"
	}
	return "func(v *reproTarget) {\n" + body.String() + "}"
}

// stringLiteral prefers backquotes, in which JSON is easier to read.
func stringLiteral(text string) string {
	if strconv.CanBackquote(text) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}

// An importSet maps the name of each package in a file to its import path.
type importSet map[string]string

func (s importSet) declaration() string {
	var specs []string
	for _, name := range slices.Sorted(maps.Keys(s)) {
		spec := strconv.Quote(s[name])
		if path.Base(s[name]) != name {
			spec = name + " " + spec
		}
		specs = append(specs, spec)
	}
	return "import (\n" + strings.Join(specs, "\n") + "\n)\n"
}
