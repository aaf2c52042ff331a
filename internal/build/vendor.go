package build

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"github.com/marshalbench/marshalbench/internal/gotool"
)

// A vendored module is a folder under vendor/. A workspace ignores vendor/, and
// with it any local patches, so each folder is made a replacement.
type vendored struct {
	module.Version
	dir       string
	goVersion string
	packages  []string
}

// readVendor reads the modules.txt in a vendor directory. As with the go command,
// a directory that was made for one module does not count in a workspace, nor the reverse.
func readVendor(dir string, workspace bool) ([]vendored, error) {
	data, err := os.ReadFile(filepath.Join(dir, "modules.txt"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if madeForWorkspace := strings.HasPrefix(string(data), "## workspace"); madeForWorkspace != workspace {
		return nil, nil
	}
	var modules []vendored
	current := new(vendored) // collects any lines before the first module, and is dropped
	for line := range strings.Lines(string(data)) {
		switch fields := strings.Fields(line); {
		case len(fields) >= 3 && fields[0] == "#" && fields[2] != "=>": // # PATH VERSION
			modules = append(modules, vendored{
				Version: module.Version{Path: fields[1], Version: fields[2]},
				dir:     filepath.Join(dir, fields[1]),
			})
			current = &modules[len(modules)-1]
		case len(fields) >= 3 && fields[0] == "##": // ## explicit; go VERSION
			if i := slices.Index(fields, "go"); i >= 0 && i+1 < len(fields) {
				current.goVersion = strings.TrimSuffix(fields[i+1], ";")
			}
		case len(fields) == 1: // a package
			current.packages = append(current.packages, fields[0])
		}
	}
	return modules, nil
}

// goMod returns a go.mod for the module, since vendoring leaves its own out.
func (v vendored) goMod() string {
	if v.goVersion == "" {
		return "module " + v.Path + "\n"
	}
	return fmt.Sprintf("module %s\n\ngo %s\n", v.Path, v.goVersion)
}

// completeVendor looks for packages that are missing from vendored modules, as
// when a library imports one that the user's code does not. It replaces each such
// module in the workspace with a whole copy, and reports whether there was one.
func (b *Builder) completeVendor(ctx context.Context, w *workspace, patterns ...string) (bool, error) {
	packages, err := b.list(ctx, w, append([]string{"-deps"}, patterns...)...)
	if err != nil {
		return false, err
	}
	completed := false
	for _, p := range packages {
		if p.Error == nil || len(p.Files()) > 0 {
			continue
		}
		v := b.project.vendoredFor(p.ImportPath)
		if v == nil || slices.Contains(w.completed, v.Path) {
			continue
		}
		dir, err := b.wholeModule(ctx, w.tool, *v)
		if err != nil {
			return false, err
		}
		w.replace(v.Version, module.Version{Path: dir})
		w.moveOverlay(v.dir, dir)
		w.completed = append(w.completed, v.Path)
		completed = true
	}
	return completed, nil
}

// vendoredFor returns the module with the longest path that could hold a package.
func (p *project) vendoredFor(importPath string) *vendored {
	var found *vendored
	for i, v := range p.vendored {
		if within(importPath, v.Path) && (found == nil || len(v.Path) > len(found.Path)) {
			found = &p.vendored[i]
		}
	}
	return found
}

// wholeModule returns a copy of a downloaded module, with the vendored files written over it.
func (b *Builder) wholeModule(ctx context.Context, tool gotool.Toolchain, v vendored) (string, error) {
	download, err := tool.Download(ctx, b.scratch, v.Path, v.Version.Version)
	if err != nil {
		return "", err
	}
	changes := files{}
	if len(v.packages) > 0 {
		// A folder beneath the module's may belong to another module.
		changes, err = readFiles(os.DirFS(v.dir), func(name string) bool {
			return b.project.vendoredFor(v.Path+"/"+name).Path == v.Path
		})
		if err != nil {
			return "", err
		}
	}
	return b.copyModule(download, changes)
}

// copyModule copies a module out of the module cache, where overlays are refused.
func (b *Builder) copyModule(m gotool.Module, changes files) (string, error) {
	// A module that was published without a go.mod has a generated one, outside m.Dir.
	goMod, err := os.ReadFile(m.GoMod)
	if err != nil {
		return "", err
	}
	changes["go.mod"] = string(goMod)
	key := files{m.Dir: changes.key()}.key()
	return b.cache.ensure(moduleKind, key, func(dir string) error {
		if err := os.CopyFS(dir, os.DirFS(m.Dir)); err != nil {
			return fmt.Errorf("copying %s: %w", m.Dir, err)
		}
		return changes.write(dir)
	})
}

// within reports whether an import path is root or lies beneath it.
func within(path, root string) bool { return path == root || strings.HasPrefix(path, root+"/") }
