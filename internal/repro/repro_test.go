package repro

import (
	"go/parser"
	"go/token"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit"
)

// If one of the copied packages imported a kit package that is not copied, the tests would not build.
func TestProbePackagesIncludeAllThatTheyImport(t *testing.T) {
	copied := probePackages()
	for _, dir := range copied {
		names, err := fs.Glob(kit.Source(), dir+"/*.go")
		if err != nil || len(names) == 0 {
			t.Fatalf("the kit has no package %s (error: %v)", dir, err)
		}
		for _, name := range names {
			if strings.HasSuffix(name, "_test.go") {
				continue
			}
			for _, imported := range kitImportsOf(t, name) {
				if !slices.Contains(copied, imported) {
					t.Errorf("%s imports %s; add that to probePackages", name, imported)
				}
			}
		}
	}
}

// kitImportsOf returns the kit packages that a file of the kit imports.
func kitImportsOf(t *testing.T, name string) []string {
	t.Helper()
	source, err := fs.ReadFile(kit.Source(), name)
	if err != nil {
		t.Fatal(err)
	}
	file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
	if err != nil {
		t.Fatal(err)
	}
	var packages []string
	for _, spec := range file.Imports {
		if dir, ok := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), kit.ImportPath+"/"); ok {
			packages = append(packages, dir)
		}
	}
	return packages
}
