package build

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/fspath"
	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/reliance"
	"github.com/marshalbench/marshalbench/internal/swap"
	"github.com/marshalbench/marshalbench/internal/target"
)

// Code is the part of the user's code in which a swap may rewrite calls of
// JSON libraries. It is analysed once for all libraries.
type Code struct {
	// Reach is what the target's marshalers get to.
	Reach swap.Reach

	// program is nil until [Builder.Load] has been called. Only [Builder.TargetAndModuleCode] returns code without it.
	program *swap.Program
	// loading is held during that call.
	loading sync.Mutex
	// answers, if set, has what earlier runs have found in the same code.
	answers  *answerStore
	packages []*gotool.Package
	// roots are the target's packages, and linked has the directories of all that
	// they are built from. Both are nil without a target.
	roots  []string
	linked map[string]bool
	// rootModules has the modules of the roots, which are swapped even if they are dependencies.
	rootModules []string
	// whole is set once it has all of the user's packages, with their tests.
	whole bool
	tags  tagCache
}

// TargetCode analyses the packages that a target is built from.
func (b *Builder) TargetCode(ctx context.Context, t target.Symbol) (*Code, error) {
	c, err := b.listCode(ctx, t)
	if err != nil {
		return nil, err
	}
	libraries := swap.KnownJSONLibraries()
	mayChange := func(p *gotool.Package) bool { return c.swaps(p) && importsJSONLibrary(p, libraries) }
	if !slices.ContainsFunc(c.packages, mayChange) {
		c.tags.unread = c.packages
		c.packages = nil // there is nothing to swap, so the standard library need not be read
	}
	return c, b.findReach(ctx, c, t)
}

// TargetAndModuleCode is like [Builder.TargetCode], and also has the user's other packages, without their tests.
// The code is loaded only when a question about it has no answer from an earlier run.
func (b *Builder) TargetAndModuleCode(ctx context.Context, t target.Symbol) (*Code, error) {
	var c *Code
	var own []*gotool.Package
	var listing errgroup.Group
	listing.Go(func() (err error) {
		c, err = b.listCode(ctx, t)
		return err
	})
	if len(b.project.dirs) > 0 {
		listing.Go(func() (err error) {
			own, err = b.listOwn(ctx, "-deps")
			return err
		})
	}
	if err := listing.Wait(); err != nil {
		return nil, err
	}
	c.addPackages(own)
	c.answers = b.openAnswers(c, t)
	return c, b.findReach(ctx, c, t)
}

// listCode returns the code of a target before it is loaded.
func (b *Builder) listCode(ctx context.Context, t target.Symbol) (*Code, error) {
	packages, err := b.listTargets(ctx, t)
	if err != nil {
		return nil, err
	}
	c := &Code{packages: packages, roots: t.Roots(), linked: map[string]bool{}}
	for _, p := range c.packages {
		c.linked[p.Dir] = true
		if !p.DepOnly && p.Module != nil {
			c.rootModules = append(c.rootModules, p.Module.Path)
		}
	}
	return c, nil
}

// findReach records the target that c was read for, and what its marshalers reach.
func (b *Builder) findReach(ctx context.Context, c *Code, t target.Symbol) (err error) {
	c.tags.targets = []target.Symbol{t}
	c.Reach, err = answer(ctx, b, c, "reach", func() swap.Reach { return c.program.Reach(t) })
	return err
}

// Calls returns the places where the code decodes or encodes, with the library that each uses.
func (c *Code) Calls() []swap.Call { return c.program.Calls() }

// Reliance returns the places where the user's own code relies on encoding/json.
func (c *Code) Reliance() reliance.Places { return c.program.Reliance() }

var errNotInModule = errors.New("this directory is not in a Go module; " +
	"run marshalbench in your module, or give its directory with -C")

// ModuleCode analyses all of the user's packages, with their tests.
func (b *Builder) ModuleCode(ctx context.Context) (*Code, error) {
	if len(b.project.dirs) == 0 {
		return nil, errNotInModule
	}
	c := new(Code)
	return c, b.widen(ctx, c)
}

// OwnPackages returns patterns for all of the user's packages.
func (b *Builder) OwnPackages() []string {
	var patterns []string
	for _, dir := range b.project.dirs {
		patterns = append(patterns, filepath.Join(dir, "..."))
	}
	return patterns
}

// SharedOptions returns the options of the packages for json/v2 that patches have added
// to the user's modules. Their directories are as the user knows them.
func (b *Builder) SharedOptions() []swap.SharedOptions {
	var all []swap.SharedOptions
	for _, dir := range b.project.dirs {
		for _, shared := range swap.ReadSharedOptions(dir) {
			shared.Dir = b.fileName(shared.Dir)
			all = append(all, shared)
		}
	}
	return all
}

// widen adds the rest of the user's code, in which a test or another package may
// keep a Decoder on encoding/json.
func (b *Builder) widen(ctx context.Context, c *Code) error {
	own, err := b.listOwn(ctx, "-deps", "-test")
	if err != nil {
		return err
	}
	c.addPackages(own)
	c.whole = true
	c.answers = nil // they were found without the tests
	c.program, err = swap.Load(ctx, b.scopeOf(c))
	return err
}

// listOwn returns what go list, with some flags, gives for all of the user's packages.
func (b *Builder) listOwn(ctx context.Context, flags ...string) ([]*gotool.Package, error) {
	return b.list(ctx, b.newWorkspace(b.tool), append(flags, b.OwnPackages()...)...)
}

// addPackages adds those of the packages that the code lacks.
func (c *Code) addPackages(packages []*gotool.Package) {
	known := map[string]bool{}
	for _, p := range c.packages {
		known[p.ImportPath] = true
	}
	for _, p := range packages {
		if !known[p.ImportPath] {
			c.packages = append(c.packages, p)
		}
	}
}

// Load parses and type-checks the code's packages, unless that has been done. For code from
// [Builder.TargetAndModuleCode], call it before [Code.Calls], [Code.Reliance] or [Code.Swappable].
func (b *Builder) Load(ctx context.Context, c *Code) (err error) {
	c.loading.Lock()
	defer c.loading.Unlock()
	if c.program == nil {
		c.program, err = swap.Load(ctx, b.scopeOf(c))
	}
	return err
}

func (b *Builder) scopeOf(c *Code) swap.Scope {
	swapped := map[*gotool.Package]bool{}
	for _, p := range c.packages {
		swapped[p] = c.swaps(p)
	}
	return swap.Scope{
		Packages: c.packages,
		Swapped:  func(p *gotool.Package) bool { return swapped[p] },
		Own:      b.isOwn,
		Unbuilt:  b.unbuiltFiles(c),
		Name:     b.fileName,
	}
}

// isOwn reports whether a package is in one of the user's modules.
func (b *Builder) isOwn(p *gotool.Package) bool {
	return p.Module != nil && slices.Contains(b.project.paths, p.Module.Path)
}

// swaps reports whether a package is rewritten.
func (c *Code) swaps(p *gotool.Package) bool {
	switch m := p.Module; {
	case m == nil:
		return false
	case isLibrary(m.Path):
		return false // it would come to import itself
	case m.Path == kitModule:
		return slices.Contains(c.roots, p.ImportPath)
	default:
		return m.Main || slices.Contains(c.rootModules, m.Path)
	}
}

// isLibrary reports whether a module is one of the libraries under test.
func isLibrary(modulePath string) bool {
	return slices.ContainsFunc(catalog.Libraries(), func(l catalog.Library) bool { return l.Module == modulePath })
}

// has reports whether a file is part of the target's build, or of any if there is no target.
func (c *Code) has(file string) bool {
	return c.linked == nil || c.linked[filepath.Dir(file)] && !strings.HasSuffix(file, "_test.go")
}

// Swappable reports whether a candidate can take over any call.
func (c *Code) Swappable(candidate catalog.Candidate) bool {
	to, err := candidate.RewriteRules(false)
	return err == nil && len(c.own(c.program.Rewrite(to, swap.Selection{}).Sites)) > 0
}

// Dependencies returns the modules that import encoding/json and are not swapped, other than the libraries under test.
func (c *Code) Dependencies() []string {
	modules := map[string]bool{}
	for _, p := range c.packages {
		isLinked := c.linked == nil || c.linked[p.Dir]
		if isLinked && p.Module != nil && !c.swaps(p) && !isLibrary(p.Module.Path) && importsStandard(p) {
			modules[p.Module.Path] = true
		}
	}
	return slices.Sorted(maps.Keys(modules))
}

func importsStandard(p *gotool.Package) bool { return slices.Contains(p.Imports, "encoding/json") }

func importsJSONLibrary(p *gotool.Package, libraries swap.JSONLibraries) bool {
	return importsStandard(p) || slices.ContainsFunc(p.Imports, func(path string) bool { return libraries.NameOf(path) != "" })
}

// fileName returns a path as the user knows it.
func (b *Builder) fileName(path string) string {
	for _, root := range []string{filepath.Join(b.kit, "workload"), b.tool.ModCache} {
		if fspath.Contains(root, path) {
			return filepath.ToSlash(path[len(root)+1:])
		}
	}
	if rel, err := filepath.Rel(b.dir, path); err == nil {
		path = rel
	}
	return filepath.ToSlash(path)
}
