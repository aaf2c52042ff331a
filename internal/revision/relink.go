package revision

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"

	"github.com/marshalbench/marshalbench/internal/fspath"
	"github.com/marshalbench/marshalbench/internal/gotool"
)

// Two kinds of paths are right in the working tree and wrong in a copy. A relative
// path that leaves the repository would lead nowhere, so it is made absolute. An
// absolute path into the repository would build the revision from today's code,
// so it is made relative.

// linkTarget returns what a symbolic link points to in the copy. name is the link's path from the top.
func (r Revision) linkTarget(name, target string) string {
	dir := filepath.Dir(name)
	if !filepath.IsAbs(target) {
		if filepath.IsLocal(filepath.Join(dir, target)) {
			return target
		}
		target = filepath.Join(r.Root, dir, target)
	}
	// If it can be helped, do not follow the working tree's links, which may have changed since.
	inside, ok := fspath.Rel(r.Root, target)
	if !ok {
		inside, ok = r.Within(target)
	}
	if relative, err := filepath.Rel(dir, inside); ok && err == nil {
		return relative
	}
	return target
}

// relink adjusts the go.mod and go.work files in a copy, and adds the working
// tree's goWork if the copy has none in its place.
func (r Revision) relink(copyRoot, goWork string) error {
	copyRoot, err := filepath.EvalSymlinks(copyRoot)
	if err != nil {
		return err
	}
	err = fs.WalkDir(os.DirFS(copyRoot), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		path := filepath.Join(copyRoot, name)
		from := filepath.Join(r.Root, filepath.Dir(name))
		m := move{revision: r, copyRoot: copyRoot, from: from, to: filepath.Dir(path)}
		switch entry.Name() {
		case "go.mod":
			return m.rewriteGoMod(path)
		case "go.work":
			return m.copyGoWork(path)
		}
		return nil
	})
	if err != nil || goWork == "" {
		return err
	}

	m := move{revision: r, copyRoot: copyRoot, from: filepath.Dir(goWork), to: copyRoot}
	if inside, ok := r.Within(m.from); ok {
		m.to = filepath.Join(copyRoot, inside)
	}
	if _, err := os.Lstat(filepath.Join(m.to, "go.work")); err == nil {
		return nil
	}
	return m.copyGoWork(goWork)
}

// A move takes a go.mod or go.work from a directory of the user's to one in the copy.
type move struct {
	revision Revision
	copyRoot string
	from, to string
}

// path returns what a directory's path has to be after the move. A path into the
// copy is relative, because the copy may still be renamed.
func (m move) path(old string) string {
	if !filepath.IsAbs(old) {
		if m.staysInCopy(old) {
			return old
		}
		old = filepath.Join(m.from, old)
	}
	inside, ok := m.revision.Within(old)
	if !ok {
		return old
	}
	relative, err := filepath.Rel(m.to, filepath.Join(m.copyRoot, inside))
	if err != nil {
		return old
	}
	return "./" + filepath.ToSlash(relative)
}

// staysInCopy reports whether a relative path that stays in the repository also
// leads to a place in the copy, by the revision's own symbolic links.
func (m move) staysInCopy(relative string) bool {
	startsInside := fspath.Contains(m.revision.Root, m.from)
	resolved, err := filepath.EvalSymlinks(filepath.Join(m.to, relative))
	endsInside := fspath.Contains(m.copyRoot, resolved)
	return startsInside && err == nil && endsInside
}

// A replacer is a go.mod or a go.work.
type replacer interface {
	AddReplace(oldPath, oldVersion, newPath, newVersion string) error
}

// rewriteReplaces adjusts a file's replace directives, and reports whether it changed any.
func (m move) rewriteReplaces(file replacer, replaces []*modfile.Replace) (changed bool, err error) {
	for _, r := range slices.Clone(replaces) {
		if !modfile.IsDirectoryPath(r.New.Path) {
			continue
		}
		moved := m.path(r.New.Path)
		if filepath.Clean(moved) == filepath.Clean(r.New.Path) {
			continue
		}
		if err := file.AddReplace(r.Old.Path, r.Old.Version, moved, ""); err != nil {
			return false, err
		}
		changed = true
	}
	return changed, nil
}

func (m move) rewriteGoMod(path string) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	mod, err := modfile.Parse(path, content, gotool.KeepVersion)
	if err != nil {
		return nil // the go command reports it, if the build uses this module
	}
	changed, err := m.rewriteReplaces(mod, mod.Replace)
	if err != nil || !changed {
		return err
	}
	mod.Cleanup()
	return os.WriteFile(path, modfile.Format(mod.Syntax), 0o644)
}

// copyGoWork writes the go.work at path into the directory m.to.
func (m move) copyGoWork(path string) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	work, err := modfile.ParseWork(path, content, gotool.KeepVersion)
	if err != nil {
		return nil // the go command reports it, if the build uses this workspace
	}
	if _, err := m.rewriteReplaces(work, work.Replace); err != nil {
		return err
	}
	var uses []string
	for _, use := range work.Use {
		moved := m.path(use.Path)
		// Leave out a module that the revision does not have yet.
		if _, err := os.Stat(filepath.Join(m.to, moved, "go.mod")); err == nil || filepath.IsAbs(moved) {
			uses = append(uses, moved)
		}
	}
	work.SetUse(nil)
	for _, dir := range uses {
		work.AddNewUse(dir, "")
	}
	work.Cleanup()
	if err := os.MkdirAll(m.to, 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(m.to, "go.work"), modfile.Format(work.Syntax), 0o644)
}
