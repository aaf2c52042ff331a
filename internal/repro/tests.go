package repro

import (
	_ "embed"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/terminal"
)

// helpersSource is the code that all tests share. It lacks the package clause, and
// has the placeholders MODULE and FOLDER in its imports.
//
//go:embed helpers.go.txt
var helpersSource string

// testFiles returns a test file for each finding, and the helpers that those share.
// They are for a folder of the module, whose package has the name packageName.
//
// The tests and helpers are in an external test package. A copy of the user's package
// may declare json, clear or any other name that they use. Only the subject file, which
// has to see unexported names, is inside the package.
func (c Case) testFiles(modulePath, folder, packageName string) map[string]string {
	testPackage := packageName + "_test"
	helpers := strings.NewReplacer("MODULE", modulePath, "FOLDER", folder).Replace(helpersSource)
	files := map[string]string{"repro_helpers_test.go": "package " + testPackage + "\n\n" + helpers}
	for i, finding := range c.Findings {
		if finding.Recipe != nil {
			number := i + 1
			files[fmt.Sprintf("finding_%02d_test.go", number)] = c.findingFile(testPackage, modulePath, number, finding)
		}
	}
	return files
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
