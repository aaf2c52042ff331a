package revision

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A repository is where git commands run: the user's repository, or a submodule of it.
type repository struct {
	dir string
	env []string
}

func (r repository) command(ctx context.Context, args ...string) *exec.Cmd {
	// A fetch in a partial clone would otherwise start housekeeping in the user's repository.
	options := []string{
		"-C", r.dir, "--no-optional-locks",
		"-c", "maintenance.auto=false", "-c", "gc.auto=0", "-c", "fetch.writeCommitGraph=false",
	}
	cmd := exec.CommandContext(ctx, "git", append(options, args...)...)
	cmd.Env = r.env
	return cmd
}

// output runs git and returns what it printed, without the final line break.
func (r repository) output(ctx context.Context, args ...string) (string, error) {
	var stdout strings.Builder
	cmd := r.command(ctx, args...)
	cmd.Stdout = &stdout
	err := run(ctx, cmd)
	return strings.TrimSuffix(stdout.String(), "\n"), err
}

// run runs a git command. If it fails, the error is git's own message.
func run(ctx context.Context, cmd *exec.Cmd) error {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	err := cmd.Run()
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil && stderr.Len() > 0:
		return errors.New(strings.TrimSpace(stderr.String()))
	}
	return err
}

// fetchingInto returns the repository with a new object directory beneath
// scratch. git still reads all of the user's objects, but whatever a partial
// clone has to fetch is stored there.
func (r repository) fetchingInto(ctx context.Context, scratch string) (repository, error) {
	original, err := r.output(ctx, "rev-parse", "--git-path", "objects")
	if err != nil {
		return repository{}, err
	}
	if !filepath.IsAbs(original) {
		original = filepath.Join(r.dir, original)
	}
	objects, err := os.MkdirTemp(scratch, "objects-")
	if err != nil {
		return repository{}, err
	}
	if err := os.Mkdir(filepath.Join(objects, "info"), 0o755); err != nil {
		return repository{}, err
	}
	if err := os.WriteFile(filepath.Join(objects, "info", "alternates"), []byte(original+"\n"), 0o644); err != nil {
		return repository{}, err
	}
	r.env = append(slices.Clone(r.env), "GIT_OBJECT_DIRECTORY="+objects)
	return r, nil
}

// missingObjects returns the objects in a commit's tree that a partial clone has not fetched.
func (r repository) missingObjects(ctx context.Context, commit string) (map[string]bool, error) {
	listing, err := r.output(ctx, "rev-list", "--objects", "--quiet", "--missing=print", commit+"^{tree}")
	if err != nil {
		return nil, err
	}
	missing := map[string]bool{}
	for line := range strings.SplitSeq(listing, "\n") {
		if object, ok := strings.CutPrefix(line, "?"); ok {
			missing[object] = true
		}
	}
	return missing, nil
}

// fetch gets missing objects in one request. Most git commands fetch each
// object when they come to it, but pack-objects first asks for all that it lacks,
// from whichever remote has promised them. The pack itself is discarded.
func (r repository) fetch(ctx context.Context, objects []string) error {
	cmd := r.command(ctx, "pack-objects", "--stdout", "--quiet", "--window=0", "--compression=0")
	cmd.Stdin = strings.NewReader(strings.Join(objects, "\n") + "\n")
	return run(ctx, cmd)
}
