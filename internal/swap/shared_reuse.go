package swap

import (
	"go/ast"
	"go/types"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/catalog"
)

// An earlierShared is a [sharedPackage] that an earlier patch has added.
type earlierShared struct {
	// dir is relative to the module's directory, with slashes.
	dir string
	// files leaves out the tests. They have types only if they are rewritten.
	files []*file
	// declared has what its variable Options says.
	declared declaredOptions
	// options is set if the library is json/v2. The package is then a source, and its files are not rewritten.
	options *SharedOptions
}

// findEarlierShared fills in p.earlierShared, and adds to p.sources.
func (p *Program) findEarlierShared(cache *parseCache) {
	for _, module := range p.scope.swappedModules() {
		for _, earlier := range earlierSharedIn(module.Dir, cache) {
			p.earlierShared[module.Path] = append(p.earlierShared[module.Path], earlier)
			if earlier.options != nil {
				p.sources = append(p.sources, catalog.Source{Library: SharedSource, Package: path.Join(module.Path, earlier.dir)})
			}
		}
	}
}

// earlierSharedIn returns the packages of a module that have the comment of a shared
// package. It reads the directories, because the code in scope need not import them.
func earlierSharedIn(moduleDir string, cache *parseCache) []earlierShared {
	hasComment := func(f *file) bool {
		return strings.Contains(strings.Join(strings.Fields(f.syntax.Doc.Text()), " "), sharedPurpose)
	}
	var found []earlierShared
	for _, dir := range possibleSharedDirs(moduleDir) {
		files := filesIn(filepath.Join(moduleDir, dir), cache)
		if !slices.ContainsFunc(files, hasComment) {
			continue
		}
		for _, f := range files {
			f.isShared = true
		}
		declared := readOptions(files)
		found = append(found, earlierShared{dir: dir, files: files, declared: declared, options: declared.asSource(files)})
	}
	return found
}

// possibleSharedDirs returns a module's directories that are named like a shared package, relative to its own.
func possibleSharedDirs(moduleDir string) []string {
	parent := sharedParent(moduleDir)
	entries, _ := os.ReadDir(filepath.Join(moduleDir, parent)) // most modules have no such directory
	var dirs []string
	for _, entry := range entries {
		if entry.IsDir() && strings.HasPrefix(entry.Name(), helperFileName) {
			dirs = append(dirs, path.Join(parent, entry.Name()))
		}
	}
	return dirs
}

// filesIn returns the Go files in a directory, other than tests and those that cannot be read.
func filesIn(dir string, cache *parseCache) []*file {
	var files []*file
	for _, path := range goFilesIn(dir) {
		if f, err := cache.parse(path); err == nil {
			files = append(files, f)
		}
	}
	return files
}

// goFilesIn returns the paths of the Go files in a directory, other than tests.
func goFilesIn(dir string) []string {
	entries, _ := os.ReadDir(dir)
	var paths []string
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ".go") && !strings.HasSuffix(entry.Name(), "_test.go") {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

// names returns the names that the package declares.
func (e earlierShared) names() map[string]bool {
	names := map[string]bool{}
	for _, f := range e.files {
		for _, name := range f.helperNames() {
			names[name] = true
		}
	}
	return names
}

// helperNames returns what a file declares, as in the keys of the rules' helpers: with methods such as "Decoder.More".
func (f *file) helperNames() []string {
	names := f.packageLevelNames()
	for _, decl := range f.syntax.Decls {
		if method, ok := decl.(*ast.FuncDecl); ok && method.Recv.NumFields() == 1 {
			receiver := strings.TrimPrefix(types.ExprString(method.Recv.List[0].Type), "*")
			names = append(names, receiver+"."+method.Name.Name)
		}
	}
	return names
}

// canReuse reports whether a package was written from the same rules: it has some of
// their helpers, each with the same code, and this rewrite leaves it as it is.
// The user may edit the options of json/v2, so those need only be the same set.
func (r *rewriter) canReuse(e earlierShared) bool {
	hasSameOptions := e.declared.isComplete && r.rules.HasV2OptionsOf(e.declared.library)
	hasHelper := false
	for _, f := range e.files {
		for _, name := range f.helperNames() {
			template := r.rules.Helpers[name]
			if template == "" || name == optionsVariable && hasSameOptions {
				continue
			}
			if !r.hasSharedHelper(f, template) {
				return false
			}
			hasHelper = true
		}
	}
	return hasHelper && !r.swapsIn(e)
}

func (r *rewriter) swapsIn(e earlierShared) bool {
	return slices.ContainsFunc(e.files, func(f *file) bool { return slices.ContainsFunc(f.uses, r.isSwapped) })
}

// isOfReusedPackage reports whether a use refers to the shared package that the rules would write.
func (r *rewriter) isOfReusedPackage(u use) bool {
	earlier := r.program.sharedSourceOf(u)
	if earlier == nil {
		return false
	}
	isReused, isKnown := r.reusedSources[earlier.options.Dir]
	if !isKnown {
		isReused = r.canReuse(*earlier)
		r.reusedSources[earlier.options.Dir] = isReused
	}
	return isReused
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

// isSetUpEarlier reports whether a use is in a shared package from an earlier patch, and must stay for that
// package to work. Two kinds must: a use of the library that the rules switch to, and an option or a data type of
// encoding/json. Any other use there, such as a call of json.Marshal, is switched as it is in other packages.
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
		losesCallers := earlier.options != nil && r.selects(SharedSource)
		if losesCallers || r.canReuse(earlier) || r.swapsIn(earlier) {
			continue
		}
		syntax := earlier.files[0].syntax
		site := r.program.site(syntax.Package, "package "+syntax.Name.Name)
		sites = append(sites, site.because(reason{code: sharedPackageDiffers}))
	}
	return sites
}
