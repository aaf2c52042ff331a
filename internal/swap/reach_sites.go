package swap

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

// Reaches reports whether any of the sites is in code through which the marshalers of t call encoding/json.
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
