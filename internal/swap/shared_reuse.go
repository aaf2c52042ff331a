package swap

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/lists"
)

// An earlierShared is a [sharedPackage] that an earlier patch has added.
type earlierShared struct {
	// dir is relative to the module's directory, with slashes.
	dir string
	// files leaves out the tests. They have types only if the package is part of the program.
	files []*file
}

// findEarlierShared fills in p.earlierShared. It reads the directories, because the code in scope need not import them.
func (p *Program) findEarlierShared() {
	for _, inModule := range lists.GroupBy(p.files, func(f *file) string { return f.pkg.Module.Path }) {
		module := inModule[0].pkg.Module
		parent := sharedParent(module)
		entries, _ := os.ReadDir(filepath.Join(module.Dir, parent)) // most modules have no such directory
		for _, entry := range entries {
			if entry.IsDir() && strings.HasPrefix(entry.Name(), helperFileName) {
				p.addIfShared(module, path.Join(parent, entry.Name()))
			}
		}
	}
}

// addIfShared adds the package in a directory of a module, if it has the comment of a shared package.
func (p *Program) addIfShared(module *gotool.Module, dir string) {
	files := p.filesIn(filepath.Join(module.Dir, dir))
	hasComment := slices.ContainsFunc(files, func(f *file) bool {
		return strings.Contains(strings.Join(strings.Fields(f.syntax.Doc.Text()), " "), sharedPurpose)
	})
	if !hasComment {
		return
	}
	for _, f := range files {
		f.isShared = true
	}
	p.earlierShared[module.Path] = append(p.earlierShared[module.Path], earlierShared{dir: dir, files: files})
}

// filesIn returns the Go files in a directory, other than tests and those that cannot be read.
func (p *Program) filesIn(dir string) []*file {
	entries, _ := os.ReadDir(dir)
	var files []*file
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), ".go") || strings.HasSuffix(entry.Name(), "_test.go") {
			continue
		}
		filePath := filepath.Join(dir, entry.Name())
		if f := p.fileByPath[filePath]; f != nil {
			files = append(files, f)
		} else if f, err := p.parse(filePath); err == nil {
			files = append(files, f)
		}
	}
	return files
}

// names returns the names that the package declares.
func (e earlierShared) names() map[string]bool {
	names := map[string]bool{}
	for _, f := range e.files {
		for _, name := range f.packageLevelNames() {
			names[name] = true
		}
	}
	return names
}

// canReuse reports whether a package was written from the same rules: it has some of
// their helpers, each with the same code, and this rewrite leaves it as it is.
func (r *rewriter) canReuse(e earlierShared) bool {
	hasHelper := false
	for _, f := range e.files {
		for _, name := range f.packageLevelNames() {
			template := r.rules.Helpers[name]
			if template != "" && !r.hasSharedHelper(f, template) {
				return false
			}
			hasHelper = hasHelper || template != ""
		}
	}
	return hasHelper && !r.swapsIn(e)
}

func (r *rewriter) swapsIn(e earlierShared) bool {
	return slices.ContainsFunc(e.files, func(f *file) bool { return slices.ContainsFunc(f.uses, r.isSwapped) })
}

// hasSharedHelper reports whether a file of a shared package has the code of a helper.
func (r *rewriter) hasSharedHelper(f *file, template string) bool {
	importsAll := true
	wanted := os.Expand(template, func(name string) string {
		importPath := r.rules.Imports[name]
		if importPath == "" {
			return name
		}
		spec := f.importOf(importPath)
		if spec == nil {
			importsAll = false
			return name
		}
		return f.importName(spec)
	})
	return importsAll && f.hasCode(wanted)
}

// isSetUpEarlier reports whether a use is part of how a shared package sets up its library. That takes the library
// itself, and the options and types of encoding/json. The other uses there are calls that can be switched as usual.
func (r *rewriter) isSetUpEarlier(u use) bool {
	if len(r.program.earlierShared) == 0 || !r.program.fileAt(u.expr.Pos()).isShared {
		return false
	}
	if u.library != standardLibrary {
		return slices.Contains(r.rules.LibraryImports(), r.program.sources.named(u.library).Package)
	}
	isStream := u.isStreamMethod() || streamKind{name: u.name}.isStream()
	return u.operation() == "" && !isStream
}

// otherSharedSites lists the shared packages whose callers stay with another library or with other options.
func (r *rewriter) otherSharedSites() []Site {
	var sites []Site
	for _, earlier := range slices.Concat(slices.Collect(maps.Values(r.program.earlierShared))...) {
		if r.canReuse(earlier) || r.swapsIn(earlier) {
			continue
		}
		syntax := earlier.files[0].syntax
		site := r.program.site(syntax.Package, "package "+syntax.Name.Name)
		sites = append(sites, site.because(reason{code: sharedPackageDiffers}))
	}
	return sites
}
