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
)

// helpers is the declarations that are added to one package, for a configuration
// that no name of the library's stands for. They become the user's own code.
type helpers struct {
	*rewriter
	// first is a file of the package, and all has them all.
	first *file
	all   []*file
	// topLevel has the names in the package's scope, and taken all that a helper must avoid.
	topLevel, taken map[string]bool
	sources, names  map[string]string
	// forTests has an entry for each helper in use, which is set if only tests use it.
	forTests map[string]bool
}

func (r *rewriter) helpersFor(f *file) *helpers {
	id := f.packageID()
	if r.helpers[id] == nil {
		r.helpers[id] = r.newHelpers(f)
	}
	return r.helpers[id]
}

func (r *rewriter) newHelpers(first *file) *helpers {
	h := &helpers{
		rewriter: r, first: first, topLevel: map[string]bool{}, taken: map[string]bool{},
		sources: map[string]string{}, names: map[string]string{}, forTests: map[string]bool{},
	}
	maps.Copy(h.sources, r.to.Helpers)
	for _, f := range r.files {
		if f.packageID() != first.packageID() {
			continue
		}
		h.all = append(h.all, f)
		maps.Copy(h.taken, f.declared)
		for _, spec := range f.syntax.Imports {
			h.taken[f.nameOf(spec)] = true
		}
		for name := range f.declared {
			if f.pkg.types.Scope().Lookup(name) != nil {
				h.topLevel[name] = true
			}
		}
	}
	// The patch has to compile with other build tags too.
	for _, f := range r.unbuilt {
		if f.packageID() == first.packageID() {
			for _, name := range f.topLevelNames() {
				h.topLevel[name], h.taken[name] = true, true
			}
		}
	}
	return h
}

// use returns a helper's name in the package, and notes that a file needs it.
func (h *helpers) use(helper string, by *file) string {
	if h.names[helper] == "" {
		h.names[helper] = fresh(helper, h.taken)
	}
	if onlyTests, used := h.forTests[helper]; !used || onlyTests && !by.isTest() {
		h.forTests[helper] = by.isTest()
		os.Expand(h.sources[helper], func(name string) string {
			if h.sources[name] != "" {
				h.use(name, by)
			}
			return ""
		})
	}
	return h.names[helper]
}

func (h *helpers) files() []Change {
	var changes []Change
	for _, tests := range []bool{false, true} {
		imports := &importSet{names: map[string]string{}, taken: maps.Clone(h.topLevel)}
		var body strings.Builder
		for _, helper := range slices.Sorted(maps.Keys(h.forTests)) {
			if h.forTests[helper] == tests {
				body.WriteString("\n" + os.Expand(h.sources[helper], func(name string) string { return h.resolve(name, imports) }) + "\n")
			}
		}
		if body.Len() > 0 {
			source := fmt.Appendf(nil, "%spackage %s\n\n%s\n%s", h.constraint(tests), h.first.syntax.Name.Name, importBlock(imports.addTo(nil), false), &body)
			changes = append(changes, Change{Path: h.fileName(tests), Module: h.first.pkg.Module, New: source, Located: source})
		}
	}
	return changes
}

func (h *helpers) resolve(name string, imports *importSet) string {
	switch {
	case name == "any" && (h.topLevel[name] || version.Compare("go"+h.first.pkg.Module.GoVersion, "go1.18") < 0):
		return "interface{}"
	case name == "any":
		return name
	case name == counterName:
		return imports.name(name, h.counter)
	case h.to.Imports[name] != "":
		return imports.name(name, h.to.Imports[name])
	}
	return h.names[name]
}

// constraint keeps the new file from making a package where there was none.
func (h *helpers) constraint(tests bool) string {
	if h.counter != "" {
		return "//go:build go1.26\n\n" // for generics, under any go line
	}
	var either constraint.Expr
	for _, f := range h.all {
		if f.isTest() && !tests {
			continue
		}
		switch own := buildConstraint(f.syntax); {
		case own == nil:
			return ""
		case either == nil:
			either = own
		case !strings.Contains(" || "+either.String()+" || ", " || "+own.String()+" || "):
			either = &constraint.OrExpr{X: either, Y: own}
		}
	}
	return "//go:build " + either.String() + "\n\n"
}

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

func (h *helpers) fileName(tests bool) string {
	if h.counter != "" {
		// Variables are set in the order of their files, and the user's may need these.
		return filepath.Join(h.first.pkg.Dir, "0_marshalbench_sites.go")
	}
	suffix := ".go"
	if tests && strings.HasSuffix(h.first.syntax.Name.Name, "_test") {
		suffix = "_external_test.go"
	} else if tests {
		suffix = "_test.go"
	}
	for taken := map[string]bool{}; ; {
		path := filepath.Join(h.first.pkg.Dir, fresh("jsoncodec", taken)+suffix)
		if _, err := os.Lstat(path); err != nil {
			return path
		}
	}
}
