package swap

import (
	"cmp"
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A Rewrite is a program's switch to one library.
type Rewrite struct {
	Changes []Change
	// Sites are the swapped places where a function of encoding/json was called or taken as a value.
	Sites []Site
	// Stayed are those that were not swapped, and those that use another library.
	Stayed []Site
}

// A Change is a file that is changed or added.
type Change struct {
	Path   string
	Module *gotool.Module
	// Old is nil for a new file, and New is not formatted.
	Old, New []byte
	// Located is New with comments that keep the lines of Old in messages and stack traces.
	Located []byte
}

type rewriter struct {
	*Program
	Rewrite
	to catalog.RewriteRules
	// kept says for each group of streams that stays why it does.
	kept map[holder]Site
	// counter is the import path of the package that counts calls, if they are counted.
	counter string
	helpers map[packageID]*helpers
}

// Rewrite swaps whatever the library can take over.
func (p *Program) Rewrite(to catalog.RewriteRules) Rewrite { return p.rewrite(to, "").Rewrite }

func (p *Program) rewrite(to catalog.RewriteRules, counter string) *rewriter {
	r := &rewriter{Program: p, to: to, kept: map[holder]Site{}, counter: counter, helpers: map[packageID]*helpers{}}
	for _, n := range p.streams.needs {
		if reason := r.unmet(n); reason != "" && !to.Standard {
			if group := p.streams.group(n.holder); r.kept[group].Line == 0 {
				r.kept[group] = p.site(n.at, "", reason)
			}
		}
	}
	for _, f := range p.files {
		if counter == "" || !f.isTest() {
			r.file(f)
		}
	}
	for _, h := range r.helpers {
		r.Changes = append(r.Changes, h.files()...)
	}
	slices.SortFunc(r.Changes, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
	r.Stayed = slices.Concat(r.Stayed, p.otherLibraries(to), p.unbuiltImports())
	slices.SortStableFunc(r.Stayed, func(a, b Site) int { return compareSites(a.Site, b.Site) })
	return r
}

// unmet says why the library does not meet a need, or returns "".
func (r *rewriter) unmet(n need) string {
	library, kind := r.to.Library, string(n.kind)
	switch method := r.to.Methods[n.method]; {
	case r.to.Names["New"+kind] == "":
		return fmt.Sprintf("%s has no %s", library, kind)
	case n.dependency != "":
		return fmt.Sprintf("%s is in a dependency, and needs the %s of encoding/json", n.dependency, kind)
	case n.unbuilt != "":
		return fmt.Sprintf("a file that build constraints leave out uses %s; --tags can bring it in", n.unbuilt)
	case n.byValue && r.to.Names[kind] == "":
		return fmt.Sprintf("the %s of %s is an interface, and this is a struct", kind, library)
	case n.method != "" && method == "":
		return fmt.Sprintf("%s has no %s", library, n.method)
	case n.method != "" && method != catalog.SameMethod && !n.called:
		return fmt.Sprintf("in this configuration of %s, a function takes the place of the method %s", library, n.method)
	case n.embedded && r.to.Methods[kind+"."+strings.TrimSuffix(kind, "r")] != catalog.SameMethod:
		return fmt.Sprintf("it is embedded, and in this configuration of %s a function takes the place of its method", library)
	}
	return ""
}

func (r *rewriter) file(f *file) {
	e := r.edit(f)
	var swaps []swapped
	for _, u := range f.uses {
		if s, ok := r.decide(u); ok {
			swaps = append(swaps, s)
		} else {
			e.needed[u.via] = true
		}
	}
	if len(swaps) == 0 {
		return
	}
	e.planImports(swaps)
	for _, s := range swaps {
		e.apply(s)
	}
	if change := e.change(); string(change.New) != string(change.Old) {
		r.Changes = append(r.Changes, change)
	}
}

// A swapped is a use with the stand-in's source for it.
type swapped struct {
	use
	source string
	// site is its index among the sites, if it is a function.
	site int
}

func (r *rewriter) decide(u use) (swapped, bool) {
	s := swapped{use: u, source: r.to.Names[u.name], site: len(r.Sites)}
	here := r.site(u.expr.Pos(), "json."+u.name, "")
	if h, ok := r.streams.of[u.expr.End()]; ok {
		if cause, kept := r.kept[r.streams.group(h)]; kept {
			if here.Reason = cause.Reason; u.function {
				if r.to.Names[u.name] != "" && (cause.Path != here.Path || cause.Line != here.Line) {
					here.Reason += fmt.Sprintf(" (%s:%d)", cause.File, cause.Line)
				}
				r.Stayed = append(r.Stayed, here)
			}
			return s, false
		}
	}
	star, pointer := u.parent.(*ast.StarExpr)
	switch {
	case u.via == nil:
		s.source = r.to.Methods[u.name]
		return s, s.source != "" && s.source != catalog.SameMethod
	case pointer && r.to.Names["*"+u.name] != "":
		s.expr, s.source = star, r.to.Names["*"+u.name]
	case u.call() != nil:
		s.source = cmp.Or(r.to.Calls[u.name], s.source)
	}
	switch {
	case !u.function:
	case s.source != "":
		r.Sites = append(r.Sites, here)
	case !r.to.Standard:
		here.Reason = fmt.Sprintf("%s has no %s", r.to.Library, u.name)
		r.Stayed = append(r.Stayed, here)
	}
	return s, s.source != ""
}

func compareSites(a, b result.Site) int {
	return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line)
}
