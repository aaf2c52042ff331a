package build

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/record"
	"github.com/marshalbench/marshalbench/internal/record/recorder"
)

// Record runs the user's tests once, with JSON libraries that record their calls.
// The job's packages are relative to the builder's directory, and are ./... if it has none.
func (b *Builder) Record(ctx context.Context, job record.Job) (record.Report, error) {
	return b.RecordSwitched(ctx, job, nil)
}

// RecordSwitched is like [Builder.Record], on the code as a switch changes it. The switch may be nil.
func (b *Builder) RecordSwitched(ctx context.Context, job record.Job, s *Switch) (record.Report, error) {
	if len(job.Packages) == 0 {
		job.Packages = []string{"./..."}
	}
	w, err := b.recordingWorkspace(ctx, job.Args)
	if err != nil {
		return record.Report{}, err
	}
	if s != nil {
		if err := b.addModule(ctx, w, s.candidate.Library.Module, s.candidate.Version); err != nil {
			return record.Report{}, err
		}
		if err := b.applyForTests(w, s); err != nil {
			return record.Report{}, err
		}
	}
	packages, err := b.packagesWithTests(ctx, w, job.Packages)
	if err != nil {
		return record.Report{}, err
	}
	libraries := recordingLibraries{workspace: w}
	if !job.OnlyStd {
		libraries, err = b.recordLibraries(ctx, w, packages)
		if err != nil {
			return record.Report{}, err
		}
	}
	report, err := record.Run(ctx, job, record.Tests{
		GoTest: func(ctx context.Context, env []string, out io.Writer, args ...string) error {
			return b.goTest(ctx, libraries.workspace, env, out, args...)
		},
		Packages: packages,
		Patched:  libraries.patched,
		Modules:  b.project.recordedModules(),
		Scratch:  b.scratch,
	})
	report.Unrecorded = libraries.unrecorded
	return report, err
}

// recordingWorkspace returns a workspace whose overlay has the recorder.
func (b *Builder) recordingWorkspace(ctx context.Context, testArgs []string) (*workspace, error) {
	tags, err := record.ParseArgs(testArgs)
	if err != nil {
		return nil, err
	}
	tool, err := b.overlayableToolchain()
	if err != nil {
		return nil, err
	}
	w := b.newWorkspace(tool)
	if tags != "" {
		w.tags = strings.Fields(strings.ReplaceAll(tags, ",", " "))
	}
	listed, err := b.list(ctx, w, "encoding/json")
	if err != nil {
		return nil, err
	}
	if len(listed) != 1 || listed[0].Error != nil {
		return nil, fmt.Errorf("%s cannot load encoding/json; install Go again", tool.Version)
	}
	overlay, err := record.Overlay(listed[0].Dir, listed[0].GoFiles)
	if err != nil {
		return nil, err
	}
	maps.Copy(w.overlay, overlay)
	return w, nil
}

// overlayableToolchain returns the user's toolchain at a path where the go command allows overlays.
// It refuses them in the module cache, where it puts the toolchains that it downloads.
func (b *Builder) overlayableToolchain() (gotool.Toolchain, error) {
	if !strings.HasPrefix(b.tool.Root, filepath.Clean(b.tool.ModCache)+string(filepath.Separator)) {
		return b.tool, nil
	}
	dir, err := b.cache.ensure(moduleKind, files{"goroot": b.tool.Root}.key(), func(dir string) error {
		return os.Symlink(b.tool.Root, filepath.Join(dir, "goroot"))
	})
	if err != nil {
		return gotool.Toolchain{}, fmt.Errorf("recording with a downloaded toolchain needs a symbolic link to it: %w; "+
			"install %s from https://go.dev/dl, or audit without the tests with --record=false", err, b.tool.Version)
	}
	return b.tool.WithRoot(filepath.Join(dir, "goroot")), nil
}

// packagesWithTests returns the import paths of those that the patterns match.
func (b *Builder) packagesWithTests(ctx context.Context, w *workspace, patterns []string) ([]string, error) {
	listed, err := b.list(ctx, w, append([]string{"-find"}, patterns...)...)
	if err != nil {
		return nil, err
	}
	if err := checkNamed(listed, patterns); err != nil {
		return nil, err
	}
	var paths []string
	for _, p := range listed {
		if len(p.TestGoFiles)+len(p.XTestGoFiles) > 0 {
			paths = append(paths, p.ImportPath)
		}
	}
	return paths, nil
}

// recordedModules returns the user's modules, and the dependencies that could be taken for parts of them.
func (p *project) recordedModules() []recorder.Module {
	var modules []recorder.Module
	for i, path := range p.paths {
		modules = append(modules, recorder.Module{Path: path, Dir: filepath.ToSlash(p.dirs[i])})
	}
	for _, path := range slices.Sorted(maps.Keys(p.requires)) {
		isBeneath := func(own string) bool { return strings.HasPrefix(path, own+"/") }
		if slices.ContainsFunc(p.paths, isBeneath) && !slices.Contains(p.paths, path) {
			modules = append(modules, recorder.Module{Path: path})
		}
	}
	return modules
}
