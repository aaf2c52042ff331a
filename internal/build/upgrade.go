package build

import (
	"context"
	"fmt"
	"os"
	"slices"

	"golang.org/x/mod/modfile"

	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/swap"
)

// SwitchToolchain adds the candidate's toolchain, if it names one, to a switch. The go line
// stays as it is, and so do the language version and the GODEBUG defaults.
func (b *Builder) SwitchToolchain(ctx context.Context, s *Switch) error {
	name := s.candidate.Toolchain
	if name == "" {
		return nil
	}
	if name == b.tool.Version {
		return fmt.Errorf("your module is already built with %s, so the switch would change nothing; "+
			"to start from an older Go, name it in GOTOOLCHAIN", name)
	}
	if err := b.addLibrary(ctx, s, nil); err != nil {
		return err
	}
	s.FromGo = b.tool.Version
	s.Library.Go = name
	s.Library.Version = name

	// In a workspace, the go command reads the toolchain only from go.work.
	if b.tool.GoWork != "" {
		return s.editModuleFile(b.tool.GoWork, func(content []byte) ([]byte, error) { return setWorkToolchain(content, name) })
	}
	return s.editModuleFile(b.tool.GoMod, func(content []byte) ([]byte, error) { return setModToolchain(content, name) })
}

// editModuleFile adds an edit of a go.mod or go.work to those that the switch has made to it.
func (s *Switch) editModuleFile(path string, edit func([]byte) ([]byte, error)) error {
	i := slices.IndexFunc(s.goMods, func(c swap.Change) bool { return c.Path == path })
	if i < 0 {
		old, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		i = len(s.goMods)
		s.goMods = append(s.goMods, swap.Change{Path: path, Old: old, New: old})
	}
	var err error
	s.goMods[i].New, err = edit(s.goMods[i].New)
	return err
}

func setModToolchain(content []byte, toolchain string) ([]byte, error) {
	mod, err := modfile.Parse("go.mod", content, gotool.KeepVersion)
	if err != nil {
		return nil, err
	}
	// go mod tidy removes a toolchain line that only repeats the go line.
	if mod.Go != nil && "go"+mod.Go.Version == toolchain {
		mod.DropToolchainStmt()
	} else if err := mod.AddToolchainStmt(toolchain); err != nil {
		return nil, err
	}
	mod.Cleanup()
	return modfile.Format(mod.Syntax), nil
}

func setWorkToolchain(content []byte, toolchain string) ([]byte, error) {
	work, err := modfile.ParseWork("go.work", content, nil)
	if err != nil {
		return nil, err
	}
	if err := work.AddToolchainStmt(toolchain); err != nil {
		return nil, err
	}
	return modfile.Format(work.Syntax), nil
}
