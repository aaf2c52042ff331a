// Package repro writes a Go test for each finding. The test fails for as long as the
// library differs from encoding/json, so it can go into a bug report, or show that a
// new version has fixed the difference.
//
// The tests are written as a module that does not depend on marshalbench:
//
//	go.mod
//	codec/                      copies of the adapters, which configure each library
//	goccy/                      one package for each candidate
//	    repro_subject_test.go   names the target type and the candidate
//	    repro_helpers_test.go   runs the candidate and encoding/json, and compares them
//	    finding_01_test.go      one test, with its input
//
// If another package cannot import the target, such as an unexported type, the
// candidate's folder also gets a copy of the target's package.
package repro

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"

	"github.com/marshalbench/marshalbench/internal/build"
)

// Write writes the tests for the cases into dir. It returns a note for each case
// that cannot have tests.
func Write(ctx context.Context, builder *build.Builder, dir string, cases []Case) (notes []string, err error) {
	var inMainModule []Case
	for _, c := range cases {
		if reason, ok := c.obstacle(); ok {
			notes = append(notes, fmt.Sprintf("--repro has no tests for %s: %s", c.ID, reason))
			continue
		}
		if !c.hasOwnVersion() {
			inMainModule = append(inMainModule, c)
			continue
		}
		// A module can require only one version of a library, so this case gets its own.
		if err := writeModule(ctx, builder, filepath.Join(dir, c.folder()), []Case{c}); err != nil {
			return notes, err
		}
	}
	if len(inMainModule) == 0 {
		return notes, nil
	}
	return notes, writeModule(ctx, builder, dir, inMainModule)
}

// writeModule writes one module, with a package for each case. All cases have the same target.
func writeModule(ctx context.Context, builder *build.Builder, dir string, cases []Case) error {
	modulePath := "marshalbench.invalid/repro"
	if pkg := cases[0].target().Package; pkg != nil && !pkg.Standard {
		// Beneath the target's import path, the tests may import the same internal packages.
		modulePath = pkg.ImportPath + "/marshalbench_repro"
	}

	var recipes []build.Recipe
	var kitPackages []string
	for _, c := range cases {
		recipes = append(recipes, c.Recipe)
		if c.needsProbePackage() {
			kitPackages = []string{"probe"}
		}
	}
	files, err := builder.Standalone(ctx, modulePath, recipes, kitPackages...)
	if err != nil {
		return err
	}
	for _, c := range cases {
		sources, err := c.files(modulePath)
		if err != nil {
			return err
		}
		for name, source := range sources {
			files[path.Join(c.folder(), name)] = source
		}
	}
	if err := writeFiles(dir, files); err != nil {
		return fmt.Errorf("--repro: %w", err)
	}
	return nil
}

func writeFiles(dir string, files map[string]string) error {
	for name, content := range files {
		file := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(file, []byte(content), 0o666); err != nil {
			return err
		}
	}
	return nil
}
