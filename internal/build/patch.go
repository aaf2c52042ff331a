package build

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/marshalbench/marshalbench/internal/fspath"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/swap"
)

// A Patch is a switch as a diff.
type Patch struct {
	Diff []byte
	result.PatchCheck
}

// Patch returns the switch of the user's own modules, with the lines that their go.mod and go.sum and
// those of dependent modules need. If the result does not build, the error is a [*PatchBuildError].
func (b *Builder) Patch(ctx context.Context, s *Switch, tests *Tests) (Patch, error) {
	changes, err := b.formattedChanges(ctx, s)
	if err != nil {
		return Patch{}, err
	}
	tree := &patchedTree{builder: b, changes: changes, tags: tests.after.tags}
	var p Patch
	updated, err := tree.updateModules(ctx, b.affectedModules(s), &p.PatchCheck)
	if err != nil {
		return Patch{}, err
	}
	p.AlreadyBroken, err = tree.compile(ctx, updated, tests)
	if err != nil {
		return Patch{}, err
	}
	if len(tree.changes) == 0 {
		return p, nil
	}

	p.Updated = b.dependentsAmong(updated, s)
	p.Root = b.patchRoot(tree.changes)
	p.Diff, err = swap.Patch(p.Root, tree.sortedChanges())
	return p, err
}

// formattedChanges returns the changes that the switch itself makes.
func (b *Builder) formattedChanges(ctx context.Context, s *Switch) ([]swap.Change, error) {
	changes, err := b.goWorkChange(s)
	if err != nil {
		return nil, err
	}
	changes = append(changes, s.goMods...)
	for _, c := range s.rewrite.Changes {
		c.New, err = b.tool.Format(ctx, c.New)
		if err != nil {
			return nil, fmt.Errorf("%s cannot be formatted, so there is no patch: %w; correct its syntax",
				b.fileName(c.Path), err)
		}
		changes = append(changes, c)
	}
	return changes, nil
}

// sortedChanges returns the files of modules and workspaces first, and then the code.
func (t *patchedTree) sortedChanges() []swap.Change {
	isCode := func(c swap.Change) bool { return filepath.Ext(c.Path) == ".go" }
	moduleFiles := lists.Filter(t.changes, func(c swap.Change) bool { return !isCode(c) })
	slices.SortFunc(moduleFiles, func(a, b swap.Change) int { return strings.Compare(a.Path, b.Path) })
	return append(moduleFiles, lists.Filter(t.changes, isCode)...)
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
		if exists(filepath.Join(dir, ".git")) {
			return dir
		}
	}
	return root
}
