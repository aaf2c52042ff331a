package build

import (
	"context"
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/marshalbench/marshalbench/internal/kit"
)

// Standalone returns the files of a module with the given path that needs
// nothing of marshalbench, and builds the user's code and the recipes' libraries
// as the workers do. The adapters are copied into it, beneath codec. Any further
// packages of the kit are copied beside that, with those that they import.
func (b *Builder) Standalone(
	ctx context.Context, modulePath string, recipes []Recipe, further ...string,
) (map[string]string, error) {
	all := &workspace{tool: b.tool, uses: append([]string{"."}, b.project.dirs...), godebug: b.project.godebug}
	content := files{"go.sum": b.pins.sum}
	packages := append([]string{"codec", "codec/std"}, further...)
	adapterFiles := files{}
	for _, r := range recipes {
		w, err := b.workspaceFor(ctx, r)
		if err != nil {
			return nil, err
		}
		if r.Switch != nil {
			// This replaces each module that the switch changes in the module cache with a copy.
			if err := b.apply(w, r.Switch, false); err != nil {
				return nil, err
			}
		}
		for _, m := range w.requires {
			if !slices.Contains(all.requires, m) {
				all.requires = append(all.requires, m)
			}
		}
		for _, replace := range w.replaces {
			// A vendored folder is left out, since it has a go.mod only in the overlay.
			_, err := os.Stat(filepath.Join(replace.new.Path, "go.mod"))
			if err == nil || replace.new.Version != "" {
				all.replace(replace.old, replace.new)
			}
		}
		if r.Codec == nil {
			packages = append(packages, "codec/"+r.Candidate.Adapter())
		}
		fitted, err := b.fittedAdapter(ctx, w, r.Candidate)
		if err != nil {
			return nil, err
		}
		maps.Copy(adapterFiles, fitted)
	}
	for _, dir := range packages {
		if err := copyKitPackage(content, dir, modulePath); err != nil {
			return nil, err
		}
	}
	for name, source := range adapterFiles {
		moved, err := moveImports(name, source, modulePath)
		if err != nil {
			return nil, err
		}
		content[name] = moved
	}

	// The user's modules are also required and replaced, because go mod tidy ignores go.work.
	var goMod strings.Builder
	goMod.WriteString(strings.Replace(all.goMod(), mainModule, modulePath, 1))
	for i, own := range b.project.paths {
		_, major, _ := module.SplitPathVersion(own)
		fmt.Fprintf(&goMod, "\nrequire %s %s\nreplace %[1]s %[2]s => %s\n",
			own, module.ZeroPseudoVersion(module.PathMajorPrefix(major)), modfile.AutoQuote(b.project.dirs[i]))
	}
	content["go.mod"] = goMod.String()
	content["go.work"] = all.goWork()
	return content, nil
}

// A SwappedFile is a file that a switch changes or adds.
type SwappedFile struct {
	// Path is where the user has it, and BuiltPath where the module of [Builder.Standalone] builds it from.
	Path, BuiltPath string
	// Name is its module's path, followed by its own in that module.
	Name    string
	Content string
}

// SwappedFiles returns the files that a switch changes, apart from tests.
func (b *Builder) SwappedFiles(s *Switch) ([]SwappedFile, error) {
	w := b.newWorkspace(b.tool)
	var swapped []SwappedFile
	for _, c := range slices.Concat(s.rewrite.Changes, s.goMods) {
		if strings.HasSuffix(c.Path, "_test.go") {
			continue
		}
		builtPath, err := b.overlayable(w, c.Module, c.Path)
		if err != nil {
			return nil, err
		}
		name := path.Join(c.Module.Path, filepath.ToSlash(strings.TrimPrefix(c.Path, c.Module.Dir)))
		swapped = append(swapped, SwappedFile{Path: c.Path, BuiltPath: builtPath, Name: name, Content: string(c.New)})
	}
	return swapped, nil
}

// copyKitPackage copies a package of the kit, and those that it imports, into a module's files.
func copyKitPackage(content files, dir, modulePath string) error {
	sources, err := fs.Glob(kit.Source(), path.Join(dir, "*.go"))
	if err != nil {
		return err
	}
	for _, name := range sources {
		if strings.HasSuffix(name, "_test.go") || content[name] != "" {
			continue
		}
		source, err := fs.ReadFile(kit.Source(), name)
		if err != nil {
			return err
		}
		content[name], err = moveImports(name, string(source), modulePath)
		if err != nil {
			return err
		}
		imported, err := kitImports(name, source)
		if err != nil {
			return err
		}
		for _, dir := range imported {
			if err := copyKitPackage(content, dir, modulePath); err != nil {
				return err
			}
		}
	}
	return nil
}

// kitImports returns the folders of the kit's packages that a file imports.
func kitImports(name string, source []byte) ([]string, error) {
	file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
	if err != nil {
		return nil, err
	}
	var dirs []string
	for _, spec := range file.Imports {
		if dir, ok := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), kit.ImportPath+"/"); ok {
			dirs = append(dirs, dir)
		}
	}
	return dirs, nil
}
