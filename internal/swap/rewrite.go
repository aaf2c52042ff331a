package swap

import (
	"bytes"
	"go/ast"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/gotool"
)

// A Rewrite is the result of switching a program to one library.
type Rewrite struct {
	// Changes are sorted by path.
	Changes []Change
	// Sites are the swapped places at which a function of encoding/json was called or used as a value.
	Sites []Site
	// Stayed are the places that were not swapped, each with its reason. They
	// include code that already uses another library.
	Stayed []Site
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
}

// Rewrite swaps every use of encoding/json that the rules can replace.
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
	// obstacles has an entry for each group of streams that stays on
	// encoding/json, under the group's root.
	obstacles map[streamNode]obstacle
	kept      keptUses
	helpers   map[packageID]*helperSet
	result    Rewrite
}

func (p *Program) newRewriter(rules catalog.RewriteRules, selection Selection) *rewriter {
	r := &rewriter{
		program:   p,
		rules:     rules,
		selection: selection,
		obstacles: p.findObstacles(rules),
		helpers:   map[packageID]*helperSet{},
	}
	r.kept = r.findKept()
	return r
}

func (r *rewriter) run() Rewrite {
	for _, f := range r.program.files {
		if r.isCounting() && f.isTest() {
			continue
		}
		r.rewriteFile(f)
	}

	changes := r.result.Changes
	for _, helpers := range r.helpers {
		changes = append(changes, helpers.newFiles()...)
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })

	stayed := slices.Concat(r.result.Stayed, r.program.otherLibrarySites(r.rules.Library), r.program.unbuiltImports())
	slices.SortStableFunc(stayed, func(a, b Site) int { return a.Compare(b.Site) })
	return Rewrite{Changes: changes, Sites: r.result.Sites, Stayed: stayed}
}

func (r *rewriter) rewriteFile(f *file) {
	var replacements []replacement
	keptImports := map[*ast.ImportSpec]bool{}
	for _, u := range f.uses {
		if replaced, ok := r.replaceUse(u); ok {
			replacements = append(replacements, replaced)
		} else {
			keptImports[u.importSpec] = true
		}
	}
	if len(replacements) == 0 {
		return
	}

	e := r.newEditor(f, keptImports)
	e.reuseImportName(replacements)
	for _, replaced := range replacements {
		e.replace(replaced)
	}
	if change := e.change(); !bytes.Equal(change.New, change.Old) {
		r.result.Changes = append(r.result.Changes, change)
	}
}

// A replacement is a use together with the source that takes its place.
type replacement struct {
	use
	// template is Go source with $names, as in [catalog.RewriteRules].
	template string
	// siteIndex is the use's index in [Rewrite.Sites], if it is a function.
	siteIndex int
}

// replaceUse returns the replacement for a use, or false if the use stays as it
// is. It lists a use of a function among the swapped sites or those that stayed.
func (r *rewriter) replaceUse(u use) (replacement, bool) {
	if r.keeps(r.kept, u) {
		return replacement{}, false
	}
	site := r.program.site(u.expr.Pos(), "json."+u.name)
	if blocked, ok := r.obstacleForUse(u); ok {
		if u.isFunction {
			why := blocked.reason
			// If the library has this very function, the reader needs to see where the obstacle is.
			if r.rules.Names[u.name] != "" && !blocked.site.onSameLine(site) {
				why.origin = &blocked.site
			}
			r.result.Stayed = append(r.result.Stayed, site.because(why))
		}
		return replacement{}, false
	}

	replaced, ok := r.applyRules(u)
	if !u.isFunction {
		return replaced, ok
	}
	if ok {
		replaced.siteIndex = len(r.result.Sites)
		r.result.Sites = append(r.result.Sites, site)
	} else if !r.rules.Standard {
		why := reason{code: libraryLacksName, library: r.rules.Library, name: u.name}
		r.result.Stayed = append(r.result.Stayed, site.because(why))
	}
	return replaced, ok
}

// applyRules returns what the rules put in the place of a use, or false if they leave it.
func (r *rewriter) applyRules(u use) (replacement, bool) {
	if u.isMethod() {
		template := r.rules.Methods[u.name]
		return replacement{use: u, template: template}, template != "" && template != catalog.SameMethod
	}
	template := r.rules.Names[u.name]
	if star, ok := u.parent.(*ast.StarExpr); ok && r.rules.Names["*"+u.name] != "" {
		u.expr = star // the star is replaced too
		template = r.rules.Names["*"+u.name]
	} else if u.call() != nil && r.rules.Calls[u.name] != "" {
		template = r.rules.Calls[u.name]
	}
	return replacement{use: u, template: template}, template != ""
}
