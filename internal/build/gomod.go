package build

import (
	"bytes"
	"go/version"
	"os"
	"slices"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/swap"
)

// require adds the library to a module's go.mod.
func (s *Switch) require(m *gotool.Module) error {
	return s.editGoMod(m, func(mod *modfile.File) error {
		requireDirectly(mod, module.Version{Path: s.Library.Module, Version: s.Library.Version})
		// A replacement would override the version that the user named.
		for _, r := range mod.Replace {
			if r.Old.Path == s.Library.Module && s.candidate.Version != "" {
				if err := mod.DropReplace(r.Old.Path, r.Old.Version); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

// raiseGoLine raises a module's go line as go mod tidy would, if it is lower than goLine. That may be "".
func (s *Switch) raiseGoLine(m *gotool.Module, goLine string) error {
	if !isOlder(m.GoVersion, goLine) {
		return nil
	}
	if isOlder(s.GoLine, goLine) {
		s.GoLine = goLine
	}
	return s.editGoMod(m, func(mod *modfile.File) error {
		if mod.Go != nil && !isOlder(mod.Go.Version, goLine) {
			return nil // the switch has raised it already
		}
		if mod.Toolchain != nil && version.Compare(mod.Toolchain.Name, "go"+goLine) <= 0 {
			mod.DropToolchainStmt()
		}
		return mod.AddGoStmt(goLine)
	})
}

// isOlder compares two versions as go lines have them, such as 1.21. "" is older than any.
func isOlder(a, b string) bool { return version.Compare("go"+a, "go"+b) < 0 }

// editGoMod is like [Switch.editModuleFile], for a module's parsed go.mod.
func (s *Switch) editGoMod(m *gotool.Module, edit func(*modfile.File) error) error {
	return s.editModuleFile(m.GoMod, m, func(content []byte) ([]byte, error) {
		mod, err := modfile.Parse(m.GoMod, content, gotool.KeepVersion)
		if err != nil {
			return nil, err
		}
		if err := edit(mod); err != nil {
			return nil, err
		}
		mod.Cleanup()
		return modfile.Format(mod.Syntax), nil
	})
}

// editModuleFile changes a go.mod or a go.work, on top of what the switch has changed in it so far.
// m is nil for a go.work. A file that ends up as it was is no change.
func (s *Switch) editModuleFile(path string, m *gotool.Module, edit func([]byte) ([]byte, error)) error {
	old, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	current := old
	if i := slices.IndexFunc(s.goMods, func(c swap.Change) bool { return c.Path == path }); i >= 0 {
		current = s.goMods[i].New
		s.goMods = slices.Delete(s.goMods, i, i+1)
	}
	changed, err := edit(current)
	if err == nil && !bytes.Equal(changed, old) {
		s.goMods = append(s.goMods, swap.Change{Path: path, Module: m, Old: old, New: changed})
	}
	return err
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
