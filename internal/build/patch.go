package build

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/mod/modfile"

	"github.com/marshalbench/marshalbench/internal/fspath"
	"github.com/marshalbench/marshalbench/internal/swap"
)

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
