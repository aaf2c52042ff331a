package build

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/swap"
)

// A patchedTree is the user's repository as it would be after a patch. Unlike a workspace it has
// nothing of marshalbench's, so the go command sees each module with its own go.mod and go.sum.
type patchedTree struct {
	builder *Builder
	changes []swap.Change
	tags    []string
}

// unpatched returns the repository as it is.
func (t *patchedTree) unpatched() *patchedTree {
	return &patchedTree{builder: t.builder, tags: t.builder.tags}
}

// set gives a file new content.
func (t *patchedTree) set(path string, content []byte) error {
	old, err := readIfExists(path)
	if err != nil {
		return err
	}
	t.changes = slices.DeleteFunc(t.changes, func(c swap.Change) bool { return c.Path == path })
	if !bytes.Equal(old, content) {
		t.changes = append(t.changes, swap.Change{Path: path, Old: old, New: content})
	}
	return nil
}

// read returns the content of a file after the patch, or nil if there is no such file.
func (t *patchedTree) read(path string) ([]byte, error) {
	if change := lists.Find(t.changes, func(c swap.Change) bool { return c.Path == path }); change != nil {
		return change.New, nil
	}
	return readIfExists(path)
}

func readIfExists(path string) ([]byte, error) {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return content, err
}

// run runs the go command on the module in dir alone. The command is given a copy of the module's
// go.mod and go.sum, which is all that it can write to. run returns the directory of that copy.
func (t *patchedTree) run(ctx context.Context, dir string, command []string, args ...string) (out []byte, copyDir string, err error) {
	b := t.builder
	copyDir, err = os.MkdirTemp(b.scratch, "patch")
	if err != nil {
		return nil, "", cacheError(err)
	}
	content := files{}
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := t.read(filepath.Join(dir, name))
		if err != nil {
			return nil, "", err
		}
		content[name] = string(text)
	}
	replace := map[string]string{}
	for i, c := range t.changes {
		name := filepath.Join("overlay", strconv.Itoa(i), filepath.Base(c.Path))
		replace[c.Path] = filepath.Join(copyDir, name)
		content[name] = string(c.New)
	}
	overlay, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return nil, "", err
	}
	content["overlay.json"] = string(overlay)
	if err := content.write(copyDir); err != nil {
		return nil, "", cacheError(err)
	}

	flags := []string{overlayFlag(copyDir), "-modfile=" + filepath.Join(copyDir, "go.mod")}
	out, err = b.tool.Run(ctx, dir, []string{"GOWORK=off", "GOTMPDIR=" + b.scratch}, slices.Concat(command, flags, args)...)
	// The user knows the files by their own names.
	if failure, ok := errors.AsType[*gotool.Error](err); ok {
		failure.Output = strings.ReplaceAll(failure.Output, copyDir, dir)
	}
	return out, copyDir, err
}

// list runs go list on the module in dir, with the build tags.
func (t *patchedTree) list(ctx context.Context, dir string, args ...string) (out []byte, copyDir string, err error) {
	if len(t.tags) > 0 {
		args = append([]string{"-tags=" + strings.Join(t.tags, ",")}, args...)
	}
	return t.run(ctx, dir, []string{"list", noVersionStamp}, args...)
}

// updateModules updates the modules in some directories, and returns those for which that has worked.
// It lists the others in check.
func (t *patchedTree) updateModules(ctx context.Context, dirs []string, check *result.PatchCheck) ([]string, error) {
	var updated []string
	for _, dir := range dirs {
		unfinished := result.UnfinishedModule{Dir: t.builder.fileName(dir), Vendor: t.builder.vendorCommand(dir)}
		if unfinished.Vendor == "" {
			err := t.updateModule(ctx, dir)
			if err == nil {
				updated = append(updated, dir)
				continue
			}
			if _, isRefused := errors.AsType[*gotool.Error](err); !isRefused {
				return nil, err
			}
			unfinished.Error = err.Error()
		}
		check.Unfinished = append(check.Unfinished, unfinished)
	}
	return updated, nil
}

// vendorCommand returns the command that makes the vendored code of the module in dir anew, or "" if it has none.
func (b *Builder) vendorCommand(dir string) string {
	switch {
	case b.tool.GoWork != "" && len(b.project.vendored) > 0 && slices.Contains(b.project.dirs, dir):
		return "go work vendor"
	case exists(filepath.Join(dir, "vendor", "modules.txt")):
		return "go mod vendor"
	}
	return ""
}

// updateModule adds to the patch what the module in dir needs in its go.mod and go.sum. A module that
// is tidy stays tidy. In any other, only what is missing is added, so that the patch has no unrelated changes.
func (t *patchedTree) updateModule(ctx context.Context, dir string) error {
	unpatched := t.unpatched()
	allPackages := []string{"-deps", "-test", "-f={{/* only errors matter */}}", "./..."}
	// If an import is missing already, the commands below would search the network for it.
	if _, _, err := unpatched.list(ctx, dir, allPackages...); err != nil {
		return err
	}
	tidy := []string{"mod", "tidy"}
	var copyDir string
	_, _, err := unpatched.run(ctx, dir, tidy, "-diff")
	if err == nil {
		_, copyDir, err = t.run(ctx, dir, tidy)
	}
	if err != nil {
		_, copyDir, err = t.list(ctx, dir, append([]string{"-mod=mod"}, allPackages...)...)
	}
	if err != nil {
		return err
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(filepath.Join(copyDir, name))
		if err != nil {
			return cacheError(err)
		}
		if err := t.set(filepath.Join(dir, name), content); err != nil {
			return err
		}
	}
	return nil
}
