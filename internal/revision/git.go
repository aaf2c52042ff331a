// Package revision makes a copy of a git revision that builds as a checkout of
// it would. It only reads from the repository: no worktree, index, hook or filter
// is involved.
package revision

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/marshalbench/marshalbench/internal/suggest"
)

// A Revision is a commit of a repository.
type Revision struct {
	// Root is the top of the working tree, without links.
	Root   string
	Commit string
}

// Find returns the commit that a name stands for in the repository that dir is in.
func Find(ctx context.Context, dir, name string) (Revision, error) {
	if _, err := exec.LookPath("git"); err != nil {
		return Revision{}, errors.New("git is not on the PATH, and gate reads the revision with it; install git")
	}
	root, err := git(ctx, dir, "rev-parse", "--show-toplevel")
	if err != nil {
		return Revision{}, fmt.Errorf("gate compares a git checkout with one of its revisions, so run it in one, or give one with -C (%w)", err)
	}
	commit, err := git(ctx, dir, "rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}")
	if err != nil {
		return Revision{}, errors.Join(ctx.Err(), unknown(ctx, dir, name))
	}
	root, err = filepath.EvalSymlinks(root)
	return Revision{Root: root, Commit: commit}, err
}

func unknown(ctx context.Context, dir, name string) error {
	advice := "give a branch, a tag or a commit that this repository has"
	if shallow, _ := git(ctx, dir, "rev-parse", "--is-shallow-repository"); shallow == "true" {
		advice = "this clone is shallow, so fetch it first (with actions/checkout, set fetch-depth: 0)"
	}
	refs, _ := git(ctx, dir, "for-each-ref", "--format=%(refname:short)") // without them there is just no hint
	for ref := range strings.FieldsSeq(refs) {
		if strings.HasSuffix(ref, "/"+name) {
			return fmt.Errorf("--base: unknown revision %q%s", name, suggest.Offer(ref))
		}
	}
	return fmt.Errorf("--base: unknown revision %q%s", name, suggest.HintOr(name, strings.Fields(refs), advice))
}

func command(ctx context.Context, dir string, args ...string) *exec.Cmd {
	return exec.CommandContext(ctx, "git", append([]string{"--no-optional-locks", "-C", dir}, args...)...)
}

func git(ctx context.Context, dir string, args ...string) (string, error) {
	out, err := command(ctx, dir, args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = errors.New(string(bytes.TrimSpace(exit.Stderr)))
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

// Within returns a path's place in the repository, if it has one.
func (r Revision) Within(path string) (relative string, ok bool) {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	relative, err := filepath.Rel(r.Root, path)
	return relative, err == nil && filepath.IsLocal(relative)
}
