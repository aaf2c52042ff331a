package swap

import (
	"fmt"
	"go/ast"
	"go/build/constraint"
	"go/version"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/gotool"
)

// helperFileName starts the name of each file of helpers, and of each [sharedPackage].
const helperFileName = "jsoncodec"

func (f *file) isHelperFile() bool { return strings.HasPrefix(filepath.Base(f.path), helperFileName) }

// newFiles returns the files that declare the helpers in use: at most one
// ordinary file, and one test file for the helpers that only tests use.
func (h *helperSet) newFiles() []Change {
	var changes []Change
	for _, forTests := range []bool{false, true} {
		imports := newImportSet(h.packageNames)
		declarations := h.declarations(forTests, imports)
		if declarations == "" {
			continue
		}
		source := fmt.Appendf(nil, "%spackage %s\n\n%s\n%s",
			h.buildLine(forTests), h.packageName(), importDeclaration(imports.insertAdded(nil), false), declarations)
		changes = append(changes, Change{Path: h.newPath(forTests), Module: h.file.pkg.Module, New: source, Located: source})
	}
	return changes
}

func (h *helperSet) packageName() string { return h.file.syntax.Name.Name }

// declarations returns the source of the helpers for one file, and adds what they import to imports.
func (h *helperSet) declarations(forTests bool, imports *importSet) string {
	resolve := func(name string) string { return h.resolve(name, imports) }
	var source strings.Builder
	for _, name := range slices.Sorted(maps.Keys(h.used)) {
		helper := h.used[name]
		if !helper.exists && helper.testsOnly == forTests {
			fmt.Fprintf(&source, "\n%s\n", os.Expand(h.templates[name], resolve))
		}
	}
	return source.String()
}

// resolve returns the source for a $name in a helper.
func (h *helperSet) resolve(name string, imports *importSet) string {
	switch name {
	case "any":
		return emptyInterface(h.file.pkg.Module, h.packageNames)
	case counterImport:
		return imports.nameFor(h.rewriter.counterPackage, name)
	}
	if path := h.rewriter.rules.Imports[name]; path != "" {
		return imports.nameFor(path, name)
	}
	if h.rewriter.isShared(name) {
		return h.shared().refer(name, imports)
	}
	return h.used[name].identifier
}

// emptyInterface returns the source for $any in a package that declares packageNames.
func emptyInterface(module *gotool.Module, packageNames map[string]bool) string {
	predatesAny := version.Compare("go"+module.GoVersion, "go1.18") < 0
	if predatesAny || packageNames["any"] {
		return "interface{}"
	}
	return "any"
}

// buildLine returns the //go:build line of a new file, or "" if it needs none.
//
// If all the package's files have build constraints, the new file is built only
// when one of them is. Otherwise it would create the package on platforms that
// did not have it.
func (h *helperSet) buildLine(forTests bool) string {
	if h.rewriter.isCounting() {
		// The counter is generic. This allows generics whatever the module's go line says.
		return "//go:build go1.26\n\n"
	}
	var anyFile constraint.Expr
	for _, f := range h.files {
		if f.isTest() && !forTests {
			continue
		}
		expr := buildConstraint(f.syntax)
		switch {
		case expr == nil:
			return ""
		case anyFile == nil:
			anyFile = expr
		case !hasAlternative(anyFile, expr):
			anyFile = &constraint.OrExpr{X: anyFile, Y: expr}
		}
	}
	return "//go:build " + anyFile.String() + "\n\n"
}

// hasAlternative reports whether expr is already among the alternatives of "a || b || …".
func hasAlternative(alternatives, expr constraint.Expr) bool {
	const or = " || "
	return strings.Contains(or+alternatives.String()+or, or+expr.String()+or)
}

// buildConstraint returns a file's build constraint, or nil.
func buildConstraint(syntax *ast.File) constraint.Expr {
	for _, group := range syntax.Comments {
		for _, comment := range group.List {
			if expr, err := constraint.Parse(comment.Text); err == nil && comment.Pos() < syntax.Package {
				return expr
			}
		}
	}
	return nil
}

// newPath returns the path for a new file of helpers.
func (h *helperSet) newPath(forTests bool) string {
	dir := h.file.pkg.Dir
	if h.rewriter.isCounting() {
		// Variables are initialized in the order of their files. This name sorts
		// first, because the user's initializers may call the counted functions.
		return filepath.Join(dir, "0_marshalbench_sites.go")
	}
	suffix := ".go"
	if forTests {
		suffix = "_test.go"
		if strings.HasSuffix(h.packageName(), "_test") {
			suffix = "_external_test.go"
		}
	}
	return freeHelperPath(dir, suffix)
}

// freeHelperPath returns the path of a file of helpers that a directory does not have yet.
func freeHelperPath(dir, suffix string) string {
	tried := map[string]bool{}
	for {
		path := filepath.Join(dir, takeName(helperFileName, tried)+suffix)
		if _, err := os.Lstat(path); err != nil {
			return path
		}
	}
}
