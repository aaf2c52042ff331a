// Package repro writes a Go test for each finding, which fails for as long as
// the library has the difference. The tests need nothing of marshalbench.
package repro

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A Case is a candidate with its findings.
type Case struct {
	ID       string
	Recipe   build.Recipe
	Binary   *build.Binary
	Findings []result.Finding
}

// Write makes dir a module with a package for each case, and returns notes on
// what has no test. A candidate with a version of its own gets a module of its own.
func Write(ctx context.Context, builder *build.Builder, dir string, cases []Case) (notes []string, err error) {
	var together []Case
	for _, c := range cases {
		switch reason := c.whyNot(); {
		case reason != "":
			notes = append(notes, fmt.Sprintf("--repro has no tests for %s: %s", c.ID, reason))
		case strings.Contains(c.ID, "@"):
			if err := writeModule(ctx, builder, filepath.Join(dir, c.folder()), []Case{c}); err != nil {
				return notes, err
			}
		default:
			together = append(together, c)
		}
	}
	if len(together) == 0 {
		return notes, nil
	}
	return notes, writeModule(ctx, builder, dir, together)
}

func (c Case) whyNot() string {
	codec := c.Recipe.Codec
	switch {
	case c.Recipe.Candidate.Library.Kind == catalog.CPP:
		return "it is not Go"
	case c.Recipe.Candidate.Deep:
		return "they need your code swapped; apply the patch from try --patch, and then ask for " + c.Recipe.Candidate.Outer().ID().String()
	case codec != nil && !c.codecIsWithTarget() && (codec.Unexported || codec.Package.Name == "main"):
		return "another package cannot import it"
	}
	return ""
}

func (c Case) codecIsWithTarget() bool {
	target := c.Recipe.Targets[0].Package
	return c.Recipe.Codec != nil && target != nil && c.Recipe.Codec.Package.ImportPath == target.ImportPath
}

// needsCopy reports whether the test has to be inside the target's package,
// which it then gets a copy of.
func (c Case) needsCopy() bool {
	target := c.Recipe.Targets[0]
	return target.Package != nil && !target.Package.Standard && (target.Unexported || target.Package.Name == "main" ||
		c.Binary.Generated != "" || c.codecIsWithTarget() && c.Recipe.Codec.Unexported)
}

func (c Case) folder() string {
	return strings.Map(func(r rune) rune {
		if r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return r
		}
		return '-'
	}, c.ID)
}

func writeModule(ctx context.Context, builder *build.Builder, dir string, cases []Case) error {
	// Beneath the target's import path, it may import what is internal there.
	modulePath := "marshalbench.invalid/repro"
	if target := cases[0].Recipe.Targets[0].Package; target != nil && !target.Standard {
		modulePath = target.ImportPath + "/marshalbench_repro"
	}
	var recipes []build.Recipe
	var further []string
	for _, c := range cases {
		recipes = append(recipes, c.Recipe)
		if slices.ContainsFunc(c.Findings, func(f result.Finding) bool { return f.Recipe != nil && slices.ContainsFunc(f.Recipe.Edits, isHidden) }) {
			further = []string{"probe", "shape"}
		}
	}
	files, err := builder.Standalone(ctx, modulePath, recipes, further...)
	if err != nil {
		return err
	}
	for _, c := range cases {
		sources, err := c.sources(modulePath)
		if err != nil {
			return err
		}
		for name, source := range sources {
			files[path.Join(c.folder(), name)] = source
		}
	}
	for name, content := range files {
		file := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			return fmt.Errorf("--repro: %w", err)
		}
		if err := os.WriteFile(file, []byte(content), 0o666); err != nil {
			return fmt.Errorf("--repro: %w", err)
		}
	}
	return nil
}

func (c Case) sources(modulePath string) (map[string]string, error) {
	files, err := c.tests(modulePath)
	if err != nil || !c.needsCopy() {
		return files, err
	}
	copied, err := copyOf(c.Recipe.Targets[0].Package)
	maps.Copy(files, copied)
	return files, err
}

// copyOf returns the files that make up a package, and no others from its directory.
func copyOf(pkg *gotool.Package) (map[string]string, error) {
	files := map[string]string{}
	for _, name := range slices.Concat(pkg.Files(), pkg.CFiles, pkg.HFiles, pkg.SFiles, pkg.EmbedFiles) {
		content, err := os.ReadFile(filepath.Join(pkg.Dir, name))
		if err != nil {
			return nil, err
		}
		files[name] = string(content)
	}
	return files, nil
}
