package build

import (
	"context"
	"fmt"

	"golang.org/x/mod/modfile"

	"github.com/marshalbench/marshalbench/internal/gotool"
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
		return s.editModuleFile(b.tool.GoWork, nil, func(content []byte) ([]byte, error) { return setWorkToolchain(content, name) })
	}
	return s.editGoMod(&gotool.Module{GoMod: b.tool.GoMod}, func(mod *modfile.File) error { return setModToolchain(mod, name) })
}

func setModToolchain(mod *modfile.File, toolchain string) error {
	// go mod tidy removes a toolchain line that only repeats the go line.
	if mod.Go != nil && "go"+mod.Go.Version == toolchain {
		mod.DropToolchainStmt()
		return nil
	}
	return mod.AddToolchainStmt(toolchain)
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
