package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/reliance"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/swap"
)

// A Switch is the user's code as it would be with another library. Workers, tests
// and the patch are all made from it.
type Switch struct {
	// Sites are the places that are rewritten, and Stayed those that are left as they are.
	Sites, Stayed []result.Site
	// Library is what the code switches to. Its Moved is not set.
	Library result.Candidate
	// Dependencies are the modules that are changed although they are not the user's.
	Dependencies []string
	// GoLine is the Go version that the library or an edited tag needs, if that raises the go line of a go.mod.
	GoLine string
	// FromGo is the user's own toolchain, if the switch is to another.
	FromGo string
	// Frameworks is set only by [Builder.SwitchFrameworks].
	Frameworks []result.Framework

	code      *Code
	candidate catalog.Candidate
	to        catalog.RewriteRules
	selection swap.Selection
	rewrite   swap.Rewrite
	goMods    []swap.Change
	// onlyTags is set by [Builder.EditTags]. There is then no candidate, and there are no rules.
	onlyTags bool
}

// Switch rewrites the code for a candidate. If no call is rewritten, the switch still has the selected edits of tags.
func (b *Builder) Switch(ctx context.Context, code *Code, c catalog.Candidate, selection swap.Selection) (*Switch, error) {
	if err := b.Load(ctx, code); err != nil {
		return nil, err
	}
	// Whether a Decoder or an Encoder can be swapped depends on all the code that uses it.
	if !code.whole && code.program.HasStreams() && len(b.project.dirs) > 0 {
		if err := b.widen(ctx, code); err != nil {
			return nil, err
		}
	}
	to, err := b.rulesFor(ctx, code, c)
	if err != nil {
		return nil, err
	}
	s := &Switch{code: code, candidate: c, to: to, selection: selection, rewrite: code.program.Rewrite(to, selection)}
	s.rewrite.Changes = code.ownChanges(s.rewrite)
	s.Sites = code.own(s.rewrite.Sites)
	s.Stayed = append(code.own(s.rewrite.Stayed), code.own(code.Reach.Foreign)...)
	if len(s.Sites) == 0 {
		// Without a swapped call, no type of a library needs to change either.
		s.rewrite.Changes = code.ownChanges(code.program.EditTags(selection.Tags))
		return s, s.requireOmitZero()
	}
	if err := b.addLibrary(ctx, s, s.modules()); err != nil {
		return nil, err
	}
	if err := s.requireOmitZero(); err != nil {
		return nil, err
	}
	return s, b.dropOldLibraries(s)
}

// Key differs for switches that give different code.
func (s *Switch) Key() string {
	content := files{"frameworks": fmt.Sprint(s.Frameworks)}
	for _, c := range slices.Concat(s.rewrite.Changes, s.goMods) {
		content[c.Path] = string(c.New)
	}
	return content.key()
}

// addLibrary finds the version of the library that a switch gets, and makes the modules require it.
func (b *Builder) addLibrary(ctx context.Context, s *Switch, modules []*gotool.Module) error {
	library, goLine, err := b.libraryOf(ctx, s)
	if err != nil {
		return explain(err, Recipe{})
	}
	s.Library = b.describe(s.candidate, library)
	for _, m := range modules {
		switch {
		case !m.Main:
			s.Dependencies = append(s.Dependencies, m.Path)
		case !isUsersModule(m):
		case library == nil:
			err = s.raiseGoLine(m, goLine)
		case !library.Main:
			err = errors.Join(s.require(m), s.raiseGoLine(m, goLine))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// isUsersModule reports whether a module has a go.mod that a switch may change.
func isUsersModule(m *gotool.Module) bool { return m.Main && m.Path != kitModule }

// own returns the sites that are in the files of this build.
func (c *Code) own(sites []swap.Site) []result.Site {
	var own []result.Site
	for _, site := range sites {
		if c.has(site.Path) {
			own = append(own, site.Site)
		}
	}
	return own
}

// ownChanges returns the changes to the files of this build.
func (c *Code) ownChanges(rewrite swap.Rewrite) []swap.Change {
	isRewritten := map[string]bool{} // by the path of a module
	for _, change := range rewrite.Changes {
		if change.Kind == swap.OrdinaryChange && c.has(change.Path) {
			isRewritten[change.Module.Path] = true
		}
	}
	return lists.Filter(rewrite.Changes, func(change swap.Change) bool {
		// A module's shared package becomes part of the build only through the rewritten files.
		return c.has(change.Path) || change.Kind == swap.SharedHelpers && isRewritten[change.Module.Path]
	})
}

// modules returns the modules in which more than tags is changed, sorted by path.
func (s *Switch) modules() []*gotool.Module {
	byPath := map[string]*gotool.Module{}
	for _, c := range s.rewrite.Changes {
		if c.Kind != swap.OnlyTags {
			byPath[c.Module.Path] = c.Module
		}
	}
	return slices.SortedFunc(maps.Values(byPath), func(a, b *gotool.Module) int {
		return strings.Compare(a.Path, b.Path)
	})
}

// libraryOf returns the module that the new code imports, or nil for the standard
// library, and the go line that it takes to require it.
func (b *Builder) libraryOf(ctx context.Context, s *Switch) (library *gotool.Module, goLine string, err error) {
	w, err := b.workspaceFor(ctx, Recipe{Candidate: s.candidate})
	if err != nil {
		return nil, "", err
	}
	packages, err := b.listComplete(ctx, w, s.to.LibraryImports()...)
	if err != nil {
		return nil, "", err
	}
	for _, p := range packages {
		if p.Error != nil {
			return nil, "", &gotool.Error{Output: p.Error.Err}
		}
		var needed string
		switch {
		case p.Module != nil:
			needed = p.Module.GoVersion
		case p.ImportPath == standardV2 && !p.DepOnly:
			needed = standardV2GoLine
		}
		if p.Module != nil && !p.DepOnly {
			library = p.Module
		}
		// Only from 1.21 on does a module's go line set a minimum for those that require it.
		if isOlder(cmp.Or(goLine, "1.20.99"), needed) {
			goLine = needed
		}
	}
	return library, goLine, nil
}

// listComplete lists packages with all that they import, vendored or not.
func (b *Builder) listComplete(ctx context.Context, w *workspace, patterns ...string) ([]*gotool.Package, error) {
	// A module that is completed may in turn import more that is missing.
	for len(b.project.vendored) > 0 {
		completed, err := b.completeVendor(ctx, w, patterns...)
		if err != nil {
			return nil, err
		}
		if !completed {
			break
		}
	}
	return b.list(ctx, w, append([]string{"-deps"}, patterns...)...)
}

// describe says which code a candidate stands for. library is nil for the standard library.
func (b *Builder) describe(c catalog.Candidate, library *gotool.Module) result.Candidate {
	described := result.Candidate{ID: c.ID(), Module: c.Library.Standard, Version: b.tool.Version, Go: b.tool.Version}
	if library != nil {
		described.Module = library.Path
		described.Version = cmp.Or(library.Version, "(devel)")
		described.Required = c.Version == "" && b.project.has(library.Path)
		described.Indirect = described.Required && b.project.isIndirect(library.Path)
		if r := library.Replace; r != nil && r.Path == library.Path {
			described.Version = r.Version
		} else if r != nil && b.project.replaced[library.Path] {
			described.Replacement = r.Path
		}
	}
	return described
}

// apply puts a switch into a workspace's overlay. With counting, each call site also records that it ran.
func (b *Builder) apply(w *workspace, s *Switch, counting bool) error {
	if flag := w.tool.CoverFlag(); flag != "" {
		return fmt.Errorf("GOFLAGS has %s, with which your files are compiled as they are on disk, "+
			"without the swap; run without it", flag)
	}
	changes := s.rewrite.Changes
	if counting && !s.onlyTags {
		changes = s.code.ownChanges(s.code.program.Counting(s.to, s.selection, kitModule+"/sites"))
	}
	for _, c := range changes {
		path, err := b.overlayable(w, c.Module, c.Path)
		if err != nil {
			return fmt.Errorf("swapping %s: %w", c.Module.Path, err)
		}
		w.overlay[path] = string(c.Located)
	}
	for _, c := range s.goMods {
		w.overlay[c.Path] = string(c.New)
	}
	for _, f := range s.Frameworks {
		w.changeTags(f)
	}
	if s.raises(b.project.goLine) {
		w.godebug = godebugLines(&modfile.Go{Version: s.GoLine}, b.project.settings)
	}
	return nil
}

// raises reports whether the switch needs a higher go line than this one.
func (s *Switch) raises(line *modfile.Go) bool {
	return s.GoLine != "" && (line == nil || isOlder(line.Version, s.GoLine))
}

// Risks lists what the user's tests may miss, as far as the rewrite itself shows that.
func (s *Switch) Risks() []result.Risk { return s.code.program.Risks(s.to, s.selection) }

// Sources returns the libraries and configurations whose calls are rewritten.
func (s *Switch) Sources() []candidate.ID {
	return lists.Distinct(lists.Map(s.rewrite.Sites, func(site swap.Site) candidate.ID { return site.From }))
}

// RelianceOn returns the places that rely on a source's library now, in any
// configuration, and on the candidate after the switch.
func (s *Switch) RelianceOn(source candidate.ID) reliance.Places {
	selection := s.selection
	selection.From = []string{source.Name}
	return s.code.program.RelianceAfter(s.to, selection)
}

// OnlyForwards reports whether the library is, with this toolchain, just another name for encoding/json.
func (s *Switch) OnlyForwards() bool {
	return s.to.Library == "jsonv2" && s.to.HasConfig("compat") && s.code.engineV2()
}

// Files counts the Go files that are changed or added.
func (s *Switch) Files() int { return len(s.rewrite.Changes) }
