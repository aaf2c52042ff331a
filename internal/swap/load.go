package swap

import (
	"context"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/lists"
)

const encodingJSON = "encoding/json"

// A Scope is the code to rewrite, together with everything that it imports.
type Scope struct {
	// Packages is the output of go list -deps, which puts a package after its imports.
	Packages []*gotool.Package
	// Swapped reports whether a package is to be rewritten.
	Swapped func(*gotool.Package) bool
	// Own reports whether such a package is in one of the user's modules.
	Own func(*gotool.Package) bool
	// Unbuilt are the paths of Go files that build constraints leave out.
	Unbuilt []string
	// Name returns the name under which a file is shown to the user.
	Name func(path string) string
}

// A Program is code that has been analysed, and can be rewritten for any library, or for several at once.
type Program struct {
	scope Scope
	fset  *token.FileSet
	// packages maps an import path to its package, for dependencies too.
	packages map[string]*loadedPackage
	// files are the files to rewrite, and fileByPath indexes them.
	files      []*file
	fileByPath map[string]*file
	unbuilt    []unbuiltFile
	sources    sourceSet
	// useByEnd indexes the uses in all files by the end of their expression.
	useByEnd map[token.Pos]*use
	streams  *streamGroups
	// earlierShared has the shared packages that earlier patches have added, by the path of their module.
	earlierShared map[string][]earlierShared
}

// A loadedPackage is a package with its types.
type loadedPackage struct {
	*gotool.Package
	types *types.Package
	// files are its files to rewrite. A dependency has none.
	files     []*file
	hasErrors bool
	// checked is closed when type checking has ended, and the fields above may be read.
	checked chan struct{}
}

// Load analyses the code in scope.
//
// It type-checks everything from source and ignores type errors. So nothing has
// to be compiled first, and it works with a Go release whose export data this
// program could not read. If the result is wrong, the compiler reports it later.
func Load(ctx context.Context, scope Scope) (*Program, error) {
	p := &Program{
		scope:      scope,
		fset:       token.NewFileSet(),
		packages:   map[string]*loadedPackage{},
		fileByPath: map[string]*file{},
		sources:    catalog.Sources(),
		useByEnd:   map[token.Pos]*use{},

		earlierShared: map[string][]earlierShared{},
	}
	packages := scope.packagesToLoad()
	cache := &parseCache{program: p}
	p.findEarlierShared(cache)
	if err := p.checkAll(ctx, packages, cache); err != nil {
		return nil, err
	}
	for _, pkg := range packages {
		for _, f := range pkg.files {
			p.files = append(p.files, f)
			p.fileByPath[f.path] = f
		}
	}
	p.loadUnbuilt()
	for _, u := range p.allUses() {
		p.useByEnd[u.expr.End()] = u
	}
	p.findPresetVariables()
	p.streams = p.traceStreams()
	p.resolveOrigins()
	return p, nil
}

// HasStreams reports whether the code uses a Decoder, an Encoder or another traced type. Only then can
// code outside the scope affect what is swapped inside it.
func (p *Program) HasStreams() bool { return len(p.streams.requirements) > 0 }

// Inputs returns the paths of all the files that [Load] reads.
func (s Scope) Inputs() []string {
	paths := slices.Clone(s.Unbuilt)
	for _, pkg := range s.packagesToLoad() {
		for _, name := range pkg.Files() {
			paths = append(paths, filepath.Join(pkg.Dir, name))
		}
	}
	for _, module := range s.swappedModules() {
		for _, dir := range possibleSharedDirs(module.Dir) {
			paths = append(paths, goFilesIn(filepath.Join(module.Dir, dir))...)
		}
	}
	return paths
}

// swappedModules returns the modules that have a package to rewrite.
func (s Scope) swappedModules() []*gotool.Module {
	byModule := lists.GroupBy(lists.Filter(s.Packages, s.Swapped), func(pkg *gotool.Package) string { return pkg.Module.Path })
	return lists.Map(byModule, func(packages []*gotool.Package) *gotool.Module { return packages[0].Module })
}

// packagesToLoad returns the packages whose types are needed, each after its imports.
func (s Scope) packagesToLoad() []*loadedPackage {
	var packages []*loadedPackage
	needed := map[string]bool{}
	// Going backward visits a package after all the packages that import it.
	for _, pkg := range slices.Backward(s.Packages) {
		isRoot := !pkg.DepOnly || s.Swapped(pkg)
		if pkg.IsTestMain() || !isRoot && !needed[pkg.ImportPath] {
			continue
		}
		packages = append(packages, &loadedPackage{Package: pkg, checked: make(chan struct{})})
		for _, path := range pkg.Imports {
			if !pkg.Standard || !isImplementationDetail(path) {
				needed[path] = true
			}
		}
	}
	slices.Reverse(packages)
	return packages
}

// isImplementationDetail reports whether a package that the standard library
// imports can be skipped to save time. These are large, and add nothing to the
// API of the packages that import them.
func isImplementationDetail(path string) bool {
	return strings.Contains(path, "internal/") || strings.HasPrefix(path, "vendor/") ||
		path == "runtime" || path == "syscall" || path == "unicode"
}

// checkAll type-checks the packages in parallel, and adds them to p.packages.
func (p *Program) checkAll(ctx context.Context, packages []*loadedPackage, cache *parseCache) error {
	var group errgroup.Group
	group.SetLimit(2 * runtime.GOMAXPROCS(0))
	for _, pkg := range packages {
		// A package sees only those that were started before it, so an import
		// cycle cannot make two of them wait for each other.
		imports := map[string]*loadedPackage{}
		for _, path := range pkg.Imports {
			imports[path] = p.packages[path]
		}
		p.packages[pkg.ImportPath] = pkg
		group.Go(func() error {
			defer close(pkg.checked)
			if err := ctx.Err(); err != nil {
				return err
			}
			return p.check(pkg, imports, cache)
		})
	}
	return group.Wait()
}

// A parseCache parses each file once. A package and its test variants must share
// their syntax trees, because declarations are identified by position.
type parseCache struct {
	program *Program
	// parsers maps a path to the func() (*file, error) that parses it once.
	parsers sync.Map
}

func (c *parseCache) parse(path string) (*file, error) { return c.parseWith(c.program.parse, path) }

// parseIn parses as much of a file as its package needs.
func (c *parseCache) parseIn(pkg *gotool.Package, name string) (*file, error) {
	path := filepath.Join(pkg.Dir, name)
	if c.program.scope.Swapped(pkg) {
		return c.parse(path)
	}
	return c.parseWith(c.program.parseDeclarations, path)
}

func (c *parseCache) parseWith(parse func(path string) (*file, error), path string) (*file, error) {
	parseOnce := sync.OnceValues(func() (*file, error) { return parse(path) })
	first, _ := c.parsers.LoadOrStore(path, parseOnce)
	return first.(func() (*file, error))()
}

// parseDeclarations parses a dependency's file, of which only the declarations are needed.
func (p *Program) parseDeclarations(path string) (*file, error) {
	source, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	syntax, err := parser.ParseFile(p.fset, path, withoutBodies(source), parser.SkipObjectResolution|parser.AllErrors)
	return &file{path: path, syntax: syntax, isMalformed: err != nil}, nil
}

// parse fails only if the file cannot be read. Syntax errors are left to the compiler.
func (p *Program) parse(path string) (*file, error) {
	source, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	const mode = parser.ParseComments | parser.SkipObjectResolution | parser.AllErrors
	syntax, err := parser.ParseFile(p.fset, path, source, mode)
	tokens := p.fset.File(syntax.FileStart)
	return &file{path: path, source: source, syntax: syntax, tokens: tokens, isMalformed: err != nil}, nil
}

// declaringFile returns the file that declares obj, or nil if that file is not rewritten.
func (p *Program) declaringFile(obj types.Object) *file { return p.fileAt(obj.Pos()) }

// fileAt returns the file that has pos, or nil if that file is not rewritten.
func (p *Program) fileAt(pos token.Pos) *file {
	tokens := p.fset.File(pos)
	if tokens == nil {
		return nil
	}
	return p.fileByPath[tokens.Name()]
}

// declares reports whether obj is declared in the code that is rewritten.
func (p *Program) declares(obj types.Object) bool { return p.declaringFile(obj) != nil }
