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

// The modes of a tree's entries that are not plain files.
const (
	modeLink      = "120000"
	modeSubmodule = "160000"
)

type entry struct{ mode, object, name string }

// Extract writes the revision's files into dir, as they were committed. Unlike
// git archive, it does not leave out or change what .gitattributes marks.
func (r Revision) Extract(ctx context.Context, dir string) error {
	listing, err := git(ctx, r.Root, "ls-tree", "-r", "-z", "--full-tree", r.Commit)
	if err != nil {
		return err
	}
	var files []entry
	for line := range strings.SplitSeq(strings.TrimSuffix(listing, "\x00"), "\x00") {
		head, name, _ := strings.Cut(line, "\t")
		fields := strings.Fields(head)
		switch {
		case len(fields) != 3 || !filepath.IsLocal(name):
		case fields[0] != modeSubmodule:
			files = append(files, entry{fields[0], fields[2], name})
		default:
			if err := r.extractSubmodule(ctx, entry{fields[0], fields[2], name}, dir); err != nil {
				return err
			}
		}
	}
	return r.writeFiles(ctx, files, dir)
}

// extractSubmodule leaves out one that is not checked out, as the working tree does.
func (r Revision) extractSubmodule(ctx context.Context, e entry, dir string) error {
	sub := Revision{Root: filepath.Join(r.Root, e.name), Commit: e.object}
	if _, err := os.Stat(filepath.Join(sub.Root, ".git")); err != nil {
		return nil
	}
	if err := sub.Extract(ctx, filepath.Join(dir, e.name)); err != nil {
		return fmt.Errorf("the submodule %s lacks its commit %s; fetch it there (%w)", e.name, e.object, err)
	}
	return nil
}

func (r Revision) writeFiles(ctx context.Context, files []entry, dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()

	var objects strings.Builder
	for _, f := range files {
		objects.WriteString(f.object + "\n")
	}
	ctx, cancel := context.WithCancel(ctx)
	cmd := command(ctx, r.Root, "cat-file", "--batch=%(objectsize)")
	cmd.Stdin = strings.NewReader(objects.String())
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	for contents := bufio.NewReader(out); err == nil && len(files) > 0; files = files[1:] {
		if err = writeFile(root, files[0], contents); err != nil {
			err = fmt.Errorf("copying %s from the revision: %w", files[0].name, err)
		}
	}
	cancel()
	_ = cmd.Wait() // it has been ended, and all that it wrote has been checked
	return err
}

// writeFile takes a size, the content and a line break from contents.
func writeFile(root *os.Root, e entry, contents *bufio.Reader) error {
	var size int64
	if _, err := fmt.Fscanln(contents, &size); err != nil {
		return errors.New("git does not have it")
	}
	defer contents.Discard(1) //nolint:errcheck // the next file would fail
	if err := root.MkdirAll(path.Dir(e.name), 0o755); err != nil {
		return err
	}
	if e.mode == modeLink {
		target, err := io.ReadAll(io.LimitReader(contents, size))
		return errors.Join(err, root.Symlink(string(target), e.name))
	}
	f, err := root.Create(e.name)
	if err != nil {
		return err
	}
	_, err = io.CopyN(f, contents, size)
	return errors.Join(err, f.Close())
}
