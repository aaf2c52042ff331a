// Package swap rewrites Go code from encoding/json to another library.
//
// It goes by syntax and types, never by text, and makes the change that a careful
// person would: whatever the library cannot take over stays, and is listed. The
// one rewrite is what is measured, tested and printed as a patch.
package swap

import (
	"cmp"
	"context"
	"errors"
	"go/ast"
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

	"github.com/marshalbench/marshalbench/internal/gotool"
)

const standard = "encoding/json"

// A Scope is the code to rewrite, with all that it imports.
type Scope struct {
	// Packages is the output of go list -deps, in its order.
	Packages []*gotool.Package
	// Swapped reports whether a package is to be rewritten.
	Swapped func(*gotool.Package) bool
	// Unbuilt are Go files that the build leaves out.
	Unbuilt []string
	// Name returns a file's name as the user is shown it.
	Name func(path string) string
}

// A Program is code that has been analysed, and can be rewritten for any library.
type Program struct {
	scope    Scope
	fset     *token.FileSet
	packages map[string]*loaded
	files    []*file
	// own has every file that is rewritten, by path.
	own     map[string]*file
	unbuilt []unbuiltFile
	streams *streams
}

type loaded struct {
	*gotool.Package
	types *types.Package
	files []*file
	done  chan struct{}
}

// Load reads types from source, and goes on after errors. So it needs nothing
// compiled, and a Go that is newer than this program does not stop it, as its
// export data would. The compiler has the last word on the result.
func Load(ctx context.Context, scope Scope) (*Program, error) {
	p := &Program{scope: scope, fset: token.NewFileSet(), packages: map[string]*loaded{}, own: map[string]*file{}}
	var parsed sync.Map // a package and its variants for tests share their files
	parse := func(path string) (*file, error) {
		once, _ := parsed.LoadOrStore(path, sync.OnceValues(func() (*file, error) { return p.parse(path) }))
		return once.(func() (*file, error))()
	}

	order := scope.needed()
	var group errgroup.Group
	group.SetLimit(2 * runtime.GOMAXPROCS(0))
	for _, l := range order {
		// Only earlier packages are waited for, so that an import cycle cannot hang.
		imports := map[string]*loaded{}
		for _, path := range l.Imports {
			imports[path] = p.packages[path]
		}
		p.packages[l.ImportPath] = l
		group.Go(func() error {
			defer close(l.done)
			return cmp.Or(ctx.Err(), p.check(ctx, l, imports, parse))
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for _, l := range order {
		for _, f := range l.files {
			p.files, p.own[f.path] = append(p.files, f), f
		}
	}
	p.loadUnbuilt()
	p.streams = p.traceStreams()
	return p, nil
}

// needed leaves out the parts of the standard library that are large, and that only
// its own insides use.
func (s Scope) needed() []*loaded {
	var order []*loaded
	imported := map[string]bool{}
	for _, pkg := range slices.Backward(s.Packages) {
		if pkg.IsTestMain() || pkg.DepOnly && !s.Swapped(pkg) && !imported[pkg.ImportPath] {
			continue
		}
		order = append(order, &loaded{Package: pkg, done: make(chan struct{})})
		for _, path := range pkg.Imports {
			hidden := strings.Contains(path, "internal/") || strings.HasPrefix(path, "vendor/") ||
				path == "runtime" || path == "syscall" || path == "unicode"
			imported[path] = imported[path] || !pkg.Standard || !hidden
		}
	}
	slices.Reverse(order)
	return order
}

// HasStreams reports whether the code has a Decoder or an Encoder. Only then can
// code outside the scope decide what is swapped within it.
func (p *Program) HasStreams() bool { return len(p.streams.needs) > 0 }

func (p *Program) parse(path string) (*file, error) {
	source, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	syntax, _ := parser.ParseFile(p.fset, path, source, parser.ParseComments|parser.SkipObjectResolution|parser.AllErrors)
	return &file{path: path, source: source, syntax: syntax, tokens: p.fset.File(syntax.FileStart)}, nil
}

func (p *Program) check(ctx context.Context, l *loaded, imports map[string]*loaded, parse func(string) (*file, error)) error {
	path, _, _ := strings.Cut(l.ImportPath, " ")
	if l.types = types.Unsafe; path == "unsafe" || ctx.Err() != nil {
		return nil
	}
	var syntax []*ast.File
	for _, name := range l.Files() {
		f, err := parse(filepath.Join(l.Dir, name))
		if err != nil {
			return err
		}
		syntax = append(syntax, f.syntax)
		if p.scope.Swapped(l.Package) && f.isTest() == (l.ForTest != "") {
			l.files = append(l.files, f)
		}
	}
	var info *types.Info
	if len(l.files) > 0 {
		info = &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
			Implicits: map[ast.Node]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
			Instances: map[*ast.Ident]types.Instance{},
		}
	}
	config := types.Config{
		IgnoreFuncBodies: info == nil, FakeImportC: true, Error: func(error) {},
		Importer: importer(func(path string) (*types.Package, error) {
			if imported := imports[cmp.Or(l.ImportMap[path], path)]; imported != nil {
				if <-imported.done; imported.types != nil && imported.Name != "" {
					return imported.types, nil
				}
			}
			return nil, errors.New("not found")
		}),
	}
	l.types, _ = config.Check(path, p.fset, syntax, info)
	for _, f := range l.files {
		f.pkg, f.info = l, info
		f.findUses()
	}
	return nil
}

type importer func(path string) (*types.Package, error)

func (f importer) Import(path string) (*types.Package, error) { return f(path) }
