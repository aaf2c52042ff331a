package framework

import (
	"fmt"
	"go/format"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/catalog"
)

// Lines returns the Go source that gives the framework a library through its setting. It is
// a whole file but for the package clause. What the library lacks is left to encoding/json.
// optionsPackage is the import path of the user's package that declares Options. If it is "", the lines declare their own.
func (f Framework) Lines(rules catalog.RewriteRules, optionsPackage string) (string, error) {
	w := &linesWriter{
		framework: f, rules: rules, optionsPackage: optionsPackage, imports: map[string]string{}, helpers: map[string]string{},
	}
	for _, importPath := range f.Setting.imports {
		w.imports[importPath] = ""
	}
	declarations := []string{os.Expand(f.Setting.template, w.function)}
	for _, name := range slices.Sorted(maps.Keys(w.helpers)) {
		declarations = append(declarations, w.helpers[name])
	}
	formatted, err := format.Source([]byte(w.importDeclaration() + strings.Join(declarations, "\n\n") + "\n"))
	if err != nil {
		return "", fmt.Errorf("the lines for %s are not valid Go: %w", f.Name, err)
	}
	return string(formatted), nil
}

// A linesWriter collects the imports and the helpers that a template comes to need.
type linesWriter struct {
	framework      Framework
	rules          catalog.RewriteRules
	optionsPackage string
	// imports maps an import path to the name that it must be given, or to "".
	imports map[string]string
	// helpers maps the $name of a helper to its declaration.
	helpers map[string]string
}

// function returns the source for a placeholder in a setting's template.
func (w *linesWriter) function(name string) string {
	if name == "Decoder.Decode" {
		if !w.rules.ReplacesMethod(name) {
			return "dec.Decode(v)"
		}
		return os.Expand(w.rules.Methods[name], w.resolve) + "(dec, v)"
	}
	if replacement := w.rules.Names[name]; replacement != "" {
		return os.Expand(replacement, w.resolve)
	}
	w.imports["encoding/json"] = ""
	return "json." + name
}

// resolve returns the source for a $name in the library's rules.
func (w *linesWriter) resolve(name string) string {
	if name == "any" {
		return name
	}
	if name == catalog.OptionsHelper && w.optionsPackage != "" {
		w.imports[w.optionsPackage] = ""
		return path.Base(w.optionsPackage) + "." + name
	}
	if importPath := w.rules.Imports[name]; importPath != "" {
		w.imports[importPath] = name
		return name
	}
	if _, isDeclared := w.helpers[name]; !isDeclared {
		w.helpers[name] = "" // the declaration refers to its own name
		w.helpers[name] = os.Expand(w.rules.Helpers[name], w.resolve)
	}
	// The patch may add a helper of the same name to the same package.
	return name + "For" + strings.ToUpper(w.framework.Name[:1]) + w.framework.Name[1:]
}

// importDeclaration lists the standard packages first, as goimports does.
func (w *linesWriter) importDeclaration() string {
	var standard, others strings.Builder
	for _, importPath := range slices.Sorted(maps.Keys(w.imports)) {
		name := w.imports[importPath]
		if name == path.Base(importPath) {
			name = ""
		}
		group := &standard
		if strings.Contains(importPath, ".") {
			group = &others
		}
		fmt.Fprintf(group, "%s %q\n", name, importPath)
	}
	return "import (\n" + strings.TrimSpace(standard.String()+"\n"+others.String()) + "\n)\n"
}
