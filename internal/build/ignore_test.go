package build

import (
	"path/filepath"
	"slices"
	"testing"
)

// A package that ./... leaves out because of an ignore directive is not one that
// build constraints leave out. The go command says which directories those are.
func TestIgnoredDirectoriesAreThoseOfTheGoCommand(t *testing.T) {
	newTestCache(t)
	dir, err := filepath.EvalSymlinks(t.TempDir())
	noError(t, err)
	module := files{"go.mod": "module example.com/app\n\ngo 1.26\n\nignore (\n./web\ngen/\na/b\n./x.go\n)\n"}
	folders := []string{".", "web", "web/deep", "website", "p/web", "gen", "p/gen/q", "regen", "p/a/b", "a", "b"}
	for _, name := range folders {
		module[filepath.Join(name, "x.go")] = "package x\n"
	}
	noError(t, module.write(dir))
	t.Setenv("GOWORK", "off")
	b, err := Open(t.Context(), dir, "", Pins{})
	noError(t, err)
	defer b.Close()

	packages, err := b.list(t.Context(), b.newWorkspace(b.tool), b.OwnPackages()...)
	noError(t, err)
	var want []string
	for _, p := range packages {
		want = append(want, filepath.Join(p.Dir, "x.go"))
	}
	slices.Sort(want)
	got := b.unlistedFiles(nil)
	slices.Sort(got)
	if len(want) != 6 || !slices.Equal(got, want) {
		t.Errorf("got %q\nthe go command has %q, which should be 6", got, want)
	}
}
