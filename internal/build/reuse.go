package build

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/target"
)

// A Reuse spares asking the go command about each worker of a target, which takes
// a good part of a second even when there is nothing to do.
//
// A worker is its workspace, the user's code, and a library from the module cache,
// which never changes. The baseline is always built, and holds a hash of that same
// code and of the toolchain's settings. So while it and the go.mod files stay the
// same, so does every worker.
type Reuse struct {
	source string // the key for all that
	since  time.Time

	mu sync.Mutex
	// fresh has the paths of the workers that were built, by their keys.
	fresh files
}

// NewReuse returns nil if a library's code could come from files that the user edits.
func (b *Builder) NewReuse(baseline *Binary) (*Reuse, error) {
	p := b.project
	// Linker flags can leave the hash out.
	if len(p.replaced)+len(p.vendored) > 0 || b.tool.Flag("ldflags") != "" ||
		slices.ContainsFunc(p.paths, func(path string) bool { return b.pins.Version(path) != "" }) {
		return nil, nil
	}
	source := files{}
	for i, path := range append(p.goMods(), baseline.Path) {
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		source[strconv.Itoa(i)] = string(content)
	}
	return &Reuse{source: source.key(), since: baseline.started, fresh: files{}}, nil
}

// reuseKey returns what a worker is kept under, or "" if it has code that the baseline lacks:
// a codec, files for another version of Go, or a library whose requirements are not known.
func (r Recipe) reuseKey(workspace string) string {
	if r.Reuse == nil || r.Codec != nil || r.Candidate.Toolchain != "" || r.Candidate.Version != "" {
		return ""
	}
	return files{workspace: r.Reuse.source}.key()
}

func (r *Reuse) add(key, path string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.fresh[key] = path
}

// Keep stores the workers that were built for later runs, unless the user's code
// was touched meanwhile. They might then not match the baseline.
func (b *Builder) Keep(ctx context.Context, r *Reuse, t target.Symbol) error {
	if r == nil || len(r.fresh) == 0 {
		return nil
	}
	packages, err := b.listTarget(ctx, t)
	if err != nil {
		return err
	}
	if touched(r.since, b.project.goMods()...) || slices.ContainsFunc(packages, func(p *gotool.Package) bool {
		return p.Module != nil && p.Module.Main && !beneath(p.Dir, string(b.cache)) && packageTouched(r.since, p)
	}) {
		return nil
	}
	for key, path := range r.fresh {
		if _, err := b.cache.ensure(workerKind, key, func(dir string) error { return linkOrCopy(path, filepath.Join(dir, workerFile)) }); err != nil {
			return err
		}
	}
	return nil
}

func packageTouched(since time.Time, p *gotool.Package) bool {
	var paths []string
	for _, name := range slices.Concat(p.Files(), p.IgnoredGoFiles, p.CFiles, p.HFiles, p.SFiles, p.EmbedFiles) {
		paths = append(paths, filepath.Join(p.Dir, name))
	}
	// The directory shows a file that came or went.
	dir, err := os.Stat(p.Dir)
	return err != nil || dir.ModTime().After(since) || touched(since, paths...)
}

func touched(since time.Time, paths ...string) bool {
	const coarsest = 2 * time.Second // of the file systems' clocks
	return slices.ContainsFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || info.ModTime().After(since.Add(-coarsest))
	})
}
