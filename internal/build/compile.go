package build

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// workerFile is the name of a worker's binary. Windows runs a file only
// with this ending, and other systems do not mind it.
const workerFile = "worker.exe"

// compile builds the package main in a workspace, unless the cache has kept that
// worker. It returns this run's own copy of the binary, since another run may
// replace the cached one at any time.
func (b *Builder) compile(ctx context.Context, w *workspace, main string, r Recipe) (string, error) {
	dir, err := w.write(b.cache)
	if err != nil {
		return "", err
	}
	own := filepath.Join(b.scratch, keyOf(dir)+"-"+workerFile)
	key := r.reuseKey(dir)
	if key == "" {
		return own, b.goBuild(ctx, w, dir, main, own)
	}
	if kept, ok := b.cache.find(workerKind, key); ok {
		return own, linkOrCopy(filepath.Join(kept, workerFile), own)
	}
	if err := b.goBuild(ctx, w, dir, main, own); err != nil {
		return "", err
	}
	r.Reuse.add(key, own)
	return own, nil
}

// goBuild runs go build in the workspace that was written to dir, and copies the
// binary to own. The binary stays in the workspace's entry, where the go command
// need not link it again while it is up to date.
func (b *Builder) goBuild(ctx context.Context, w *workspace, dir, main, own string) error {
	b.headStart.compiling.Wait() // two go commands would each compile the same packages
	lock, err := b.cache.lockEntry(ctx, keyOf(dir))
	if err != nil {
		return err
	}
	defer lock.Close()

	// The go command judges a binary by its first bytes, and would keep one that is cut short.
	output := filepath.Join(filepath.Dir(dir), "output")
	if !intact(output) {
		if err := os.RemoveAll(output); err != nil {
			return cacheError(err)
		}
	}
	cached := filepath.Join(output, workerFile)
	if _, err := b.run(ctx, w, dir, "build", append(w.buildFlags(), "-o", cached, main)...); err != nil {
		return err
	}
	if _, err := writeManifest(output); err != nil {
		return cacheError(err)
	}
	return linkOrCopy(cached, own)
}

// buildFlags returns the flags of go build for a worker. The linker gets its options after the user's.
func (w *workspace) buildFlags(linkerOptions ...string) []string {
	var flags []string
	if !w.pgo {
		flags = append(flags, "-pgo=off") // a default.pgo would favour the library in use today
	}
	own := w.tool.Flag("ldflags")
	if own != "" && len(linkerOptions) == 0 {
		return flags
	}
	// Linking takes half as long without debug information.
	ldflags := append([]string{cmp.Or(own, "-w")}, linkerOptions...)
	return append(flags, "-ldflags="+strings.Join(ldflags, " "))
}

// linkOrCopy makes a hard link to a binary, or else a copy. If to exists, it stays as it is.
func linkOrCopy(from, to string) error {
	if err := os.Link(from, to); err == nil || errors.Is(err, os.ErrExist) {
		return nil
	}
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, content, 0o755)
}
