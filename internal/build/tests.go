package build

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/swap"
)

// Tests are the user's tests, with and without a switch.
type Tests struct {
	// Packages has the import paths of those that go test reports on.
	Packages []string
	// Moved has the user's dependencies that the switch takes to another version.
	Moved []result.Move

	builder       *Builder
	before, after *workspace
	// listed has the test binaries with all that they import, in go list's order.
	listed []*gotool.Package
	sites  []swap.Site
	// linksRoot is for [testSide]. It reads the source of the packages on its first call.
	linksRoot func() bool
}

// Tests prepares to run the tests of some packages. It refuses a version of the
// library that the user's go.mod could not keep.
func (b *Builder) Tests(ctx context.Context, s *Switch, patterns []string) (*Tests, error) {
	after, err := b.workspaceFor(ctx, Recipe{Candidate: s.candidate})
	if err != nil {
		return nil, err
	}
	if err := b.applyForTests(after, s); err != nil {
		return nil, err
	}
	packages, err := b.listComplete(ctx, after, append([]string{"-test"}, patterns...)...)
	if err != nil {
		return nil, err
	}
	var named []*gotool.Package
	for _, p := range packages {
		if !p.DepOnly && p.ForTest == "" && !p.IsTestMain() {
			named = append(named, p)
		}
	}
	if err := checkNamed(named, patterns); err != nil {
		return nil, err
	}

	t := &Tests{builder: b, before: b.newWorkspace(b.tool), after: after, listed: packages, sites: s.rewrite.Sites}
	t.linksRoot = sync.OnceValue(func() bool { return canLinkRoot && slices.ContainsFunc(t.ownPackages(), mayRunGoFromRoot) })
	for _, p := range named {
		t.Packages = append(t.Packages, p.ImportPath)
	}
	from := versionsOf(s.code.packages)
	to := versionsOf(packages)
	if needed := to[s.Library.Module]; needed != "" && needed != s.Library.Version {
		return nil, fmt.Errorf("your modules need %s %s, which a switch would get in place of %s; "+
			"name that version after an @", s.Library.Module, needed, s.Library.Version)
	}
	for _, path := range slices.Sorted(maps.Keys(to)) {
		if from[path] != "" && from[path] != to[path] {
			t.Moved = append(t.Moved, result.Move{Module: path, From: from[path], To: to[path]})
		}
	}
	return t, nil
}

// applyForTests puts a switch into a workspace in which go test is to run.
func (b *Builder) applyForTests(w *workspace, s *Switch) error {
	if err := b.apply(w, s, false); err != nil {
		return err
	}
	return w.placeSharedPackages(s)
}

// checkNamed returns an error if a pattern names a package that does not exist, or if there are none.
func checkNamed(named []*gotool.Package, patterns []string) error {
	for _, p := range named {
		if p.Error != nil && p.Name == "" && len(p.Files()) == 0 {
			return fmt.Errorf("there is no package %s to test: %s", p.ImportPath, p.Error.Err)
		}
	}
	if len(named) == 0 {
		return fmt.Errorf("%s matches no package; name one as you would for go test", strings.Join(patterns, " "))
	}
	return nil
}

// linkedInto returns the packages that the test binaries of some packages are built from.
func (t *Tests) linkedInto(packages []string) []*gotool.Package {
	isLinked := map[string]bool{} // by import path
	for _, path := range packages {
		isLinked[path+".test"] = true
	}
	var linked []*gotool.Package
	// go list puts a package after those that it imports, so one pass backward reaches them all.
	for _, p := range slices.Backward(t.listed) {
		if !isLinked[p.ImportPath] {
			continue
		}
		linked = append(linked, p)
		for _, path := range p.Imports {
			isLinked[path] = true
		}
	}
	return linked
}

// HasModule reports whether a module is compiled into the tests of some packages.
func (t *Tests) HasModule(packages []string, module string) bool {
	return slices.ContainsFunc(t.linkedInto(packages), func(p *gotool.Package) bool {
		return p.Module != nil && p.Module.Path == module
	})
}

// Sites counts the swapped call sites that are compiled into the tests of some packages.
func (t *Tests) Sites(packages []string) int {
	compiled := map[string]bool{} // by file
	for _, p := range t.linkedInto(packages) {
		for _, name := range p.Files() {
			compiled[filepath.Join(p.Dir, name)] = true
		}
	}
	count := 0
	for _, site := range t.sites {
		if compiled[site.Path] {
			count++
		}
	}
	return count
}

// versionsOf returns the version that is selected for each module.
func versionsOf(packages []*gotool.Package) map[string]string {
	versions := map[string]string{}
	for _, p := range packages {
		if p.Module != nil {
			versions[p.Module.Path] = p.Module.Version
		}
	}
	return versions
}
