package build

import (
	"context"
	"slices"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/framework"
	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/swap"
)

// SwitchFrameworks adds the frameworks that some of the user's packages are built with to a switch.
// If from is not empty, a framework is switched only from one of those libraries.
func (b *Builder) SwitchFrameworks(ctx context.Context, s *Switch, patterns, from []string) error {
	isListed := func(f framework.Framework) bool { return len(packagesOf(f, s.code.packages)) > 0 }
	listed := lists.Filter(framework.All(), isListed)
	if len(listed) == 0 {
		return nil
	}
	// A framework that only tests import is no part of the program, so they are left out here.
	packages, err := b.list(ctx, b.newWorkspace(b.tool), append([]string{"-deps"}, patterns...)...)
	if err != nil {
		return err
	}
	for _, f := range listed {
		if !b.usesFramework(f, packages) {
			continue
		}
		found, err := b.switchFramework(ctx, s, f, packagesOf(f, packages), from)
		if err != nil {
			return err
		}
		s.Frameworks = append(s.Frameworks, found)
	}

	if len(s.Sites) > 0 || len(s.Frameworks) == 0 {
		return nil
	}
	return b.addLibrary(ctx, s, b.modulesToPin(s, packages))
}

// modulesToPin returns the user's modules that must require the library, if only a build tag brings
// it in. Usually there are none, since go mod tidy has listed it among the framework's requirements.
func (b *Builder) modulesToPin(s *Switch, packages []*gotool.Package) []*gotool.Module {
	isSwitched := result.Switch{Frameworks: s.Frameworks}.HasFramework(result.SwitchedByTag)
	if !isSwitched || s.candidate.Version == "" && b.project.has(s.candidate.Library.Module) {
		return nil
	}
	byModule := lists.GroupBy(lists.Filter(packages, b.isOwn), func(p *gotool.Package) string { return p.Module.Path })
	return lists.Map(byModule, func(own []*gotool.Package) *gotool.Module { return own[0].Module })
}

// packagesOf returns those of the packages that are in a framework's module.
func packagesOf(f framework.Framework, packages []*gotool.Package) []*gotool.Package {
	return lists.Filter(packages, func(p *gotool.Package) bool {
		return p.Module != nil && p.Module.Path == f.Module && !p.Module.Main
	})
}

// usesFramework reports whether the user can choose the framework's library. A build tag reaches
// the whole program, but a setting only what the user's own code creates.
func (b *Builder) usesFramework(f framework.Framework, packages []*gotool.Package) bool {
	return slices.ContainsFunc(packages, func(p *gotool.Package) bool {
		if f.HasTags() {
			return slices.Contains(f.JSONPackages, p.ImportPath) && !b.isOwn(p)
		}
		return b.isOwn(p) && slices.Contains(p.Imports, f.Setting.Package) && p.Module.Path != f.Module
	})
}

// switchFramework returns what the switch does to one framework, of which packages are in the program.
func (b *Builder) switchFramework(
	ctx context.Context, s *Switch, f framework.Framework, packages []*gotool.Package, from []string,
) (result.Framework, error) {
	found := result.Framework{Name: f.Name, Module: f.Module, Version: packages[0].Module.Version}
	hasSetting := slices.ContainsFunc(packages, func(p *gotool.Package) bool { return p.ImportPath == f.Setting.Package })
	if hasSetting {
		found.Setting = f.Setting.Title
		found.SetAt = s.code.program.PlacesThatSet(f.Setting.Package, f.Setting.Names)
	}
	if len(found.SetAt) > 0 {
		found.Status = result.SetInCode
		return found, nil
	}

	found.Before = libraryOfFramework(f, packages)
	found.After = found.Before
	wanted := s.candidate.ID()
	var err error
	switch {
	// Only a setting can change the configuration of a library.
	case found.Before.Name == wanted.Name && (f.HasTags() || s.to.HasConfig("")):
		found.Status = result.AlreadyUses
	case len(from) > 0 && !slices.Contains(from, found.Before.Name):
		found.Status = result.NotSelected
	case f.HasTags():
		err = b.chooseTags(ctx, &found, f, wanted.Name)
	default:
		found.Status = result.NeedsSetting
		found.Lines, err = f.Lines(s.to, b.optionsPackageFor(s, f))
	}
	return found, err
}

// optionsPackageFor returns the shared package whose options the lines for a framework can refer to, or "".
// Only its own module can import it, so that must be the only one to import the framework.
func (b *Builder) optionsPackageFor(s *Switch, f framework.Framework) string {
	importers := lists.Filter(s.code.packages, func(p *gotool.Package) bool {
		return b.isOwn(p) && slices.Contains(p.Imports, f.Setting.Package)
	})
	modules := lists.Distinct(lists.Map(importers, func(p *gotool.Package) string { return p.Module.Path }))
	if len(modules) != 1 {
		return ""
	}
	return s.rewrite.OptionsPackages[modules[0]]
}

// libraryOfFramework returns the library that a framework calls, as its packages are listed.
func libraryOfFramework(f framework.Framework, packages []*gotool.Package) candidate.ID {
	libraries := swap.KnownJSONLibraries()
	return f.Imported(func(path string) []string {
		listed := lists.Find(packages, func(p *gotool.Package) bool { return p.ImportPath == path })
		if listed == nil {
			return nil
		}
		return lists.Map((*listed).Imports, libraries.NameOf)
	})
}

// chooseTags finds the build tags under which the user's version of a framework imports a library.
func (b *Builder) chooseTags(ctx context.Context, found *result.Framework, f framework.Framework, library string) error {
	choice, _ := f.ChoiceOf(library) // without a choice, there are no tags to try
	before := b.newWorkspace(b.tool).tags
	for _, tags := range choice.Tags {
		switched := *found
		switched.AddTags = lists.Without(tags, before)
		switched.RemoveTags = lists.Filter(before, func(tag string) bool { return f.IsTag(tag) && !slices.Contains(tags, tag) })

		w := b.newWorkspace(b.tool)
		w.changeTags(switched)
		packages, err := b.list(ctx, w, f.JSONPackages...)
		if err != nil {
			return err
		}
		if libraryOfFramework(f, packages) == choice.Candidate {
			switched.Status = result.SwitchedByTag
			switched.After = choice.Candidate
			*found = switched
			return nil
		}
	}
	found.Status = result.HasNoTag
	return nil
}

// changeTags gives a workspace the build tags that switch a framework.
func (w *workspace) changeTags(f result.Framework) {
	kept := lists.Without(w.tags, f.RemoveTags)
	w.tags = slices.Concat(kept, f.AddTags)
}
