package swap

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

// Reaches reports whether any of the sites is in code through which the marshalers of t call a JSON library.
func (s *ReachSearch) Reaches(t types.Type, sites []result.Site) bool {
	root := new(reachNode)
	s.visitType(root, t)
	seen := map[*reachNode]bool{}
	var reaches func(*reachNode) bool
	reaches = func(node *reachNode) bool {
		if !node.calls || seen[node] {
			return false
		}
		seen[node] = true
		hasSite := func(code codeFragment) bool { return s.containsAny(code, sites) }
		return slices.ContainsFunc(node.code, hasSite) || slices.ContainsFunc(node.referred, reaches)
	}
	return len(sites) > 0 && reaches(root)
}

func (s *ReachSearch) containsAny(code codeFragment, sites []result.Site) bool {
	first := s.program.site(code.node.Pos(), "")
	last := s.program.site(code.node.End(), "")
	return slices.ContainsFunc(sites, func(site result.Site) bool {
		return site.File == first.File && first.Line <= site.Line && site.Line <= last.Line
	})
}

// MarshalerCode returns the functions and initializers that the marshalers of some types lead to.
func (s *ReachSearch) MarshalerCode(named []*types.Named) []ast.Node {
	root := new(reachNode)
	for _, t := range named {
		s.visitMarshalers(root, t.Origin())
	}
	return lists.Map(root.calledCode(), func(code codeFragment) ast.Node { return code.node })
}

// Reached returns [Reach.Reached] for a type of the program.
func (s *ReachSearch) Reached(t types.Type) []Call {
	root := new(reachNode)
	s.visitType(root, t)
	return s.callsFrom(root)
}

// callsFrom returns the calls in all the code that a node leads to, in the order of their files and lines.
func (s *ReachSearch) callsFrom(root *reachNode) []Call {
	var calls []Call
	for _, code := range root.codeThrough(func(next *reachNode) bool { return next.calls }) {
		calls = append(calls, s.callsIn(code)...)
	}
	slices.SortFunc(calls, func(a, b Call) int { return cmp.Or(a.Compare(b.Site.Site), cmp.Compare(a.end, b.end)) })
	return slices.Compact(calls)
}

func (s *ReachSearch) callsIn(code codeFragment) []Call {
	calls, isKnown := s.callsByFile[code.file]
	if !isKnown {
		calls = s.program.callsIn(code.file, s.libraries)
		s.callsByFile[code.file] = calls
	}
	return lists.Filter(calls, func(c Call) bool { return code.node.Pos() < c.end && c.end <= code.node.End() })
}

// runsLibrary reports whether obj is a function of a JSON library, or a method of its
// streams or its API. Other methods, such as those of RawMessage, do not count.
func (s *ReachSearch) runsLibrary(obj types.Object) bool {
	sources := s.program.sources
	if _, isFunc := obj.(*types.Func); !isFunc || obj.Pkg() == nil {
		return false
	}
	if sources.owning(obj.Pkg().Path()) == nil {
		return s.libraries.operationOf(obj) != ""
	}
	return !isMethod(obj) || sources.streamMethodName(obj) != "" || sources.isAPIMethod(obj)
}

// noteForeign notes a marshaler of t if it is in a dependency that uses a JSON library.
// The function bodies of a dependency are not analysed, so it goes by the imports.
func (s *ReachSearch) noteForeign(t *types.Named, method *types.Func) {
	pkg := s.program.packages[method.Pkg().Path()]
	inDependency := pkg != nil && !pkg.Standard && !s.program.declares(method)
	if !inDependency || !strings.Contains(method.Name(), "JSON") || s.program.sources.owning(pkg.ImportPath) != nil {
		return
	}
	// A package on another library often imports encoding/json too, for its types.
	var library string
	for _, source := range s.program.sources {
		if slices.Contains(pkg.Imports, source.Package) {
			library = source.Library
		}
	}
	if library != "" {
		site := s.program.site(method.Pos(), pkg.Name+"."+t.Obj().Name()+"."+method.Name())
		site.From = candidate.ID{Name: library}
		site.Custom = library != standardLibrary
		s.foreign = append(s.foreign, site.because(reason{code: marshalerInDependency, from: library}))
	}
}
