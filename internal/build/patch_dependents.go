package build

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/swap"
)

// DependentModules names the directories of the modules that a switch affects without rewriting them.
func (b *Builder) DependentModules(s *Switch) []string {
	return b.dependentsAmong(b.affectedModules(s), s)
}

// dependentsAmong names those of some modules' directories in which a switch rewrites no code.
func (b *Builder) dependentsAmong(dirs []string, s *Switch) []string {
	changed := s.moduleDirs()
	dependents := lists.Without(dirs, changed)
	return slices.Sorted(slices.Values(lists.Map(dependents, b.fileName)))
}

// moduleDirs returns the directories of the modules in which code is rewritten.
func (s *Switch) moduleDirs() []string {
	dirs := lists.Map(s.rewrite.Changes, func(c swap.Change) string { return c.Module.Dir })
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// affectedModules returns the directories of the modules in which code is rewritten, and of those in the
// repository that are built from one of them through replace directives. Each comes after those that it replaces.
func (b *Builder) affectedModules(s *Switch) []string {
	changed := s.moduleDirs()
	if len(changed) == 0 {
		return nil
	}
	var affected []string
	isVisited := map[string]bool{}
	var visit func(dir string) bool
	visit = func(dir string) bool {
		if !isVisited[dir] {
			isVisited[dir] = true
			if len(lists.Filter(localRequirements(dir), visit)) > 0 || slices.Contains(changed, dir) {
				affected = append(affected, dir)
			}
		}
		// Two modules may replace each other, so a changed one counts before its visit has ended.
		return slices.Contains(affected, dir) || slices.Contains(changed, dir)
	}
	root := b.patchRoot(s.rewrite.Changes)
	inRepository := modulesBeneath(root)
	for _, dir := range slices.Concat(changed, inRepository) {
		visit(dir)
	}
	return lists.Filter(affected, func(dir string) bool {
		return slices.Contains(inRepository, dir) || slices.Contains(changed, dir)
	})
}

// modulesBeneath returns the directories with a go.mod. It leaves out vendored code, test
// data, hidden directories and other repositories, as well as what cannot be read.
func modulesBeneath(root string) []string {
	var dirs []string
	_ = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return nil
		}
		dir := filepath.Join(root, name)
		isSkipped := strings.HasPrefix(entry.Name(), ".") ||
			slices.Contains([]string{"vendor", "testdata", "node_modules"}, entry.Name()) || exists(filepath.Join(dir, ".git"))
		if isSkipped && name != "." {
			return fs.SkipDir
		}
		if exists(filepath.Join(dir, "go.mod")) {
			dirs = append(dirs, dir)
		}
		return nil
	})
	return dirs
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// localRequirements returns the directories by which a module replaces modules that it requires.
// A go.mod that cannot be read has none, since its module does not build anyway.
func localRequirements(dir string) []string {
	path := filepath.Join(dir, "go.mod")
	data, err := os.ReadFile(path)
	if err != nil {
		return nil
	}
	mod, err := modfile.Parse(path, data, gotool.KeepVersion)
	if err != nil {
		return nil
	}
	var dirs []string
	for _, r := range mod.Replace {
		isRequired := slices.ContainsFunc(mod.Require, func(required *modfile.Require) bool { return required.Mod.Path == r.Old.Path })
		switch {
		case !isRequired || r.New.Version != "":
		case filepath.IsAbs(r.New.Path):
			dirs = append(dirs, filepath.Clean(r.New.Path))
		default:
			dirs = append(dirs, filepath.Join(dir, r.New.Path))
		}
	}
	return dirs
}
