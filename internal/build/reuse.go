package build

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/marshalbench/marshalbench/internal/fspath"
	"github.com/marshalbench/marshalbench/internal/gotool"
)

// A Reuse lets a run take its workers from an earlier run without a call of the go
// command, which needs a good part of a second even when there is nothing to do.
//
// A worker is made of its workspace, the user's code, and a library from the module
// cache, which never changes. The baseline is built in every run, and its binary
// holds a hash of that same code and of the toolchain's settings. So while the
// baseline, the go.mod files and the PGO profile stay the same, so does every worker.
type Reuse struct {
	// source is a hash of the baseline, the go.mod files and the profile.
	source   string
	baseline *Binary

	mu sync.Mutex
	// fresh has the paths of the workers that were built in this run, by their keys.
	fresh files
}

// NewReuse returns nil if a worker could change while the baseline stays the same.
func (b *Builder) NewReuse(baseline *Binary) (*Reuse, error) {
	p := b.project
	isPinned := func(modulePath string) bool { return b.pins.Version(modulePath) != "" }
	if len(p.replaced) > 0 || len(p.vendored) > 0 || slices.ContainsFunc(p.paths, isPinned) {
		return nil, nil // a library's code could come from files that the user edits
	}
	if b.tool.Flag("ldflags") != "" {
		return nil, nil // linker flags can leave the hash out of the binary
	}
	source := files{}
	for i, path := range append(b.configFiles(baseline), baseline.Path) {
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		source[strconv.Itoa(i)] = string(content)
	}
	return &Reuse{source: source.key(), baseline: baseline, fresh: files{}}, nil
}

// reuseKey returns the key that a worker is kept under. It is "" if the worker has
// code that the baseline lacks: another target, a codec, files for another version
// of Go, or a library whose requirements are not known.
func (r Recipe) reuseKey(workspace string) string {
	if r.Reuse == nil || r.Codec != nil || r.Candidate.Toolchain != "" || r.Candidate.Version != "" {
		return ""
	}
	both := distinct(slices.Concat(r.Reuse.baseline.targets, r.Targets))
	if len(both) > len(r.Reuse.baseline.targets) {
		return ""
	}
	return files{workspace: r.Reuse.source}.key()
}

func (r *Reuse) add(key, path string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.fresh[key] = path
}

// KeepWorkers stores the workers that were built, for later runs. It stores none if
// the user's code was modified meanwhile, since they might not match the baseline.
func (b *Builder) KeepWorkers(ctx context.Context, r *Reuse) error {
	if r == nil || len(r.fresh) == 0 {
		return nil
	}
	modified, err := b.sourcesModified(ctx, r.baseline)
	if err != nil || modified {
		return err
	}
	for key, path := range r.fresh {
		store := func(dir string) error { return linkOrCopy(path, filepath.Join(dir, workerFile)) }
		if _, err := b.cache.ensure(workerKind, key, store); err != nil {
			return err
		}
	}
	return nil
}

// sourcesModified reports whether any of the user's files that a binary is made of
// may have changed since its build began.
func (b *Builder) sourcesModified(ctx context.Context, binary *Binary) (bool, error) {
	packages, err := b.listTargets(ctx, binary.targets...)
	if err != nil {
		return false, err
	}
	for _, p := range packages {
		isUsers := p.Module != nil && p.Module.Main && !fspath.Contains(string(b.cache), p.Dir)
		if isUsers && packageModified(binary.started, p) {
			return true, nil
		}
	}
	return filesModified(binary.started, b.configFiles(binary)), nil
}

// configFiles returns the user's files, other than source, that decide how a binary
// is built: the go.mod files, and the PGO profile if there is one.
func (b *Builder) configFiles(binary *Binary) []string {
	paths := b.project.goMods()
	if profile := b.profileFor(binary.targets); profile != "" {
		paths = append(paths, profile)
	}
	return paths
}

func packageModified(since time.Time, p *gotool.Package) bool {
	var paths []string
	for _, name := range slices.Concat(p.Files(), p.IgnoredGoFiles, p.CFiles, p.HFiles, p.SFiles, p.EmbedFiles) {
		paths = append(paths, filepath.Join(p.Dir, name))
	}
	// The directory's own time shows a file that was added or removed.
	dir, err := os.Stat(p.Dir)
	return err != nil || dir.ModTime().After(since) || filesModified(since, paths)
}

func filesModified(since time.Time, paths []string) bool {
	// Some file systems store times in steps of two seconds.
	since = since.Add(-2 * time.Second)
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil || info.ModTime().After(since) {
			return true
		}
	}
	return false
}
