package swap

import (
	"fmt"
	"go/token"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/lists"
)

// sharedPurpose ends the first sentence of a shared package's comment. A later patch knows the package by it.
const sharedPurpose = "is where this module configures its JSON library."

// A sharedPackage declares the helpers with exported $names, once for a whole module, so that the
// options are in one place. It is MODULE/internal/jsoncodec, unless that directory is taken.
type sharedPackage struct {
	rewriter *rewriter
	module   *gotool.Module
	// dir is relative to the module's directory, with slashes.
	dir string
	// existing has the names that an earlier patch has declared. It is empty for a new package.
	existing map[string]bool
	// used has the $names of the helpers that the module needs.
	used map[string]bool
}

// isShared reports whether a $name is that of a helper which the user's code finds in the shared package.
func (r *rewriter) isShared(name string) bool {
	return token.IsExported(name) && r.rules.Helpers[name] != ""
}

// sharedFor returns the shared package of a module: one that an earlier patch has added for the same rules, or a new one.
func (r *rewriter) sharedFor(module *gotool.Module) *sharedPackage {
	if s := r.shared[module.Path]; s != nil {
		return s
	}
	s := &sharedPackage{rewriter: r, module: module, used: map[string]bool{}}
	if earlier := lists.Find(r.program.earlierShared[module.Path], r.canReuse); earlier != nil {
		s.dir = earlier.dir
		s.existing = earlier.names()
	} else {
		s.dir = freeSharedDir(module)
	}
	r.shared[module.Path] = s
	return s
}

// optionsPackages returns [Rewrite.OptionsPackages]. A package from an earlier patch counts even if no new call needs it.
func (r *rewriter) optionsPackages() map[string]string {
	packages := map[string]string{}
	for modulePath, all := range r.program.earlierShared {
		if earlier := lists.Find(all, r.canReuse); earlier != nil && earlier.names()[optionsVariable] {
			packages[modulePath] = path.Join(modulePath, earlier.dir)
		}
	}
	for modulePath, s := range r.shared {
		if s.used[optionsVariable] {
			packages[modulePath] = s.importPath()
		}
	}
	return packages
}

// sharedParent returns the directory beneath which a module has its shared package, relative to the module's.
func sharedParent(moduleDir string) string {
	const internal = "internal"
	info, err := os.Stat(filepath.Join(moduleDir, internal))
	isFile := err == nil && !info.IsDir()
	_, err = os.Stat(filepath.Join(moduleDir, internal, "go.mod"))
	if isOtherModule := err == nil; isFile || isOtherModule {
		return "."
	}
	return internal
}

// freeSharedDir returns the first of internal/jsoncodec, internal/jsoncodec2, … that does not exist or is empty.
func freeSharedDir(module *gotool.Module) string {
	tried := map[string]bool{}
	for {
		dir := path.Join(sharedParent(module.Dir), takeName(helperFileName, tried))
		if _, err := os.Lstat(filepath.Join(module.Dir, dir)); err != nil {
			return dir
		}
		if entries, err := os.ReadDir(filepath.Join(module.Dir, dir)); err == nil && len(entries) == 0 {
			return dir
		}
	}
}

func (s *sharedPackage) name() string { return path.Base(s.dir) }

func (s *sharedPackage) importPath() string { return path.Join(s.module.Path, s.dir) }

// refer returns the source with which a file that has these imports refers to a helper.
func (s *sharedPackage) refer(name string, imports *importSet) string {
	s.use(name)
	return imports.nameFor(s.importPath(), s.name()) + "." + name
}

// use notes that the module needs a helper, and so all the helpers which that one refers to.
func (s *sharedPackage) use(name string) {
	for _, needed := range reachable([]string{name}, s.referredBy) {
		s.used[needed] = true
	}
}

// referredBy returns the helpers that a helper's declaration names.
func (s *sharedPackage) referredBy(name string) []string {
	helpers := s.rewriter.rules.Helpers
	return lists.Filter(catalog.NamesIn(helpers[name]), func(referred string) bool { return helpers[referred] != "" })
}

// newFile returns the file with the helpers that the package lacks, or false if it lacks none.
func (s *sharedPackage) newFile() (Change, bool) {
	s.useMethods()
	missing := lists.Filter(s.readingOrder(), func(name string) bool { return !s.existing[name] })
	if len(missing) == 0 {
		return Change{}, false
	}
	packageNames := maps.Clone(s.used)
	maps.Copy(packageNames, s.existing)
	imports := newImportSet(packageNames)
	resolve := func(name string) string {
		if importPath := s.rewriter.rules.Imports[name]; importPath != "" {
			return imports.nameFor(importPath, name)
		}
		if name == "any" {
			return emptyInterface(s.module, packageNames)
		}
		return name
	}
	var declarations strings.Builder
	for _, name := range missing {
		fmt.Fprintf(&declarations, "\n%s\n", os.Expand(s.rewriter.rules.Helpers[name], resolve))
	}
	source := fmt.Appendf(nil, "%spackage %s\n\n%s\n%s",
		s.comment(), s.name(), importDeclaration(imports.insertAdded(nil), false), declarations.String())
	filePath := freeHelperPath(filepath.Join(s.module.Dir, s.dir), ".go")
	return Change{Path: filePath, Module: s.module, New: source, Located: source, Kind: SharedHelpers}, true
}

// comment returns the package comment, or "" if an earlier patch has written it.
func (s *sharedPackage) comment() string {
	if len(s.existing) > 0 {
		return ""
	}
	return fmt.Sprintf("// Package %s %s\n// Encode and decode through it, so that every call has the same options.\n",
		s.name(), sharedPurpose)
}

// readingOrder returns the helpers in use: the options, the functions, the streams, and then those that are not exported.
func (s *sharedPackage) readingOrder() []string {
	first := []string{"Options", "Marshal", "MarshalIndent", "Unmarshal"}
	streams := slices.Concat(
		[]string{"NewDecoder", "Decoder"}, s.methodsOf("Decoder"),
		[]string{"NewEncoder", "Encoder"}, s.methodsOf("Encoder"),
	)
	others := lists.Without(slices.Sorted(maps.Keys(s.used)), streams)
	exported := lists.Filter(slices.Concat(first, others, streams), func(name string) bool {
		return s.used[name] && token.IsExported(name)
	})
	return lists.Distinct(append(exported, reachable(exported, s.referredBy)...))
}
