package repro

import (
	"fmt"
	"strings"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/terminal"
)

// helpersFile is the name of the file with the code that a folder's tests share.
const helpersFile = "repro_helpers_test.go"

// A Finding is a finding that gets a test.
type Finding struct {
	result.Finding
	// Unused is set if neither the module nor the run makes the finding's call.
	Unused bool
	// number is its position, from 1, among the case's unused findings or among its others.
	number int
}

// FindingsOf returns all findings of a check.
func FindingsOf(check result.Check) []Finding {
	var all []Finding
	for _, f := range check.Findings {
		all = append(all, Finding{Finding: f})
	}
	for _, f := range check.UnusedFindings {
		all = append(all, Finding{Finding: f, Unused: true})
	}
	return all
}

// names returns those of the finding's test function and of its file.
func (f Finding) names() (function, file string) {
	word := "Finding"
	if f.Unused {
		word = "Unused"
	}
	return fmt.Sprintf("Test%s%02d", word, f.number), fmt.Sprintf("%s_%02d_test.go", strings.ToLower(word), f.number)
}

// testFiles returns a test file for each finding, and the helpers that those share.
// They are for a folder of the module, whose package has the name packageName.
//
// The tests and helpers are in an external test package. A copy of the user's package
// may declare json, clear or any other name that they use. Only the subject file, which
// has to see unexported names, is inside the package.
func (c Case) testFiles(modulePath, folder, packageName string) (map[string]string, error) {
	imports := standardImports()
	imports["codec"] = modulePath + "/codec"
	imports["probe"] = modulePath + "/probe"
	imports["subject"] = modulePath + "/" + folder
	fileWith := func(code string) string {
		return fmt.Sprintf("package %s_test\n\n%s\n%s", packageName, imports.usedIn(code).declaration(), code)
	}

	files := map[string]string{}
	var tests strings.Builder
	for _, f := range c.Findings {
		_, name := f.names()
		test := c.testFunction(f)
		files[name] = fileWith(test)
		tests.WriteString(test)
	}

	unneeded, build := otherBuildHelpers, ""
	if c.needsOtherBuild() {
		unneeded, build = sameBuildHelpers, c.buildFunctions()
	}
	helpers, err := helpersFor(tests.String(), unneeded)
	if strings.Contains(helpers, "baselineName") {
		build += fmt.Sprintf("// baselineName is what the candidate is compared with.\nconst baselineName = %q\n\n", c.baseline().ID.Title())
	}
	files[helpersFile] = fileWith(build + helpers)
	return files, err
}

// testFunction returns the test for one finding, with its comment.
func (c Case) testFunction(f Finding) string {
	var b block
	// Escaping keeps a line break in the user's data from ending the comment.
	b.line("// %s", terminal.Escape(fmt.Sprintf("%s: %s %s.", c.ID, f.Op, f.Explanation)))
	b.line("//")
	if f.With != "" {
		b.line("//\twith %s", terminal.Escape(f.With))
	}
	b.line("//\twant %s", terminal.Escape(f.Want))
	b.line("//\tgot  %s", terminal.Escape(f.Got))
	if f.Unused {
		b.line("//\n// This finding is unused: the module does not make this call, so it changes no verdict.")
	}

	name, _ := f.names()
	b.line("func %s(t *testing.T) {", name)
	test := test{
		Finding: f.Finding, block: &b,
		isBinary: c.Recipe.Candidate.Library.Binary, hasStandardBaseline: c.baseline().ID.IsStandard(),
	}
	if f.Type != "" {
		test.Op = f.Op.Plain() // a marshaler hands the value to JSON in that way, whatever the outer call is
	}
	// In another build, each test has a process of its own anyway.
	if test.needsOwnProcess() && !c.needsOtherBuild() {
		b.line("if ranInChild(t) {\nreturn\n}")
	}
	test.write()
	b.line("}")
	return b.String()
}
