package gotool

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// A Package is the part of go list's output that is used here.
type Package struct {
	ImportPath, Name, Dir              string
	Standard                           bool
	Module                             *Module
	Imports                            []string
	GoFiles, CgoFiles                  []string
	CFiles, HFiles, SFiles, EmbedFiles []string
	TestGoFiles, XTestGoFiles          []string
	// IgnoredGoFiles are left out by build constraints.
	IgnoredGoFiles []string
	// ForTest is set in a copy of a package that is compiled for a test, and names the package under test.
	// ImportMap maps the import paths in a package's source to such copies.
	ForTest   string
	ImportMap map[string]string
	// DepOnly is set if the package is listed only because another imports it.
	DepOnly bool
	Error   *struct{ Err string }
}

// PackageFields is the flag that makes go list print a [Package].
const PackageFields = "-json=ImportPath,Name,Dir,Standard,Module,Imports,GoFiles,CgoFiles," +
	"CFiles,HFiles,SFiles,EmbedFiles,IgnoredGoFiles,TestGoFiles,XTestGoFiles,ForTest,ImportMap,DepOnly,Error"

// Files returns the names of the Go files that are compiled.
func (p *Package) Files() []string { return slices.Concat(p.GoFiles, p.CgoFiles) }

// IsTestMain reports whether it is the generated main package of a test binary.
func (p *Package) IsTestMain() bool {
	return p.Name == "main" && strings.HasSuffix(p.ImportPath, ".test")
}

// A Module is a module as go list and go mod download print it.
type Module struct {
	Path, Version string
	Dir, GoMod    string
	Main          bool
	GoVersion     string
	Replace       *Module
}

// Packages reads the output of go list.
func Packages(output []byte) ([]*Package, error) {
	var packages []*Package
	decoder := json.NewDecoder(bytes.NewReader(output))
	for {
		p := new(Package)
		err := decoder.Decode(p)
		if errors.Is(err, io.EOF) {
			return packages, nil
		}
		if err != nil {
			return nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		packages = append(packages, p)
	}
}

// Download fetches a version of a module, which may be a query such as latest.
// dir must be outside any module.
func (t Toolchain) Download(ctx context.Context, dir, path, query string) (Module, error) {
	out, err := t.Run(ctx, dir, []string{"GOWORK=off"}, "mod", "download", "-json", path+"@"+query)
	var download struct {
		Module
		Error string
	}
	jsonErr := json.Unmarshal(out, &download)
	switch {
	case download.Error != "": // with -json, the reason is not on standard error
		return Module{}, &Error{Output: download.Error}
	case err != nil:
		return Module{}, err
	case jsonErr != nil:
		return Module{}, fmt.Errorf("reading the output of go mod download: %w", jsonErr)
	}
	return download.Module, nil
}
