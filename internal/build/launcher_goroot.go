package build

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/lists"
)

// This file is for tests that run the go command as GOROOT/bin/go, and so miss the stand-in on
// the PATH. They get the side's directory as their GOROOT, since its bin/go is the stand-in.

// canLinkRoot is false where symbolic links need a privilege.
const canLinkRoot = runtime.GOOS != "windows"

// linkRoot gives dir a symbolic link to each entry of a GOROOT, and of its bin, that dir lacks.
func linkRoot(root, dir string) error {
	for _, folder := range []string{".", "bin"} {
		entries, err := os.ReadDir(filepath.Join(root, folder))
		if err != nil {
			return err
		}
		for _, entry := range entries {
			name := filepath.Join(folder, entry.Name())
			if err := os.Symlink(filepath.Join(root, name), filepath.Join(dir, name)); err != nil && !os.IsExist(err) {
				return err
			}
		}
	}
	return nil
}

// ownPackages returns the user's packages that the tests are built from.
func (t *Tests) ownPackages() []*gotool.Package {
	return lists.Filter(t.listed, func(p *gotool.Package) bool {
		return p.Module != nil && p.Module.Main && p.ForTest == "" && !p.IsTestMain()
	})
}

// mayRunGoFromRoot reports whether a package both starts processes and looks up GOROOT.
// It may then run the go command by its full path, which nothing on the PATH can see.
func mayRunGoFromRoot(p *gotool.Package) bool {
	names := p.Files()
	if !p.DepOnly {
		names = slices.Concat(names, p.TestGoFiles, p.XTestGoFiles)
	}
	var startsProcesses, looksUpRoot bool
	for _, name := range names {
		source, _ := os.ReadFile(filepath.Join(p.Dir, name)) // a file that the swap adds is not on disk
		if !bytes.Contains(source, []byte("GOROOT")) && !bytes.Contains(source, []byte("os/exec")) {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
		if err != nil {
			continue // go test reports it
		}
		for node := range ast.Preorder(file) {
			switch n := node.(type) {
			case *ast.ImportSpec:
				startsProcesses = startsProcesses || n.Path.Value == `"os/exec"`
			case *ast.SelectorExpr:
				looksUpRoot = looksUpRoot || n.Sel.Name == "GOROOT"
			case *ast.BasicLit:
				looksUpRoot = looksUpRoot || n.Value == `"GOROOT"`
			}
		}
	}
	return startsProcesses && looksUpRoot
}
