package build

import (
	"context"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/lists"
)

// This file makes an adapter build with a version of its library that lacks some options.
// The compiler says which those are, since the number of a fork or of a commit does not.

// absentPackage matches what the go command says about an import that its module does not have.
var absentPackage = regexp.MustCompile(`module (?:providing|provides) package ([^\s:;]+)`)

// fitAdapter puts the files of [Builder.fittedAdapter] into a workspace's overlay.
func (b *Builder) fitAdapter(ctx context.Context, w *workspace, c catalog.Candidate) error {
	fitted, err := b.fittedAdapter(ctx, w, c)
	if err != nil {
		return err
	}
	return b.overlayKit(w, fitted)
}

func (b *Builder) overlayKit(w *workspace, sources files) error {
	for name, source := range sources {
		moved, err := moveImports(name, source, kitModule)
		if err != nil {
			return err
		}
		w.overlay[filepath.Join(b.kit, name)] = moved
	}
	return nil
}

// fittedAdapter returns the generated files of a candidate's adapter for the workspace's version of the
// library: without the options that it lacks, and with its SkipFunc. It returns none if the kit's own files will do.
func (b *Builder) fittedAdapter(ctx context.Context, w *workspace, c catalog.Candidate) (files, error) {
	if !c.HasAdapterFiles() || b.hasPinnedVersion(c) {
		return nil, nil
	}
	adapter := path.Join(kitModule, "codec", c.Adapter())
	w = w.clone()
	if len(b.project.vendored) > 0 {
		if _, err := b.listComplete(ctx, w, adapter); err != nil {
			return nil, err
		}
	}
	var fitted files
	if b.mayHaveSkipFunc(c) {
		hasSkipFunc, err := b.hasSkipFunc(ctx, w, c, adapter)
		if err != nil {
			return nil, err
		}
		// The kit's own files would compile, and then fail in every Decode after UseNumber.
		if hasSkipFunc {
			c = c.ForBuild(catalog.BuildFacts{HasSkipFunc: true})
			fitted, err = b.regenerateAdapter(w, c, nil)
			if err != nil {
				return nil, err
			}
		}
	}
	remaining := lists.Map(c.Options(), func(o catalog.Option) string { return o.Name })
	var missing []string
	for len(remaining) > 0 {
		dir, err := w.write(b.cache)
		if err != nil {
			return nil, err
		}
		_, err = b.run(ctx, w, dir, "build", adapter)
		if err == nil {
			break
		}
		if absent := absentPackage.FindStringSubmatch(err.Error()); absent != nil && within(absent[1], c.Library.Module) {
			return nil, &CompileError{Output: "this version of the library has no package " + absent[1] + "; choose a newer one"}
		}
		if !strings.Contains(err.Error(), catalog.GeneratedSuffix) {
			break // it comes up again when the worker is built, and is explained then
		}
		undefined := namedIn(err.Error(), remaining)
		if len(undefined) == 0 {
			undefined = remaining // it lacks something that all the helpers need
		}
		missing = append(missing, undefined...)
		remaining = lists.Without(remaining, undefined)
		fitted, err = b.regenerateAdapter(w, c, missing)
		if err != nil {
			return nil, err
		}
	}
	return fitted, nil
}

// regenerateAdapter puts an adapter's generated files, without the missing options, into an overlay. It returns them too.
func (b *Builder) regenerateAdapter(w *workspace, c catalog.Candidate, missing []string) (files, error) {
	generated, err := c.AdapterFiles(missing)
	if err != nil {
		return nil, err
	}
	return generated, b.overlayKit(w, generated)
}

// hasPinnedVersion reports whether a candidate's library is known to be the one that the kit was generated for.
func (b *Builder) hasPinnedVersion(c catalog.Candidate) bool {
	module := c.Library.Module
	switch {
	case c.Version != "":
		return c.Version == b.pins.Version(module)
	case b.project.replaced[module]:
		return false
	}
	return !b.project.has(module) || b.project.requires[module] == b.pins.Version(module)
}

// namedIn returns the names that occur in a text as whole words.
func namedIn(text string, names []string) []string {
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return lists.Filter(names, func(name string) bool { return slices.Contains(words, name) })
}
