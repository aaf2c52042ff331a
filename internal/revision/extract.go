package revision

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// A Build says what will be built from a copy of a revision. Its paths are in the working tree.
type Build struct {
	// Dirs are directories in the modules that will be built.
	Dirs []string
	// GoWork is the go.work in force, or empty. It is copied if git does not have it.
	GoWork string
	// AnyFile is set if the build may read files that its sources do not name, such as a PGO profile.
	AnyFile bool
}

// Extract writes the files into dir, as they were committed. Unlike git archive,
// it does not leave out or change what .gitattributes marks.
//
// From a partial clone it writes only the files that the build can read, so that
// no others are fetched.
func (t *Tree) Extract(ctx context.Context, dir string, build Build) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	if t.Partial() {
		err = t.writeNeeded(ctx, root, build)
	} else {
		err = t.write(ctx, root, t.files)
	}
	if err != nil {
		return err
	}
	return t.revision.relink(dir, build.GoWork)
}

// write writes files, with one fetch for each repository that lacks some.
func (t *Tree) write(ctx context.Context, root *os.Root, files []file) error {
	byRepo := map[*repository][]file{}
	for _, f := range files {
		byRepo[f.repo] = append(byRepo[f.repo], f)
	}
	for repo, files := range byRepo {
		if err := fetchMissing(ctx, repo, files); err != nil {
			return err
		}
		if err := t.writeFrom(ctx, repo, root, files); err != nil {
			return err
		}
	}
	return nil
}

func fetchMissing(ctx context.Context, repo *repository, files []file) error {
	var objects []string
	for _, f := range files {
		if f.missing {
			objects = append(objects, f.object)
		}
	}
	if len(objects) == 0 {
		return nil
	}
	if err := repo.fetch(ctx, objects); err != nil {
		return fmt.Errorf("the clone in %s lacks files of the revision, and cannot fetch them; "+
			"run with access to its remote, or in a full clone (%w)", repo.dir, err)
	}
	return nil
}

// writeFrom reads the contents of all the files through one git process.
func (t *Tree) writeFrom(ctx context.Context, repo *repository, root *os.Root, files []file) error {
	var objects strings.Builder
	for _, f := range files {
		objects.WriteString(f.object + "\n")
	}
	cmd := repo.command(ctx, "cat-file", "--batch=%(objectsize)")
	cmd.Stdin = strings.NewReader(objects.String())
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	defer func() {
		// Closing the pipe ends git if it has more to write. A failure of its own shows as a short read.
		stdout.Close()
		_ = cmd.Wait()
	}()

	contents := bufio.NewReader(stdout)
	for _, f := range files {
		err := t.writeNext(root, f, contents)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			return fmt.Errorf("copying %s from the revision: %w", f.name, err)
		}
	}
	return nil
}

// writeNext writes the next object in git's output, which is a line with its
// size, its content, and a line break.
func (t *Tree) writeNext(root *os.Root, f file, contents *bufio.Reader) error {
	var size int64
	if _, err := fmt.Fscanln(contents, &size); err != nil {
		return errors.New("git does not have it")
	}
	if err := root.MkdirAll(path.Dir(f.name), 0o755); err != nil {
		return err
	}
	if err := t.create(root, f, io.LimitReader(contents, size)); err != nil {
		return err
	}
	_, err := contents.Discard(1) // which also fails if the content was cut short
	return err
}

func (t *Tree) create(root *os.Root, f file, content io.Reader) error {
	if f.link {
		target, err := io.ReadAll(content)
		if err != nil {
			return err
		}
		return root.Symlink(t.revision.linkTarget(filepath.FromSlash(f.name), string(target)), f.name)
	}
	out, err := root.Create(f.name)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, content)
	return errors.Join(err, out.Close())
}
