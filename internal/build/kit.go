package build

import (
	"fmt"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit"
)

// The modules that are added to the user's.
const (
	kitModule  = kit.WorkerImportPath
	mainModule = "marshalbench.invalid/main"
	goLine     = "go 1.26\n"
)

// SpecimenPackage is the import path of the types on which try probes a library.
const SpecimenPackage = kitModule + "/specimen"

// WorkloadPackage returns the import path of a family of built-in workloads.
func WorkloadPackage(family string) string { return kitModule + "/workload/" + family }

// extractKit writes the kit as a module that requires nothing. Each workspace's
// main module requires the one library that its worker needs.
func extractKit(c cache) (dir string, isNew bool, err error) {
	source, err := readFiles(kit.Source(), func(name string) bool {
		return !strings.HasSuffix(name, "_test.go") && !strings.Contains(name, "/testdata/")
	})
	if err != nil {
		return "", false, err
	}
	dir, err = c.ensure(kitKind, source.key(), func(dir string) error {
		isNew = true
		for name, content := range source {
			if !strings.HasSuffix(name, ".go") {
				continue
			}
			moved, err := moveImports(name, content, kitModule)
			if err != nil {
				return err
			}
			source[name] = moved
		}
		source["go.mod"] = "module " + kitModule + "\n\n" + goLine
		return source.write(dir)
	})
	return dir, isNew, err
}

// moveImports makes a file import the kit's packages from the module path to. It
// changes only the imports, because the kit's path may also occur in a workload's data.
func moveImports(name, content, to string) (string, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, name, content, parser.ImportsOnly)
	if err != nil {
		return "", fmt.Errorf("extracting the kit: %w", err)
	}
	for _, spec := range slices.Backward(file.Imports) {
		if rest, ok := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), kit.ImportPath+"/"); ok {
			start := fset.Position(spec.Path.Pos()).Offset
			content = content[:start] + strconv.Quote(to+"/"+rest) + content[start+len(spec.Path.Value):]
		}
	}
	return content, nil
}
