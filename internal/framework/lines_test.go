package framework

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/lists"
)

// A story compiles and runs echo's lines. This test covers the other frameworks and
// candidates as far as it can without their code: each name is declared, and each import is used.
func TestLinesAreCompleteForEveryCandidate(t *testing.T) {
	frameworks := lists.Filter(All(), func(f Framework) bool { return !f.HasTags() })
	withOptions, err := catalog.Parse("jsonv2:Deterministic")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range append(lists.Filter(catalog.All(), catalog.Candidate.CanRewrite), withOptions) {
		rules, err := c.RewriteRules(false)
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range frameworks {
			lines, err := f.Lines(rules, "")
			if err != nil {
				t.Fatalf("%s: %v", c.ID(), err)
			}
			for _, problem := range problemsIn(t, f, lines) {
				t.Errorf("%s for %s: %s in\n%s", c.ID(), f.Module, problem, lines)
			}
			if module := c.Library.Module; !strings.Contains(lines, `"`+module) {
				t.Errorf("%s for %s: the lines do not import %s:\n%s", c.ID(), f.Module, module, lines)
			}
		}
	}
}

func TestLinesTakeTheOptionsFromTheSharedPackage(t *testing.T) {
	c, err := catalog.Parse("jsonv2:Deterministic")
	if err != nil {
		t.Fatal(err)
	}
	rules, err := c.RewriteRules(false)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range lists.Filter(All(), func(f Framework) bool { return !f.HasTags() }) {
		lines, err := f.Lines(rules, "example.com/app/internal/jsoncodec2")
		if err != nil {
			t.Fatal(err)
		}
		problems := problemsIn(t, f, lines)
		if len(problems) > 0 || !strings.Contains(lines, "jsoncodec2.Options") || strings.Contains(lines, "Deterministic") {
			t.Errorf("%s: %v in\n%s", f.Module, problems, lines)
		}
	}
}

// problemsIn type-checks lines against packages that are empty, and returns the errors that do not come from that.
func problemsIn(t *testing.T, f Framework, lines string) []string {
	t.Helper()
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "lines.go", "package app\n"+lines, 0)
	if err != nil {
		t.Fatal(err)
	}
	var problems []string
	config := types.Config{Importer: emptyPackages{f}, Error: func(err error) {
		typeError, _ := errors.AsType[types.Error](err)
		message := typeError.Msg
		isInPackage := strings.HasPrefix(message, "undefined: ") && strings.Contains(message, ".")
		if !isInPackage {
			problems = append(problems, message)
		}
	}}
	_, _ = config.Check("app", positions, []*ast.File{file}, nil) // Error has got them all
	return problems
}

type emptyPackages struct{ framework Framework }

func (e emptyPackages) Import(path string) (*types.Package, error) {
	name := path[strings.LastIndex(path, "/")+1:]
	if path == e.framework.Module {
		name = e.framework.Name
	}
	pkg := types.NewPackage(path, name)
	pkg.MarkComplete()
	return pkg, nil
}
