package build

import (
	"context"
	"fmt"
	"io/fs"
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
// packages of the kit are copied beside that.
func (b *Builder) Standalone(ctx context.Context, modulePath string, recipes []Recipe, further ...string) (map[string]string, error) {
	all := &workspace{tool: b.tool, uses: append([]string{"."}, b.project.dirs...), godebug: b.project.godebug}
	content := files{"go.sum": b.pins.sum}
	packages := append([]string{"codec", "codec/std"}, further...)
	for _, r := range recipes {
		w, err := b.workspaceFor(ctx, r)
		if err != nil {
			return nil, err
		}
		for _, m := range w.requires {
			if !slices.Contains(all.requires, m) {
				all.requires = append(all.requires, m)
			}
		}
		for _, r := range w.replaces {
			// A vendored folder is a module only with the overlay.
			if _, err := os.Stat(filepath.Join(r.new.Path, "go.mod")); err == nil || r.new.Version != "" {
				all.replace(r.old, r.new)
			}
		}
		if r.Codec == nil {
			packages = append(packages, "codec/"+r.Candidate.Library.Name, "codec/"+r.Candidate.Adapter())
		}
	}
	for _, dir := range packages {
		if err := copyKitPackage(content, dir, modulePath); err != nil {
			return nil, err
		}
	}

	// With these lines, go mod tidy works too, which ignores go.work.
	var goMod strings.Builder
	goMod.WriteString(strings.Replace(all.goMod(), mainModule, modulePath, 1))
	for i, own := range b.project.paths {
		_, major, _ := module.SplitPathVersion(own)
		fmt.Fprintf(&goMod, "\nrequire %s %s\nreplace %[1]s %[2]s => %s\n",
			own, module.ZeroPseudoVersion(module.PathMajorPrefix(major)), modfile.AutoQuote(b.project.dirs[i]))
	}
	content["go.mod"], content["go.work"] = goMod.String(), all.goWork()
	return content, nil
}

func copyKitPackage(content files, dir, modulePath string) error {
	sources, err := fs.Glob(kit.Source(), path.Join(dir, "*.go"))
	if err != nil {
		return err
	}
	for _, name := range slices.DeleteFunc(sources, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		source, err := fs.ReadFile(kit.Source(), name)
		if err != nil {
			return err
		}
		if content[name], err = moveImports(name, string(source), modulePath); err != nil {
			return err
		}
	}
	return nil
}
