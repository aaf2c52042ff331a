package swap

import (
	"maps"

	"github.com/marshalbench/marshalbench/internal/catalog"
)

// A helperSet is the helper declarations that are added to one package. They are
// needed for a configuration that the library offers only through options, and
// they become part of the user's code. Those with exported $names go into a [sharedPackage].
type helperSet struct {
	rewriter *rewriter
	// file is the first file of the package that is edited, and files has all its files.
	file  *file
	files []*file
	// packageNames has the names that are declared at package level.
	packageNames map[string]bool
	// taken has every name that a helper must avoid.
	taken map[string]bool
	// templates maps the $name of each available helper to its declaration.
	templates map[string]string
	// used has the helpers that the package needs, by $name.
	used map[string]*usedHelper
}

type usedHelper struct {
	// identifier is the helper's name in the package.
	identifier string
	// testsOnly is set if only test files use it. It is then declared in a test file.
	testsOnly bool
	// exists is set if an earlier patch has declared it.
	exists bool
}

// helpersFor returns the helpers of the package that f belongs to.
func (r *rewriter) helpersFor(f *file) *helperSet {
	id := f.packageID()
	if r.helpers[id] == nil {
		r.helpers[id] = r.newHelperSet(f)
	}
	return r.helpers[id]
}

func (r *rewriter) newHelperSet(first *file) *helperSet {
	h := &helperSet{
		rewriter:     r,
		file:         first,
		packageNames: map[string]bool{},
		taken:        map[string]bool{},
		templates:    map[string]string{},
		used:         map[string]*usedHelper{},
	}
	maps.Copy(h.templates, r.rules.Helpers)
	h.templates[catalog.APIHelper] = r.rules.APIDeclaration(r.apiMethods)
	id := first.packageID()
	for _, f := range r.program.files {
		if f.packageID() == id {
			h.addFile(f)
		}
	}
	// The patch must compile with other build tags too.
	for _, f := range r.program.unbuilt {
		if f.packageID() != id {
			continue
		}
		for _, name := range f.packageLevelNames() {
			h.packageNames[name] = true
			h.taken[name] = true
		}
	}
	return h
}

// addFile notes a file of the package, and the names that it takes up.
func (h *helperSet) addFile(f *file) {
	h.files = append(h.files, f)
	for _, spec := range f.syntax.Imports {
		h.taken[f.importName(spec)] = true
	}
	for name := range f.declared {
		h.taken[name] = true
		obj := f.pkg.types.Scope().Lookup(name)
		if obj != nil && !h.rewriter.removesObject(obj) {
			h.packageNames[name] = true
		}
	}
}

// use notes that a file needs the helper with the given $name, and so all the
// helpers which that one refers to. It returns the helper's identifier.
func (h *helperSet) use(name string, user *file) string {
	helper := h.used[name]
	switch {
	case helper == nil && h.isDeclared(name):
		h.used[name] = &usedHelper{identifier: name, exists: true}
		return name
	case helper == nil:
		helper = &usedHelper{identifier: takeName(name, h.taken), testsOnly: user.isTest()}
		h.used[name] = helper
	case helper.testsOnly && !user.isTest():
		helper.testsOnly = false
	default:
		return helper.identifier // nothing new; this also ends the recursion
	}
	for _, referred := range catalog.NamesIn(h.templates[name]) {
		if h.templates[referred] != "" && !h.rewriter.isShared(referred) {
			h.use(referred, user)
		}
	}
	return helper.identifier
}

// shared returns the shared package of the module that the package is in.
func (h *helperSet) shared() *sharedPackage { return h.rewriter.sharedFor(h.file.pkg.Module) }
