package build

import (
	"encoding/json"
	"fmt"
	"maps"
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
	tool     gotool.Toolchain
	tags     []string
	uses     []string
	godebug  []string
	requires []module.Version
	replaces []replacement
	// own has the workspace's files by relative path, overlay the files that
	// appear elsewhere by absolute path.
	own, overlay files
	// completed names the vendored modules that were filled up from a download.
	completed []string
}

// newWorkspace returns one that builds the user's code just as their own does.
func (b *Builder) newWorkspace(tool gotool.Toolchain) *workspace {
	w := &workspace{
		tool:     tool,
		tags:     slices.Clone(b.tags),
		uses:     append([]string{"./main", b.kit}, b.project.dirs...),
		godebug:  b.project.godebug,
		replaces: slices.Clone(b.project.workReplaces),
		own:      files{"main/go.sum": b.pins.sum},
		overlay:  files{},
	}
	// The flag replaces the one in GOFLAGS, and a workload may have to add to it.
	if inherited := tool.Flag("tags"); len(w.tags) == 0 && inherited != "" {
		w.tags = strings.Split(inherited, ",")
	}
	for i, v := range b.project.vendored {
		dir := v.dir
		if len(v.packages) > 0 {
			w.overlay[filepath.Join(dir, "go.mod")] = v.goMod()
		} else {
			dir = fmt.Sprintf("./empty/%d", i)
			w.own[dir+"/go.mod"] = v.goMod()
		}
		// For this version only: a library that needs a newer one moves it,
		// as it would in a real switch.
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
		if rest, ok := strings.CutPrefix(path, from+string(filepath.Separator)); ok && strings.HasSuffix(rest, ".go") {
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
		fmt.Fprintf(&b, "replace %s %s => %s %s\n", r.old.Path, r.old.Version, modfile.AutoQuote(r.new.Path), r.new.Version)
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
	content["go.work"], content["main/go.mod"] = w.goWork(), w.goMod()
	// Not read by anything: it gives each set of flags a binary of its own.
	content["flags"] = fmt.Sprintln(w.tags, w.tool.Flags)
	stored := map[string]string{}
	for path, text := range w.overlay {
		stored[path] = filepath.Join("overlay", files{path: ""}.key(), filepath.Base(path))
		content[stored[path]] = text
	}

	key := content.key()
	return c.ensure(workKind, key, func(dir string) error {
		for path, name := range stored {
			stored[path] = filepath.Join(c.path(workKind, key), name)
		}
		overlay, err := json.Marshal(struct{ Replace map[string]string }{stored})
		if err != nil {
			return err
		}
		content["overlay.json"] = string(overlay)
		return content.write(dir)
	})
}
