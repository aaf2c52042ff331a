package build

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/fspath"
	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/testenv"
	"github.com/marshalbench/marshalbench/internal/testenv/launcher"
)

// This file sets up the program that gives tests their environment. See package testenv.

func programName(name string) string {
	if runtime.GOOS == "windows" {
		return name + ".exe"
	}
	return name
}

// launcherPath returns the launcher in a side's directory.
func launcherPath(sideDir string) string {
	return filepath.Join(sideDir, programName(launcher.LaunchFile))
}

// prepareLauncher returns a side's directory, which it makes on the first call, and the settings that are in it.
func (b *Builder) prepareLauncher(ctx context.Context, side testSide) (sideDir string, _ launcher.Settings, _ error) {
	workDir, err := side.write(b.cache)
	if err != nil {
		return "", launcher.Settings{}, err
	}
	key := files{"side": fmt.Sprint(workDir, side.tool.Root, side.original != nil, side.linksRoot)}.key()
	sideDir = filepath.Join(b.scratch, "tests-"+key)
	settings, err := b.launcherSettings(side, workDir, sideDir)
	if err != nil {
		return "", launcher.Settings{}, err
	}
	if exists(sideDir) {
		return sideDir, settings, nil
	}
	return sideDir, settings, b.installLauncher(ctx, side, sideDir, settings)
}

func (b *Builder) launcherSettings(side testSide, workDir, sideDir string) (launcher.Settings, error) {
	restore := map[string]*string{}
	for _, variable := range slices.Concat(side.tool.Env(), b.env(workDir)) {
		name, _, _ := strings.Cut(variable, "=")
		restore[name] = launcher.Variable(name)
	}

	// The audit's workspace reaches the user's toolchain through a symbolic link, which tests need not see.
	root := b.tool.Root
	if side.tool.Version != b.tool.Version {
		root = side.tool.Root
		restore["GOTOOLCHAIN"] = new("local")
	}
	// When the go command changes to another toolchain, it sets GOROOT too.
	if root != b.tool.Root || fspath.Contains(b.tool.ModCache, root) || os.Getenv("GOROOT") != "" {
		restore["GOROOT"] = &root
	}
	if side.linksRoot {
		restore["GOROOT"] = &sideDir
	}

	// go test puts its own toolchain first on the PATH.
	bin := filepath.Join(root, "bin")
	path := []string{bin, os.Getenv("PATH")}
	settings := launcher.Settings{Restore: restore}
	if side.original != nil {
		swap, err := b.swapSettings(side, workDir, sideDir)
		if err != nil {
			return launcher.Settings{}, err
		}
		settings.Swap = swap
		path = slices.Insert(path, 0, filepath.Join(sideDir, launcher.BinDir))
	}
	restore["PATH"] = new(strings.Join(lists.NonEmpty(path), string(filepath.ListSeparator)))
	return settings, nil
}

// swapSettings says how the go commands that tests run get a side's changes.
func (b *Builder) swapSettings(side testSide, workDir, sideDir string) (*launcher.Swap, error) {
	flags, flagsErr := gotool.JoinQuoted([]string{"-mod=readonly", overlayFlag(workDir)})
	defaultFlags, defaultsErr := gotool.JoinQuoted(side.tool.Flags)
	launch, launchErr := gotool.JoinQuoted([]string{launcherPath(sideDir)})
	if err := errors.Join(flagsErr, defaultsErr, launchErr); err != nil {
		return nil, cacheError(err)
	}
	// A path with a space and a quote cannot be quoted twice. Few tests need this flag, so it is then left out.
	execFlag, _ := gotool.JoinQuoted([]string{"-exec=" + launch})
	return &launcher.Swap{
		Go:           side.tool.Path(),
		Modules:      b.project.dirs,
		Work:         b.tool.GoWork,
		Env:          []string{"GOWORK=" + filepath.Join(workDir, "go.work"), "GOTOOLCHAIN=local", "GOROOT=" + side.tool.Root},
		Flags:        flags,
		DefaultFlags: defaultFlags,
		ExecFlag:     execFlag,
		AddTags:      lists.Without(side.tags, side.original.tags),
		RemoveTags:   lists.Without(side.original.tags, side.tags),
	}, nil
}

// installLauncher makes a side's directory. It appears whole, since another goroutine may be about to use it.
func (b *Builder) installLauncher(ctx context.Context, side testSide, sideDir string, settings launcher.Settings) error {
	program, err := b.buildLauncher(ctx)
	if err != nil {
		return err
	}
	encoded, err := json.Marshal(settings)
	if err != nil {
		return err
	}
	fresh, err := os.MkdirTemp(b.scratch, "tests")
	if err != nil {
		return cacheError(err)
	}
	err = errors.Join(
		os.WriteFile(filepath.Join(fresh, launcher.SettingsFile), encoded, 0o644),
		os.Mkdir(filepath.Join(fresh, launcher.MissDir), 0o755),
		os.Mkdir(filepath.Join(fresh, launcher.BinDir), 0o755),
		linkOrCopy(program, launcherPath(fresh)),
		linkOrCopy(program, filepath.Join(fresh, launcher.BinDir, programName("go"))),
	)
	if err == nil && side.linksRoot {
		err = linkRoot(side.tool.Root, fresh)
	}
	if err != nil {
		return cacheError(err)
	}
	if err := os.Rename(fresh, sideDir); err != nil && !errors.Is(err, os.ErrExist) {
		return cacheError(err)
	}
	return nil
}

// buildLauncher returns the launcher's binary in the cache.
func (b *Builder) buildLauncher(ctx context.Context) (string, error) {
	source, err := testenv.Source()
	if err != nil {
		return "", err
	}
	inputs := files(maps.Clone(source))
	inputs["toolchain"] = fmt.Sprintln(b.tool.Version, runtime.GOOS, runtime.GOARCH)
	dir, err := b.cache.ensure(workerKind, inputs.key(), func(dir string) error {
		if err := files(source).write(dir); err != nil {
			return err
		}
		// The user's GOFLAGS are for their own code.
		env := []string{"GOWORK=off", "GOFLAGS=" + noVersionStamp, "GOTMPDIR=" + b.scratch}
		if _, err := b.tool.Run(ctx, dir, env, "build", "-ldflags=-s -w", "-o", launcherPath(dir)); err != nil {
			return fmt.Errorf("building the program that starts your tests: %w", err)
		}
		return nil
	})
	return launcherPath(dir), err
}
