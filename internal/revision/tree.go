package revision

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// The modes that git gives to entries that are not plain files.
const (
	modeLink      = "120000"
	modeSubmodule = "160000"
)

// A Tree is the list of a revision's files.
type Tree struct {
	// Submodules are the paths of the submodules whose files are included.
	// One that is not checked out is left out, as it is in the working tree.
	Submodules []string

	revision Revision
	files    []file
}

// A file is a regular file or a symbolic link in a [Tree].
type file struct {
	// name is the path from the top of the tree, with slashes.
	name string
	link bool
	// object is the hash of the content in repo.
	object string
	repo   *repository
	// missing is set if repo is a partial clone that has not fetched the content.
	missing bool
}

// List lists the revision's files. scratch is a directory for temporary files,
// which the caller removes when it is done with the tree.
func (r Revision) List(ctx context.Context, scratch string) (*Tree, error) {
	t := &Tree{revision: r}
	if err := t.addCommit(ctx, r.repo, r.Commit, "", scratch); err != nil {
		return nil, err
	}
	return t, nil
}

// Partial reports whether the content of some files would have to be fetched.
func (t *Tree) Partial() bool {
	return slices.ContainsFunc(t.files, func(f file) bool { return f.missing })
}

// addCommit adds the files of a commit beneath the path prefix.
func (t *Tree) addCommit(ctx context.Context, repo repository, commit, prefix, scratch string) error {
	repo, err := repo.fetchingInto(ctx, scratch)
	if err != nil {
		return err
	}
	listing, err := repo.output(ctx, "ls-tree", "-r", "-z", "--full-tree", commit)
	if err != nil {
		return err
	}
	missing, err := repo.missingObjects(ctx, commit)
	if err != nil {
		return err
	}
	for line := range strings.SplitSeq(listing, "\x00") {
		// A line is "MODE TYPE OBJECT\tNAME".
		head, name, _ := strings.Cut(line, "\t")
		fields := strings.Fields(head)
		if len(fields) != 3 || !filepath.IsLocal(name) {
			continue
		}
		f := file{
			name:    path.Join(prefix, name),
			link:    fields[0] == modeLink,
			object:  fields[2],
			repo:    &repo,
			missing: missing[fields[2]],
		}
		if fields[0] != modeSubmodule {
			t.files = append(t.files, f)
		} else if err := t.addSubmodule(ctx, f.name, f.object, scratch); err != nil {
			return err
		}
	}
	return nil
}

func (t *Tree) addSubmodule(ctx context.Context, name, commit, scratch string) error {
	dir := filepath.Join(t.revision.Root, name)
	if _, err := os.Stat(filepath.Join(dir, ".git")); err != nil {
		return nil // not checked out
	}
	t.Submodules = append(t.Submodules, name)
	if err := t.addCommit(ctx, withoutVariables(dir), commit, name, scratch); err != nil {
		return fmt.Errorf("the submodule %s lacks its commit %s; fetch it there (%w)", name, commit, err)
	}
	return nil
}
