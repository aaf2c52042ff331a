package build

import (
	"bytes"
	"context"
	"fmt"
	"go/version"
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/marshalbench/marshalbench/internal/fspath"
	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/swap"
)

// require adds the library to a module's go.mod, and raises its go line as go mod tidy would.
func (s *Switch) require(m *gotool.Module, goLine string) error {
	old, err := os.ReadFile(m.GoMod)
	if err != nil {
		return err
	}
	mod, err := modfile.Parse(m.GoMod, old, gotool.KeepVersion)
	if err != nil {
		return err
	}
	requireDirectly(mod, module.Version{Path: s.Library.Module, Version: s.Library.Version})
	// A replacement would override the version that the user named.
	for _, r := range mod.Replace {
		if r.Old.Path == s.Library.Module && s.candidate.Version != "" {
			if err := mod.DropReplace(r.Old.Path, r.Old.Version); err != nil {
				return err
			}
		}
	}
	if goLine != "" && version.Compare("go"+m.GoVersion, "go"+goLine) < 0 {
		s.GoLine = goLine
		if err := mod.AddGoStmt(goLine); err != nil {
			return err
		}
		if mod.Toolchain != nil && version.Compare(mod.Toolchain.Name, "go"+goLine) <= 0 {
			mod.DropToolchainStmt()
		}
	}
	mod.Cleanup()
	if changed := modfile.Format(mod.Syntax); !bytes.Equal(changed, old) {
		s.goMods = append(s.goMods, swap.Change{Path: m.GoMod, Module: m, Old: old, New: changed})
	}
	return nil
}

// requireDirectly makes a go.mod require a module at this version, and not as indirect.
func requireDirectly(mod *modfile.File, library module.Version) {
	var requires []*modfile.Require
	for _, r := range mod.Require {
		if r.Mod == library && !r.Indirect {
			return
		}
		if r.Mod.Path != library.Path {
			requires = append(requires, r)
		}
	}
	mod.SetRequireSeparateIndirect(append(requires, &modfile.Require{Mod: library}))
}

// A Patch is a switch as a diff.
type Patch struct {
	Diff []byte
	// Root is the directory in which git apply takes it.
	Root string
	// Vendored is set if vendor/ has to be made anew afterwards.
	Vendored bool
}

// Patch returns the switch of the user's own modules.
func (b *Builder) Patch(ctx context.Context, s *Switch) (Patch, error) {
	changes, err := b.goWorkChange(s)
	if err != nil {
		return Patch{}, err
	}
	changes = append(changes, s.goMods...)
	for _, c := range s.rewrite.Changes {
		c.New, err = b.tool.Format(ctx, c.New)
		if err != nil {
			return Patch{}, fmt.Errorf("%s cannot be formatted, so there is no patch: %w; correct its syntax",
				b.fileName(c.Path), err)
		}
		changes = append(changes, c)
	}
	p := Patch{Root: b.patchRoot(changes), Vendored: len(b.project.vendored) > 0}
	p.Diff, err = swap.Patch(p.Root, changes)
	return p, err
}

// goWorkChange raises the go line of go.work, which may not be lower than that of a module.
func (b *Builder) goWorkChange(s *Switch) ([]swap.Change, error) {
	path := b.tool.GoWork
	if path == "" || !s.raises(b.project.goLine) {
		return nil, nil
	}
	old, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	work, err := modfile.ParseWork(path, old, nil)
	if err != nil {
		return nil, err
	}
	if err := work.AddGoStmt(s.GoLine); err != nil {
		return nil, err
	}
	return []swap.Change{{Path: path, Old: old, New: modfile.Format(work.Syntax)}}, nil
}

// patchRoot returns a directory that holds all the changes. In a repository it
// is the top, because git apply reads the paths in a patch from there.
func (b *Builder) patchRoot(changes []swap.Change) string {
	root := filepath.Dir(b.tool.GoMod)
	if b.tool.GoWork != "" {
		root = filepath.Dir(b.tool.GoWork)
	}
	for _, c := range changes {
		for !fspath.Contains(root, c.Path) && filepath.Dir(root) != root {
			root = filepath.Dir(root)
		}
	}
	for dir := root; filepath.Dir(dir) != dir; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
	}
	return root
}
