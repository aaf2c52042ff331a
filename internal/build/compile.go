package build

import (
	"context"
	"errors"
	"os"
	"path/filepath"
)

// Windows runs a file only with this ending, and other systems do not mind it.
const workerFile = "worker.exe"

// compile returns this run's own copy of the binary, since another run may replace the cached one any time.
func (b *Builder) compile(ctx context.Context, w *workspace, main string, r Recipe) (string, error) {
	dir, err := w.write(b.cache)
	if err != nil {
		return "", err
	}
	own, key := filepath.Join(b.scratch, filepath.Base(dir)+"-"+workerFile), r.reuseKey(dir)
	if kept, ok := b.cache.find(workerKind, key); ok {
		return own, linkOrCopy(filepath.Join(kept, workerFile), own)
	}
	if err := b.goBuild(ctx, w, dir, main, own); err != nil {
		return "", err
	}
	if key != "" {
		r.Reuse.add(key, own)
	}
	return own, nil
}

// goBuild builds into the workspace's directory, where the go command leaves a binary alone if it is up to date.
func (b *Builder) goBuild(ctx context.Context, w *workspace, dir, main, own string) error {
	lock, err := lockFile(ctx, filepath.Join(dir, "lock"))
	if err != nil {
		return err
	}
	defer lock.Close()

	cached := filepath.Join(dir, workerFile)
	args := []string{"-o", cached, "-buildvcs=false"}
	if w.tool.Flag("pgo") == "" {
		args = append(args, "-pgo=off") // a default.pgo knows only the library in use today
	}
	if w.tool.Flag("ldflags") == "" {
		args = append(args, "-ldflags=-w") // linking takes half as long without debug information
	}
	if _, err := b.run(ctx, w, dir, "build", append(args, main)...); err != nil {
		return err
	}
	return linkOrCopy(cached, own)
}

// linkOrCopy leaves a file that exists as it is.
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
