package build

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/marshalbench/marshalbench/internal/gotool"
)

// A workspace is a go.work that joins the user's modules with the kit, and an
// overlay that adds files to their packages without touching the disk. Unlike
// -modfile, it leaves the user's go line, and so their language version, alone.
type workspace struct {
	tool gotool.Toolchain
	tags []string
	// pgo is set if the -pgo in GOFLAGS applies. Otherwise the build has -pgo=off.
	pgo bool
	// uses, godebug and replaces go into the go.work, and requires into the go.mod of [mainModule].
	uses     []string
	godebug  []string
	replaces []replacement
	requires []module.Version
	// own has the workspace's own files, by relative path.
	own files
	// overlay has the files that seem to be in other directories, by absolute path.
	overlay files
	// copies has the directories of the modules that were copied out of the module cache, by module path.
	copies map[string]string
	// completed names the vendored modules whose other packages were added from a download.
	completed []string
}

// clone returns a copy whose modules and overlay can change without affecting w.
func (w *workspace) clone() *workspace {
	copied := *w
	copied.replaces = slices.Clone(w.replaces)
	copied.requires = slices.Clone(w.requires)
	copied.overlay = maps.Clone(w.overlay)
	copied.copies = maps.Clone(w.copies)
	return &copied
}

// newWorkspace returns a workspace that builds the user's code as their own go command would.
func (b *Builder) newWorkspace(tool gotool.Toolchain) *workspace {
	w := &workspace{
		tool:     tool,
		tags:     slices.Clone(b.tags),
		uses:     append([]string{"./main", b.kit}, b.project.dirs...),
		godebug:  b.project.godebug,
		replaces: slices.Clone(b.project.workReplaces),
		own:      files{"main/go.sum": b.pins.sum},
		overlay:  files{},
		copies:   map[string]string{},
	}
	// As with the go command, --tags replaces the tags in GOFLAGS. Those are copied
	// here because a workload may add a tag, which must not replace them.
	if len(w.tags) == 0 {
		w.tags = tool.Tags()
	}
	for i, v := range b.project.vendored {
		dir := v.dir
		if len(v.packages) > 0 {
			w.overlay[filepath.Join(dir, "go.mod")] = v.goMod()
		} else {
			// None of its packages is vendored, so it has no folder.
			dir = fmt.Sprintf("./empty/%d", i)
			w.own[dir+"/go.mod"] = v.goMod()
		}
		// Only this version is replaced. A library that needs a newer one gets
		// that, as it would in a real switch.
		w.requires = append(w.requires, v.Version)
		w.replace(v.Version, module.Version{Path: dir})
	}
	return w
}

// replace adds a replacement, and drops those that it overlaps.
func (w *workspace) replace(old, by module.Version) {
	w.replaces = slices.DeleteFunc(w.replaces, func(r replacement) bool { return r.old.Path == old.Path })
	w.replaces = append(w.replaces, replacement{old, by})
}

// pin makes a module run at exactly this version. Requiring it is not enough,
// because any other requirement could raise it.
func (w *workspace) pin(m module.Version) {
	w.requires = append(w.requires, m)
	w.replace(module.Version{Path: m.Path}, m)
}

// moveOverlay makes the files that were added beneath one directory appear beneath another.
func (w *workspace) moveOverlay(from, to string) {
	for path, content := range maps.Clone(w.overlay) {
		rest, inside := strings.CutPrefix(path, from+string(filepath.Separator))
		if inside && strings.HasSuffix(rest, ".go") {
			w.overlay[filepath.Join(to, rest)] = content
		}
	}
}

func (w *workspace) goWork() string {
	var b strings.Builder
	fmt.Fprintf(&b, "go %s\n\n", strings.TrimPrefix(w.tool.Version, "go"))
	for _, setting := range w.godebug {
		fmt.Fprintf(&b, "godebug %s\n", setting)
	}
	for _, dir := range w.uses {
		fmt.Fprintf(&b, "use %s\n", modfile.AutoQuote(dir))
	}
	for _, r := range w.replaces {
		fmt.Fprintf(&b, "replace %s %s => %s %s\n",
			r.old.Path, r.old.Version, modfile.AutoQuote(r.new.Path), r.new.Version)
	}
	return b.String()
}

func (w *workspace) goMod() string {
	var b strings.Builder
	fmt.Fprintf(&b, "module %s\n\n%s\n", mainModule, goLine)
	for _, m := range w.requires {
		fmt.Fprintf(&b, "require %s %s\n", m.Path, m.Version)
	}
	return b.String()
}

// write puts the workspace into the cache and returns its directory.
func (w *workspace) write(c cache) (string, error) {
	content := maps.Clone(w.own)
	content["go.work"] = w.goWork()
	content["main/go.mod"] = w.goMod()
	// Nothing reads this file. It changes the key, so that each set of flags has a binary of its own.
	content["flags"] = fmt.Sprintf("%q %q %t\n", w.tags, w.tool.Flags, w.pgo)
	stored := map[string]string{} // where the workspace has each file of the overlay
	for path, text := range w.overlay {
		stored[path] = filepath.Join("overlay", files{path: ""}.key(), filepath.Base(path))
		content[stored[path]] = text
	}

	key := content.key()
	dir, err := c.ensure(workKind, key, func(dir string) error {
		// These paths contain the key, so this file cannot be part of it.
		replace := map[string]string{}
		for path, name := range stored {
			replace[path] = filepath.Join(c.path(workKind, key), name)
		}
		overlay, err := json.Marshal(struct{ Replace map[string]string }{replace})
		if err != nil {
			return err
		}
		content["overlay.json"] = string(overlay)
		return content.write(dir)
	})
	if err != nil {
		return "", err
	}
	return dir, removeCutSums(filepath.Join(dir, "go.work.sum"))
}

// removeCutSums removes a file of checksums that ends in the middle of a line.
// The go command writes that file, so no manifest covers it. It would refuse the
// broken line, but it adds missing lines again.
func removeCutSums(path string) error {
	sums, _ := os.ReadFile(path) // most workspaces have none
	if len(sums) == 0 || bytes.HasSuffix(sums, []byte("\n")) {
		return nil
	}
	if err := os.RemoveAll(path); err != nil {
		return cacheError(err)
	}
	return nil
}
