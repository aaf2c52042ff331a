package swap

import (
	"bytes"
	"go/token"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/gotool"
)

// A Rewrite is the result of switching a program to one library.
type Rewrite struct {
	// Changes are sorted by path.
	Changes []Change
	// Sites are the swapped places at which a function of a JSON library was called or used as a value.
	Sites []Site
	// Stayed are the places that were not swapped, each with its reason. Code
	// that already has the wanted library and configuration is in neither list.
	Stayed []Site
	// Tags are the edits of tags that were made.
	Tags []TagEdit
	// OptionsPackages has the import path of the shared package that declares the options, by the path of its module.
	OptionsPackages map[string]string
}

// A Change is a file that is changed or added.
type Change struct {
	Path   string
	Module *gotool.Module
	// Old is the content on disk, or nil for a new file.
	Old []byte
	// New is the rewritten content, not yet formatted.
	New []byte
	// Located is New with line directives, so that compiler errors and stack
	// traces give the line numbers of Old.
	Located []byte
	Kind    ChangeKind
}

// A ChangeKind says what a change is for.
type ChangeKind int

const (
	// OrdinaryChange is any change that is not of the kinds below.
	OrdinaryChange ChangeKind = iota
	// OnlyTags changes nothing but tags, so that the file needs no library.
	OnlyTags
	// SharedHelpers adds a file to the package that the other packages of its module get their helpers from.
	// The directory may not exist yet.
	SharedHelpers
)

// Rewrite swaps every selected use of a JSON library that the rules can replace.
func (p *Program) Rewrite(rules catalog.RewriteRules, selection Selection) Rewrite {
	return p.newRewriter(rules, selection).run()
}

// A rewriter applies one library's rules to a program.
type rewriter struct {
	program   *Program
	rules     catalog.RewriteRules
	selection Selection
	// counterPackage is the import path of the package that counts calls. It is
	// set only by [Program.Counting].
	counterPackage string
	// obstacles has an entry for each group of streams that stays as it is, under the group's root.
	obstacles map[streamNode]obstacle
	// blockedCalls has the calls that stay with their variable, by the end of the use.
	blockedCalls    map[token.Pos]obstacle
	variableChanges map[*presetVariable]variableChange
	kept            keptUses
	tags            tagPlan
	// apiMethods are the methods of the helpers that take the place of API values.
	apiMethods []string
	helpers    map[packageID]*helperSet
	// shared has the shared package of each module that has needed one, by the module's path.
	shared map[string]*sharedPackage
	// reusedSources caches [rewriter.isOfReusedPackage], by the directory of the package.
	reusedSources map[string]bool
	result        Rewrite
}

func (p *Program) newRewriter(rules catalog.RewriteRules, selection Selection) *rewriter {
	r := &rewriter{
		program:   p,
		rules:     rules,
		selection: selection,
		obstacles: map[streamNode]obstacle{},
		shared:    map[string]*sharedPackage{},
		tags:      p.planTags(selection.Tags),
		helpers:   map[packageID]*helperSet{},

		reusedSources:   map[string]bool{},
		blockedCalls:    map[token.Pos]obstacle{},
		variableChanges: map[*presetVariable]variableChange{},
	}
	r.findObstacles()
	r.kept = r.findKept()
	r.planVariables()
	r.apiMethods = r.findAPIMethods()
	return r
}

func (r *rewriter) run() Rewrite {
	for _, f := range r.program.files {
		isSkipped := r.isCounting() && f.isTest()
		isRewritten := !isSkipped && r.rewriteFile(f)
		if !isRewritten && len(r.tags.byFile[f]) > 0 {
			r.result.Changes = append(r.result.Changes, r.tags.changeOf(f))
		}
	}

	changes := r.result.Changes
	for _, helpers := range r.helpers {
		changes = append(changes, helpers.newFiles()...)
	}
	for _, shared := range r.shared {
		if change, isNeeded := shared.newFile(); isNeeded {
			changes = append(changes, change)
		}
	}
	sortChanges(changes)

	stayed := slices.Concat(r.result.Stayed, r.program.otherLibrarySites(r.rules.Library), r.otherSharedSites(), r.unbuiltImports())
	slices.SortStableFunc(stayed, func(a, b Site) int { return a.Compare(b.Site) })
	return Rewrite{Changes: changes, Sites: r.result.Sites, Stayed: stayed, Tags: r.tags.made, OptionsPackages: r.optionsPackages()}
}

func sortChanges(changes []Change) {
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
}

// rewriteFile swaps the uses in a file. It reports false if there is none to replace.
func (r *rewriter) rewriteFile(f *file) bool {
	r.result.Stayed = append(r.result.Stayed, r.keptSites(f)...)
	var replacements []replacement
	var staying []use
	for _, u := range f.uses {
		if replaced, ok := r.replaceUse(u); ok {
			replacements = append(replacements, replaced)
		} else {
			staying = append(staying, u)
		}
	}
	if len(replacements) == 0 {
		return false
	}

	unneeded := replacedImports(replacements, staying)
	renamed := r.usesToRename(f, replacements, staying)
	for _, u := range renamed {
		unneeded[u.importSpec] = true
	}
	e := r.newEditor(f, unneeded)
	e.reuseImportName(replacements)
	for _, replaced := range replacements {
		e.replace(replaced)
	}
	for _, u := range renamed {
		e.requalify(u)
	}
	if change := e.change(); !bytes.Equal(change.New, change.Old) {
		r.result.Changes = append(r.result.Changes, change)
	}
	return true
}
