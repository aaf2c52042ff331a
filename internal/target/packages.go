package target

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/suggest"
)

const constraintsAdvice = "set them with --tags, or CGO_ENABLED=1 for cgo"

// find returns the package of a spec. A package that does not compile is found:
// the compiler explains that better than go list does.
func (r Resolver) find(ctx context.Context, spec Spec) (*gotool.Package, error) {
	dir := spec.Dir(r.Dir)
	shown := cmp.Or(spec.Package, "this directory")
	if dir != "" && !r.InModule {
		return nil, fmt.Errorf("%s is not in a Go module; "+
			"run marshalbench in your module, or give its directory with -C", shown)
	}
	packages, err := r.List(ctx, cmp.Or(dir, spec.Package))
	if err != nil {
		return nil, err
	}
	if len(packages) != 1 {
		return nil, fmt.Errorf("%s does not name one package", shown)
	}
	pkg := packages[0]
	switch {
	case len(pkg.Files()) > 0:
		return pkg, nil
	case len(pkg.IgnoredGoFiles) > 0:
		return nil, fmt.Errorf("build constraints exclude every file in %s; %s", shown, constraintsAdvice)
	case pkg.Error != nil && !meansMissing(pkg.Error.Err):
		return nil, fmt.Errorf("loading %s: %s", shown, pkg.Error.Err)
	case spec.Package == "":
		return nil, fmt.Errorf("this directory has no Go package to look for %s in%s",
			spec.Expr, r.hintDeclaring(ctx, spec.Expr))
	}
	return nil, fmt.Errorf("there is no package %s%s", shown, r.hintPackage(ctx, spec))
}

// meansMissing tells go list's ways to say "no such package" from other
// trouble, such as a failed download, which the user needs to read in full.
func meansMissing(message string) bool {
	return slices.ContainsFunc([]string{
		"no Go files", "directory not found", "no such file", "is not in std", "no required module provides",
		"cannot find module providing", "does not contain package", "malformed import path",
	}, func(phrase string) bool { return strings.Contains(message, phrase) })
}

// userPackages returns the packages of the user's modules. They are only for
// hints, so it returns none if they cannot be listed.
func (r Resolver) userPackages(ctx context.Context) []*gotool.Package {
	packages, _ := r.List(ctx, "work")
	return slices.DeleteFunc(packages, func(p *gotool.Package) bool {
		return p.Module == nil || strings.HasPrefix(p.Module.Path, "marshalbench.invalid/")
	})
}

// relative returns a package's directory as the user would type it.
func (r Resolver) relative(p *gotool.Package) string {
	dir, err := filepath.Rel(r.Dir, p.Dir)
	if err != nil {
		return p.ImportPath
	}
	dir = filepath.ToSlash(dir)
	if !strings.HasPrefix(dir, ".") {
		dir = "./" + dir
	}
	return dir
}

// hintPackage returns the end of an error message, which suggests the package that was meant.
func (r Resolver) hintPackage(ctx context.Context, spec Spec) string {
	var names []string
	for _, p := range r.userPackages(ctx) {
		if p.Name == path.Base(spec.Package) {
			return suggest.Offer(r.relative(p))
		}
		names = append(names, r.relative(p), p.ImportPath)
		names = append(names, p.Imports...)
	}
	if spec.Dir(r.Dir) != "" {
		return suggest.Hint(spec.Package, names)
	}
	if standard := r.standard(ctx, spec.Package); standard != "" {
		return suggest.Offer(standard)
	}
	return suggest.HintOr(spec.Package, names, "a directory starts with ./, and a dependency must be in your go.mod")
}

// NearestOwnPackage returns the package of the user's that a mistyped name may stand for, or "".
func (r Resolver) NearestOwnPackage(ctx context.Context, typed string) string {
	var names []string
	for _, p := range r.userPackages(ctx) {
		names = append(names, r.relative(p), p.ImportPath)
	}
	return suggest.Nearest(typed, names)
}

// hintDeclaring returns the end of an error message, which suggests a package that declares the type.
func (r Resolver) hintDeclaring(ctx context.Context, expr string) string {
	name := strings.TrimLeft(expr, "[]*")
	for _, p := range r.userPackages(ctx) {
		if _, ok := scopeOf(p.Dir, p.Files()).kinds[name]; !ok {
			continue
		}
		if name == expr {
			return suggest.Offer(r.relative(p) + "." + expr)
		}
		return suggest.Offer(r.relative(p) + ":" + expr)
	}
	return "; " + forms
}

// importOf returns the package that a name such as time stands for: one that
// pkg imports under that name, or else a standard one.
func (r Resolver) importOf(ctx context.Context, pkg *gotool.Package, name string, spec Spec) (string, error) {
	files, _ := parseFiles(pkg.Dir, pkg.Files())
	for _, file := range files {
		for _, imported := range file.Imports {
			if imported.Name != nil && imported.Name.Name == name {
				return strconv.Unquote(imported.Path.Value)
			}
		}
	}
	if len(pkg.Imports) > 0 {
		imports, err := r.List(ctx, pkg.Imports...)
		if err != nil {
			return "", err
		}
		if i := slices.IndexFunc(imports, func(p *gotool.Package) bool { return p.Name == name }); i >= 0 {
			return imports[i].ImportPath, nil
		}
	}
	if standard := r.standard(ctx, name); standard != "" {
		return standard, nil
	}
	for _, p := range r.userPackages(ctx) {
		if p.Name == name {
			return "", fmt.Errorf("%s is not imported where %s is looked up%s",
				name, spec.Expr, suggest.Offer(r.relative(p)+":"+strings.ReplaceAll(spec.Expr, name+".", "")))
		}
	}
	return "", fmt.Errorf("%s in %s is neither a standard package nor one that the type's package imports",
		name, spec.Expr)
}

// standard returns the shortest import path in the standard library with the given name.
func (r Resolver) standard(ctx context.Context, name string) string {
	packages, _ := r.List(ctx, "std") // the caller reports that nothing was found
	found := ""
	for _, p := range packages {
		public := !strings.Contains(p.ImportPath, "internal") && !strings.HasPrefix(p.ImportPath, "vendor/")
		if p.Name == name && public && (found == "" || len(p.ImportPath) < len(found)) {
			found = p.ImportPath
		}
	}
	return found
}
