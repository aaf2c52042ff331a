package build

import (
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"github.com/marshalbench/marshalbench/internal/gotool"
)

// A project is what the user's go.mod or go.work says. It is read here, since
// the go command may write go.sum or go.work.sum when it runs on the real files.
type project struct {
	// dirs and paths are the directories and the module paths of the main modules.
	dirs  []string
	paths []string
	// ignored has each main module's ignore directives, by its directory.
	ignored map[string]ignoreList
	// goVersion is the highest go line, which a toolchain must reach.
	goVersion string
	// goLine and settings are the go and godebug directives of the go.work, or else of the go.mod.
	goLine   *modfile.Go
	settings []*modfile.Godebug
	// godebug has the settings that give a workspace the same defaults as those directives do.
	godebug []string
	// requires has the highest version that a main module asks for, by module path.
	requires map[string]string
	// direct names the modules that a main module requires without the comment "indirect".
	direct map[string]bool
	// replaced names the modules that a go.mod or the go.work replaces.
	replaced map[string]bool
	// workReplaces are the go.work's replacements, which a workspace has to repeat.
	workReplaces []replacement
	vendored     []vendored
}

// A replacement is a replace directive. old has no version if all versions are
// replaced, and new has none if it is a directory.
type replacement struct{ old, new module.Version }

func loadProject(tool gotool.Toolchain) (*project, error) {
	p := &project{
		ignored: map[string]ignoreList{}, requires: map[string]string{}, direct: map[string]bool{}, replaced: map[string]bool{},
	}
	var root string
	switch {
	case tool.GoWork != "":
		root = filepath.Dir(tool.GoWork)
		work, err := p.addWork(tool.GoWork)
		if err != nil {
			return nil, err
		}
		p.goLine = work.Go
		p.settings = work.Godebug
	case tool.GoMod != "":
		root = filepath.Dir(tool.GoMod)
		mod, err := p.addModule(root)
		if err != nil {
			return nil, err
		}
		p.goLine = mod.Go
		p.settings = mod.Godebug
	default:
		return p, nil
	}
	p.godebug = godebugLines(p.goLine, p.settings)

	// The go command's own rule for when vendor/ counts.
	automatic := tool.ModFlag == "" && p.goLine != nil && version.Compare("go"+p.goLine.Version, "go1.14") >= 0
	if !automatic && tool.ModFlag != "vendor" {
		return p, nil
	}
	modules, err := readVendor(filepath.Join(root, "vendor"), tool.GoWork != "")
	if err != nil {
		return nil, err
	}
	p.vendored = modules
	return p, nil
}

// addWork reads a go.work, and adds the modules that it uses.
func (p *project) addWork(path string) (*modfile.WorkFile, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	work, err := modfile.ParseWork(path, data, nil)
	if err != nil {
		return nil, err
	}
	absolute := func(dir string) string {
		if filepath.IsAbs(dir) {
			return dir
		}
		return filepath.Join(filepath.Dir(path), dir)
	}
	for _, use := range work.Use {
		if _, err := p.addModule(absolute(use.Path)); err != nil {
			return nil, fmt.Errorf("%s uses %s: %w", path, use.Path, err)
		}
	}
	for _, r := range work.Replace {
		if r.New.Version == "" {
			r.New.Path = absolute(r.New.Path)
		}
		p.workReplaces = append(p.workReplaces, replacement{r.Old, r.New})
		p.replaced[r.Old.Path] = true
	}
	return work, nil
}

// addModule reads the go.mod in dir, and adds it as a main module.
func (p *project) addModule(dir string) (*modfile.File, error) {
	path := filepath.Join(dir, "go.mod")
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	mod, err := modfile.Parse(path, data, gotool.KeepVersion)
	if err != nil {
		return nil, err
	}
	if mod.Module == nil {
		return nil, fmt.Errorf("%s has no module line", path)
	}
	p.dirs = append(p.dirs, dir)
	p.paths = append(p.paths, mod.Module.Mod.Path)
	for _, ignore := range mod.Ignore {
		p.ignored[dir] = append(p.ignored[dir], ignore.Path)
	}
	if mod.Go != nil && version.Compare("go"+mod.Go.Version, p.goVersion) > 0 {
		p.goVersion = "go" + mod.Go.Version
	}
	for _, r := range mod.Require {
		if semver.Compare(r.Mod.Version, p.requires[r.Mod.Path]) > 0 {
			p.requires[r.Mod.Path] = r.Mod.Version
		}
		if !r.Indirect {
			p.direct[r.Mod.Path] = true
		}
	}
	for _, r := range mod.Replace {
		p.replaced[r.Old.Path] = true
	}
	return mod, nil
}

// godebugLines returns the settings that make a program behave as under the
// user's go line, whatever the go line of the workspace is.
func godebugLines(goLine *modfile.Go, settings []*modfile.Godebug) []string {
	defaults := "go1.20" // older go lines get the same defaults
	if goLine != nil && version.Compare("go"+goLine.Version, defaults) > 0 {
		defaults = version.Lang("go" + goLine.Version)
	}
	var lines []string
	for _, s := range settings {
		if s.Key == "default" {
			defaults = s.Value
		} else {
			lines = append(lines, s.Key+"="+s.Value)
		}
	}
	return append(lines, "default="+defaults)
}

// Modules returns the paths of the user's own modules.
func (b *Builder) Modules() []string { return slices.Clone(b.project.paths) }

// SameModule reports whether two directories have the same nearest go.mod.
func SameModule(a, b string) bool { return moduleRoot(a) == moduleRoot(b) }

// moduleRoot returns the nearest directory with a go.mod, from dir upward, or else the top of the file system.
func moduleRoot(dir string) string {
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil || filepath.Dir(dir) == dir {
			return dir
		}
		dir = filepath.Dir(dir)
	}
}

// goMods returns the paths of the main modules' go.mod files.
func (p *project) goMods() []string {
	var paths []string
	for _, dir := range p.dirs {
		paths = append(paths, filepath.Join(dir, "go.mod"))
	}
	return paths
}

// has reports whether the user's own files decide which version of a module runs.
func (p *project) has(path string) bool {
	return p.requires[path] != "" || slices.Contains(p.paths, path) ||
		slices.ContainsFunc(p.vendored, func(v vendored) bool { return v.Path == path })
}
