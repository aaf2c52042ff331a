package revision

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
)

// Relink mends the paths in a copy at dir that are right only in the working
// tree: those that lead out of the repository, and absolute ones that lead into
// it, by which the revision would be built from today's code. goWork is the
// working tree's, if it has one. It is copied if git does not have it.
func (r Revision) Relink(dir, goWork string) error {
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		inside, err := filepath.Rel(dir, filepath.Dir(path))
		switch m := (move{r, dir, filepath.Join(r.Root, inside), inside}); entry.Name() {
		case "go.mod":
			return m.goMod(path)
		case "go.work":
			return m.goWork(path, path)
		}
		return err
	})
	if err != nil || goWork == "" {
		return err
	}
	inside, ok := r.Within(filepath.Dir(goWork))
	if !ok {
		inside = "."
	}
	to := filepath.Join(dir, inside, "go.work")
	if _, err := os.Stat(to); err == nil {
		return nil
	}
	return move{r, dir, filepath.Dir(goWork), inside}.goWork(goWork, to)
}

// A move takes a file from a directory to a place in the copy.
type move struct {
	Revision
	// copyRoot is the top of the copy, from the file's directory in the working
	// tree, and inside its directory in the copy, relative to the top.
	copyRoot, from, inside string
}

// path keeps what is in the repository relative, since the copy may yet be renamed.
func (m move) path(old string) string {
	if !filepath.IsAbs(old) {
		old = filepath.Join(m.from, old)
	}
	if place, ok := m.Within(old); ok {
		if relative, err := filepath.Rel(m.inside, place); err == nil {
			return "./" + filepath.ToSlash(relative)
		}
	}
	return old
}

// replaces reports whether it changed any.
func (m move) replaces(all []*modfile.Replace, add func(oldPath, oldVersion, newPath, newVersion string) error) (changed bool) {
	for _, r := range slices.Clone(all) {
		if moved := m.path(r.New.Path); modfile.IsDirectoryPath(r.New.Path) && filepath.Clean(moved) != filepath.Clean(r.New.Path) {
			changed = add(r.Old.Path, r.Old.Version, moved, "") == nil || changed
		}
	}
	return changed
}

// goMod and goWork leave a file that does not parse for the go command to report, if it matters.
func (m move) goMod(path string) error {
	data, err := os.ReadFile(path)
	if mod, parseErr := modfile.Parse(path, data, nil); err == nil && parseErr == nil && m.replaces(mod.Replace, mod.AddReplace) {
		mod.Cleanup()
		return os.WriteFile(path, modfile.Format(mod.Syntax), 0o644)
	}
	return err
}

func (m move) goWork(from, to string) error {
	data, err := os.ReadFile(from)
	work, parseErr := modfile.ParseWork(from, data, nil)
	if err != nil || parseErr != nil {
		return err
	}
	m.replaces(work.Replace, work.AddReplace)
	for _, use := range slices.Clone(work.Use) {
		moved := m.path(use.Path)
		_ = work.DropUse(use.Path) // it never fails
		// A module may be newer than the revision.
		if _, err := os.Stat(filepath.Join(m.copyRoot, m.inside, moved, "go.mod")); err == nil || filepath.IsAbs(moved) {
			work.AddNewUse(moved, "")
		}
	}
	work.Cleanup()
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	return os.WriteFile(to, modfile.Format(work.Syntax), 0o644)
}
