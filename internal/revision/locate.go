package revision

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// pathVariables returns the names of the variables that tell git where the parts of a repository are.
func pathVariables() []string {
	return []string{
		"GIT_DIR", "GIT_COMMON_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE",
		"GIT_OBJECT_DIRECTORY", "GIT_QUARANTINE_PATH", "GIT_SHALLOW_FILE", "GIT_GRAFT_FILE",
	}
}

// openRepository returns the repository that the environment names, or else the
// one that dir is in. Its directory is the top of the working tree.
//
// Relative paths in the environment start at startDir. They are made absolute, so
// that they hold wherever git runs.
func openRepository(ctx context.Context, startDir, dir string) (repository, error) {
	startDir, err := realPath(startDir)
	if err != nil {
		return repository{}, err
	}
	repo := repository{dir: dir, env: os.Environ()}
	for _, name := range pathVariables() {
		if value := os.Getenv(name); value != "" && !filepath.IsAbs(value) {
			repo.env = append(repo.env, name+"="+filepath.Join(startDir, value))
		}
	}
	if os.Getenv("GIT_DIR") != "" && os.Getenv("GIT_WORK_TREE") == "" {
		// git then takes the directory where it runs for the top of the working tree. But a
		// hook in a linked worktree gets just these settings, and may have changed to a folder.
		repo.dir = startDir
		if top, ok := repo.checkoutAbove(ctx, dir); ok {
			repo.dir = top
		}
	}

	top, err := repo.output(ctx, "rev-parse", "--show-toplevel")
	if err != nil {
		return repository{}, err
	}
	repo.dir, err = filepath.EvalSymlinks(top)
	return repo, err
}

// checkoutAbove returns the directory at or above dir whose .git leads to this repository.
func (r repository) checkoutAbove(ctx context.Context, dir string) (top string, ok bool) {
	gitDir, err := r.output(ctx, "rev-parse", "--absolute-git-dir")
	if err != nil {
		return "", false // the next git command reports it
	}
	dir, err = realPath(dir)
	if err != nil {
		return "", false
	}
	for {
		// A .git is the repository itself, or a file that has its path.
		found, err := r.output(ctx, "rev-parse", "--resolve-git-dir", filepath.Join(dir, ".git"))
		if err == nil && isSameFile(found, gitDir) {
			return dir, true
		}
		if filepath.Dir(dir) == dir {
			return "", false
		}
		dir = filepath.Dir(dir)
	}
}

// realPath returns an absolute path without symbolic links, from which ".." leads where it does for git.
func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

func isSameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// withoutVariables returns the repository that git finds from dir when the
// environment names none. A submodule needs that, since the variables describe
// the repository around it.
func withoutVariables(dir string) repository {
	dropped := append(pathVariables(), "GIT_IMPLICIT_WORK_TREE", "GIT_PREFIX")
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(dropped, name)
	})
	return repository{dir: dir, env: env}
}
