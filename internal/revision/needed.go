package revision

import (
	"bytes"
	"context"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/marshalbench/marshalbench/internal/fspath"
	"github.com/marshalbench/marshalbench/internal/gotool"
)

// needs describes the files that a build can read. All its paths start at the top of the tree.
//
// A module's source is needed as a whole or not at all. A package that lacked one
// file might still compile, and behave differently.
type needs struct {
	revision Revision
	// modules has the directory of each go.mod in the tree, and whether the build uses that module.
	modules map[string]bool
	// embeds has the //go:embed patterns of each directory.
	embeds map[string][]string
	// linkedDirs are the targets of symbolic links. Any of them may be a directory with packages.
	linkedDirs map[string]bool
	// everything is set if the build may read any file at all, as cgo and assembly can with #include.
	everything bool
}

// writeNeeded writes the files that a build can read.
//
// Files name other files, through replace directives, //go:embed and symbolic
// links. So it first follows those that the clone has, and then fetches all that
// it has found to be missing at once. It fetches again only if a fetched file
// names yet another that is missing.
func (t *Tree) writeNeeded(ctx context.Context, root *os.Root, build Build) error {
	n, err := t.initialNeeds(build)
	if err != nil {
		return err
	}
	written := map[string]bool{}
	for {
		var present, missing []file
		for _, f := range t.files {
			switch {
			case written[f.name] || !n.includes(f):
			case f.missing:
				missing = append(missing, f)
			default:
				present = append(present, f)
			}
		}
		next := present
		if len(next) == 0 {
			next = missing
		}
		if len(next) == 0 {
			return nil
		}
		if err := t.write(ctx, root, next); err != nil {
			return err
		}
		for _, f := range next {
			written[f.name] = true
			if err := n.follow(root, f); err != nil {
				return err
			}
		}
	}
}

func (t *Tree) initialNeeds(build Build) (*needs, error) {
	n := &needs{
		revision:   t.revision,
		modules:    map[string]bool{},
		embeds:     map[string][]string{},
		linkedDirs: map[string]bool{},
		everything: build.AnyFile,
	}
	for _, f := range t.files {
		// A vendored module may have kept its go.mod, but is part of the module around it.
		if path.Base(f.name) == "go.mod" && !isVendored(f.name) {
			n.modules[path.Dir(f.name)] = false
		}
	}
	for _, dir := range build.Dirs {
		n.useDir(t.revision.Root, dir)
	}
	if !n.holdsUsedModule(".") {
		// The module has moved since the revision, and could be any of them.
		for module := range n.modules {
			n.modules[module] = true
		}
	}
	if build.GoWork != "" {
		content, err := os.ReadFile(build.GoWork)
		if err != nil {
			return nil, err
		}
		n.followGoWork(filepath.Dir(build.GoWork), content)
	}
	return n, nil
}

// moduleOf returns the directory of the module that a path is in, or "".
func (n *needs) moduleOf(name string) string {
	for {
		if _, ok := n.modules[name]; ok {
			return name
		}
		if name == "." {
			return ""
		}
		name = path.Dir(name)
	}
}

// includes reports whether the build can read a file, as far as is known yet.
func (n *needs) includes(f file) bool {
	// Every link counts, since the path that one names may lead through another.
	if n.everything || f.link || n.isEmbedded(f.name) {
		return true
	}
	dir := path.Dir(f.name)
	switch base := path.Base(f.name); {
	case base == "go.work" || base == "go.work.sum":
		return n.holdsUsedModule(dir)
	case base == "modules.txt" && path.Base(dir) == "vendor":
		return n.holdsUsedModule(path.Dir(dir))
	case !isBuildInput(base):
		return false
	}
	module := n.moduleOf(f.name)
	if module == "" && isVendored(f.name) {
		// Outside any module, vendor/ may belong to a workspace.
		return true
	}
	return n.modules[module] || n.isLinked(f.name)
}

// isBuildInput reports whether the go command reads a file of this name in a module.
// It leaves out C sources and headers, which only cgo, SWIG or assembly bring in.
func isBuildInput(name string) bool {
	extension := path.Ext(name)
	return name == "go.mod" || name == "go.sum" || extension == ".go" || extension == ".syso" || canInclude(name)
}

// canInclude reports whether a file is assembly or for SWIG. Both can include any other file.
func canInclude(name string) bool {
	return slices.Contains([]string{".s", ".swig", ".swigcxx"}, path.Ext(name))
}

func isVendored(name string) bool { return strings.Contains("/"+name, "/vendor/") }

// holdsUsedModule reports whether dir is a module that the build uses, or lies above one.
func (n *needs) holdsUsedModule(dir string) bool {
	for module, used := range n.modules {
		if used && fspath.Contains(dir, module) {
			return true
		}
	}
	return false
}

// isLinked reports whether a link leads to the file, or to a directory above it.
func (n *needs) isLinked(name string) bool {
	for ; name != "."; name = path.Dir(name) {
		if n.linkedDirs[name] {
			return true
		}
	}
	return n.linkedDirs["."]
}

// isEmbedded reports whether a package above the file embeds it, or a directory that holds it.
func (n *needs) isEmbedded(name string) bool {
	for dir := name; dir != "."; {
		dir = path.Dir(dir)
		relative := strings.TrimPrefix(name, dir+"/")
		for _, pattern := range n.embeds[dir] {
			if matchesOrIsBeneath(pattern, relative) {
				return true
			}
		}
	}
	return false
}

func matchesOrIsBeneath(pattern, name string) bool {
	for ; name != "."; name = path.Dir(name) {
		if matched, _ := path.Match(pattern, name); matched { // the go command reports a bad pattern
			return true
		}
	}
	return false
}

// follow adds what a file that has been written refers to.
func (n *needs) follow(root *os.Root, f file) error {
	dir := path.Dir(f.name)
	if f.link {
		return n.followLink(root, f.name)
	}
	base := path.Base(f.name)
	if canInclude(base) {
		n.everything = true
	}
	if base != "go.mod" && base != "go.work" && path.Ext(base) != ".go" {
		return nil
	}
	content, err := root.ReadFile(f.name)
	if err != nil {
		return err
	}
	switch base {
	case "go.mod":
		n.followGoMod(filepath.Join(n.revision.Root, dir), content)
	case "go.work":
		n.followGoWork(filepath.Join(n.revision.Root, dir), content)
	default:
		n.followSource(dir, content)
	}
	return nil
}

func (n *needs) followLink(root *os.Root, name string) error {
	if base := path.Base(name); isBuildInput(base) || base == "go.work" || base == "modules.txt" {
		// What such a file needs depends on the link's place and on the target's content.
		// That is rare, so it is not worked out.
		n.everything = true
		return nil
	}
	target, err := root.Readlink(name)
	if err != nil {
		return err
	}
	if !filepath.IsAbs(target) { // an absolute one leads out of the repository
		n.linkedDirs[path.Join(path.Dir(name), filepath.ToSlash(target))] = true
	}
	return nil
}

// followGoMod and followGoWork take the file's directory in the working tree.
// They leave a file that does not parse for the go command to report.
func (n *needs) followGoMod(dir string, content []byte) {
	if mod, err := modfile.Parse("go.mod", content, gotool.KeepVersion); err == nil {
		n.useReplacements(dir, mod.Replace)
	}
}

func (n *needs) followGoWork(dir string, content []byte) {
	work, err := modfile.ParseWork("go.work", content, gotool.KeepVersion)
	if err != nil {
		return
	}
	for _, use := range work.Use {
		n.useDir(dir, use.Path)
	}
	n.useReplacements(dir, work.Replace)
}

func (n *needs) useReplacements(dir string, replaces []*modfile.Replace) {
	for _, r := range replaces {
		if modfile.IsDirectoryPath(r.New.Path) {
			n.useDir(dir, r.New.Path)
		}
	}
}

// useDir marks the module that dir is in. A relative dir starts at from.
func (n *needs) useDir(from, dir string) {
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(from, dir)
	}
	inside, ok := n.revision.Within(dir)
	if !ok {
		return
	}
	if module := n.moduleOf(filepath.ToSlash(inside)); module != "" {
		n.modules[module] = true
	}
}

var (
	embedDirective = regexp.MustCompile(`(?m)^[ \t]*//go:embed[ \t](.*)`)
	embedPattern   = regexp.MustCompile("`[^`]*`" + `|"(?:[^"\\]|\\.)*"|\S+`)
)

// followSource adds what a Go file in dir embeds, whatever its build constraints are.
func (n *needs) followSource(dir string, source []byte) {
	for _, directive := range embedDirective.FindAllSubmatch(source, -1) {
		for _, pattern := range embedPattern.FindAllString(string(directive[1]), -1) {
			if unquoted, err := strconv.Unquote(pattern); err == nil {
				pattern = unquoted
			}
			n.embeds[dir] = append(n.embeds[dir], strings.TrimPrefix(pattern, "all:"))
		}
	}
	if importsC(source) {
		n.everything = true
	}
}

func importsC(source []byte) bool {
	if !bytes.Contains(source, []byte(`"C"`)) {
		return false
	}
	parsed, _ := parser.ParseFile(token.NewFileSet(), "", source, parser.ImportsOnly) // the compiler reports errors
	for _, spec := range parsed.Imports {
		if spec.Path.Value == `"C"` {
			return true
		}
	}
	return false
}
