package repro

import (
	_ "embed"
	"fmt"
	"go/format"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/terminal"
)

//go:embed helpers.go.txt
var helpers string

// tests returns a file for each finding, and those that they share. Only the subject is inside
// the package: a copy of the user's may declare json, clear or any other name that the tests use.
func (c Case) tests(modulePath string) (map[string]string, error) {
	name := "repro"
	if c.needsCopy() {
		name = c.Recipe.Targets[0].Package.Name
	}
	files := map[string]string{
		"repro_helpers_test.go": "package " + name + "_test\n\n" + strings.NewReplacer("MODULE", modulePath, "FOLDER", c.folder()).Replace(helpers),
		"repro_subject_test.go": c.subject(name, modulePath),
	}
	for i, f := range c.Findings {
		if f.Recipe != nil {
			files[fmt.Sprintf("finding_%02d_test.go", i+1)] = c.test(name+"_test", modulePath, i+1, f)
		}
	}
	for file, source := range files {
		formatted, err := format.Source([]byte(source))
		if err != nil {
			return nil, fmt.Errorf("--repro: writing %s for %s: %w", file, c.ID, err)
		}
		files[file] = string(formatted)
	}
	if c.Binary.Generated != "" {
		files["repro_generated_test.go"] = regexp.MustCompile(`(?m)^package .*$`).ReplaceAllString(c.Binary.Generated, "package "+name)
	}
	return files, nil
}

// subject returns the file that names the target and the candidate.
func (c Case) subject(name, modulePath string) string {
	target, candidate := c.Recipe.Targets[0], c.Recipe.Candidate
	imports := maps.Clone(target.Imports)
	if target.Package != nil && !c.needsCopy() && target.Name != target.Expr {
		imports["."] = target.Package.ImportPath
	}
	imports["reproLibrary"] = modulePath + "/codec/" + candidate.Adapter()
	declarations, library := "", "Library()"

	switch codec := c.Recipe.Codec; {
	case codec != nil:
		imports["reproLibrary"] = modulePath + "/codec"
		value := codec.Expr
		if !c.codecIsWithTarget() || !c.needsCopy() {
			imports["reproOwn"], value = codec.Package.ImportPath, "reproOwn."+value
		}
		if !codec.Variable {
			declarations, value = "var reproValue "+value, "reproValue"
		}
		library = fmt.Sprintf("Single(%s.Marshal, %[1]s.Unmarshal)", value)
	case candidate.Library.Kind == catalog.Generated:
		declarations = build.DeclareTwin(target, c.Binary.Generated == "")
		imports[build.TwinLibrary] = candidate.Library.Module
		library = "Library(func" + build.NewTwin + ",\nfunc" + build.UnmarshalTwin + ")"
	}

	imports["reproCodec"] = modulePath + "/codec"
	return fmt.Sprintf("package %s\n\n%s\ntype ReproTarget = %s\n\n%s\n\n// ReproCandidate returns %s, which ran at %s with %s.\n"+
		"func ReproCandidate() reproCodec.Codec { return reproLibrary.%s.Configs[%q] }\n",
		name, importBlock(imports), target.Expr, declarations, c.ID, c.Binary.Library.Version, c.Binary.Library.Go, library, candidate.Config.Name)
}

func importBlock(imports map[string]string) string {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(imports)) {
		as := name + " "
		if strings.HasSuffix("/"+imports[name], "/"+name) {
			as = ""
		}
		lines = append(lines, as+strconv.Quote(imports[name]))
	}
	return "import (\n" + strings.Join(lines, "\n") + "\n)\n"
}

func (c Case) test(name, modulePath string, number int, f result.Finding) string {
	var body strings.Builder
	imports := map[string]string{"testing": "testing"}
	if len(f.Recipe.Base) > 0 {
		fmt.Fprintf(&body, "reproFill(t, v, %s)\n", literal(string(f.Recipe.Base)))
	}
	for _, edit := range f.Recipe.Edits {
		body.WriteString(editCode(edit, imports, modulePath))
	}
	prepare := "nil"
	if body.Len() > 0 {
		prepare = "func(v *reproTarget) {\n" + body.String() + "}"
	}
	call := fmt.Sprintf("reproEncode(t, %q, %s)", f.Op, prepare)
	if f.Op.Decodes() {
		input := literal(string(f.Recipe.Input))
		call = fmt.Sprintf("reproDecode(t, %q, %s, %s)", f.Op, input, prepare)
	}
	return fmt.Sprintf("package %s\n\n%s\n// %s\n//\n//\twant %s\n//\tgot  %s\nfunc TestFinding%02d(t *testing.T) {\n%s\n}\n",
		name, importBlock(imports), terminal.Escape(fmt.Sprintf("%s: %s %s.", c.ID, f.Op, f.Explanation)),
		terminal.Escape(f.Want), terminal.Escape(f.Got), number, call)
}

func literal(text string) string {
	if strconv.CanBackquote(text) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}
