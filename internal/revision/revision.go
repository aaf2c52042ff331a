// Package revision makes a copy of a git revision that builds as a checkout of
// it would.
//
// [Resolve] resolves a name to a commit. [Revision.List] lists its files, with those
// of the submodules that are checked out. [Tree.Extract] writes them into a
// directory, and adjusts the paths that are right only in the working tree:
// symbolic links, and the directories named in go.mod and go.work files.
//
// The repository is only read. No worktree, index, hook or filter is involved,
// and what a partial clone has to fetch is stored elsewhere.
package revision

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/marshalbench/marshalbench/internal/fspath"
	"github.com/marshalbench/marshalbench/internal/suggest"
)

// A Revision is a commit of a repository.
type Revision struct {
	// Root is the top of the working tree, with symbolic links resolved.
	Root   string
	Commit string

	repo repository
}

// Resolve returns the commit that a name stands for. As with git, the repository
// is the one that GIT_DIR and GIT_WORK_TREE name, or else the one that dir is in.
// startDir is the directory that the user ran the command in.
func Resolve(ctx context.Context, startDir, dir, name string) (Revision, error) {
	if _, err := exec.LookPath("git"); err != nil {
		return Revision{}, errors.New("git is not on the PATH, and gate reads the revision with it; install git")
	}
	repo, err := openRepository(ctx, startDir, dir)
	if err != nil {
		return Revision{}, fmt.Errorf("gate compares a git checkout with one of its revisions, "+
			"so run it in one, or give one with -C (%w)", err)
	}

	// Even to resolve a name, a partial clone fetches a commit that it lacks.
	scratch, err := os.MkdirTemp("", "marshalbench-git-")
	if err != nil {
		return Revision{}, err
	}
	defer os.RemoveAll(scratch)
	reader, err := repo.fetchingInto(ctx, scratch)
	if err != nil {
		return Revision{}, err
	}
	commit, err := reader.output(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}")
	if ctx.Err() != nil {
		return Revision{}, ctx.Err()
	}
	if err != nil {
		return Revision{}, unknownRevision(ctx, reader, name)
	}
	return Revision{Root: repo.dir, Commit: commit, repo: repo}, nil
}

// unknownRevision returns the error for a name that git cannot resolve, with the likeliest fix.
func unknownRevision(ctx context.Context, repo repository, name string) error {
	advice := "give a branch, a tag or a commit that this repository has"
	if shallow, _ := repo.output(ctx, "rev-parse", "--is-shallow-repository"); shallow == "true" {
		advice = "this clone is shallow, so fetch it first " +
			"(with actions/checkout, set fetch-depth: 2 for HEAD^1, or fetch-depth: 0 for any revision)"
	}
	listing, _ := repo.output(ctx, "for-each-ref", "--format=%(refname:short)") // without it there is just no hint
	refs := strings.Fields(listing)
	for _, ref := range refs {
		if strings.HasSuffix(ref, "/"+name) {
			return fmt.Errorf("--base: unknown revision %q%s", name, suggest.Offer(ref))
		}
	}
	return fmt.Errorf("--base: unknown revision %q%s", name, suggest.HintOr(name, refs, advice))
}

// Within returns a path relative to the top of the working tree, and whether it lies inside.
func (r Revision) Within(path string) (relative string, ok bool) {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	return fspath.Rel(r.Root, path)
}
