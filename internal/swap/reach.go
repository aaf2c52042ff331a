package swap

import (
	"go/ast"
	"go/parser"
	"go/types"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/target"
)

// A Reach says whether the marshalers of a target use a JSON library. If they do,
// replacing only the outer call leaves part of the work with that library.
type Reach struct {
	// Calls is set if they call one, directly or through other code in the scope.
	Calls bool
	// Reached are the places where they decode or encode with it.
	Reached []Call
	// Foreign are the marshalers in dependencies that import one. They cannot be swapped.
	Foreign []Site
}

// Reach follows a target to the types it contains, those types to their
// marshalers, and the marshalers to all the code that they refer to.
func (p *Program) Reach(symbol target.Symbol) Reach {
	search := p.NewReachSearch()
	root := new(reachNode)
	expr, _ := parser.ParseExpr(symbol.Expr) // it was parsed when the target was resolved
	ast.Inspect(expr, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			search.visitName(root, symbol.Imports[types.ExprString(n.X)], n.Sel.Name)
			return false
		case *ast.Ident:
			if symbol.Package != nil {
				search.visitName(root, symbol.Package.ImportPath, n.Name)
			}
		}
		return true
	})
	return Reach{Calls: root.calls, Reached: search.callsFrom(root), Foreign: search.foreign}
}

// A ReachSearch is a depth-first search through types and code. It visits each
// declaration once, however many types it is asked about. It is not safe for concurrent use.
type ReachSearch struct {
	program   *Program
	index     *codeIndex
	nodes     map[types.Object]*reachNode
	foreign   []Site
	libraries JSONLibraries
	// callsByFile has the calls of each file that has been asked for.
	callsByFile map[*file][]Call
}

// NewReachSearch returns a search that has visited nothing yet.
func (p *Program) NewReachSearch() *ReachSearch {
	return &ReachSearch{
		program: p, index: p.indexCode(), nodes: map[types.Object]*reachNode{},
		libraries: KnownJSONLibraries(), callsByFile: map[*file][]Call{},
	}
}

// Calls returns [Reach.Calls] for a type of the program.
func (s *ReachSearch) Calls(t types.Type) bool {
	root := new(reachNode)
	s.visitType(root, t)
	return root.calls
}

// A reachNode is a declaration that has been visited.
type reachNode struct {
	// calls is set once it is known to lead to a JSON library.
	calls bool
	// referrers lead to this node, so they call one if it turns out to.
	referrers []*reachNode
	// code is the declaration's own code, and referred has what it leads to.
	code     []codeFragment
	referred []*reachNode
	// isType is set for a type, which leads to its marshalers and to the types in it.
	isType bool
}

// calledCode returns the code of the node and of all that it leads to, except through
// a type: code that mentions a type does not call its marshalers.
func (n *reachNode) calledCode() []codeFragment {
	return n.codeThrough(func(next *reachNode) bool { return !next.isType })
}

// codeThrough returns the code of a node, and of all that it leads to through the nodes to follow.
func (n *reachNode) codeThrough(follow func(*reachNode) bool) []codeFragment {
	var code []codeFragment
	for _, node := range reachable([]*reachNode{n}, func(from *reachNode) []*reachNode { return lists.Filter(from.referred, follow) }) {
		code = append(code, node.code...)
	}
	return code
}

func (n *reachNode) markCalling() {
	if n.calls {
		return
	}
	n.calls = true
	for _, referrer := range n.referrers {
		referrer.markCalling()
	}
}

// link records that from leads to obj, and returns the node of obj.
func (s *ReachSearch) link(from *reachNode, obj types.Object) (node *reachNode, isNew bool) {
	node, seen := s.nodes[obj]
	if !seen {
		node = new(reachNode)
		s.nodes[obj] = node
	}
	node.referrers = append(node.referrers, from)
	from.referred = append(from.referred, node)
	if node.calls {
		from.markCalling()
	}
	return node, !seen
}

// visitName visits a package-level name.
func (s *ReachSearch) visitName(from *reachNode, packagePath, name string) {
	if pkg := s.program.packages[packagePath]; pkg != nil {
		s.visitObject(from, pkg.types.Scope().Lookup(name))
	}
}

func (s *ReachSearch) visitObject(from *reachNode, obj types.Object) {
	if obj == nil {
		return
	}
	if typeName, ok := obj.(*types.TypeName); ok {
		s.visitType(from, typeName.Type())
		return
	}
	node, isNew := s.link(from, genericOrigin(obj))
	if !isNew {
		return
	}
	if s.runsLibrary(obj) {
		node.markCalling()
		return
	}

	// A call through an interface may reach any method of that name.
	if isMethod(obj) && types.IsInterface(receiverType(obj)) {
		for _, method := range s.index.methodsByName[obj.Name()] {
			s.visitObject(node, method)
		}
	}
	node.code = s.index.codeByDeclaration[obj.Pos()]
	for _, code := range node.code {
		for _, referred := range code.file.referencesIn(code.node) {
			s.visitObject(node, referred)
		}
	}
}

func (s *ReachSearch) visitType(from *reachNode, t types.Type) {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		for arg := range t.TypeArgs().Types() {
			s.visitType(from, arg)
		}
		node, isNew := s.link(from, t.Obj())
		if isNew {
			node.isType = true
			s.visitMarshalers(node, t.Origin())
			s.visitType(node, t.Origin().Underlying())
		}
	case *types.Struct:
		for i := range t.NumFields() {
			field := t.Field(i)
			isIgnored := strings.Contains(t.Tag(i), `json:"-"`)
			if (field.Exported() || field.Embedded()) && !isIgnored {
				s.visitType(from, field.Type())
			}
		}
	case *types.Map:
		s.visitType(from, t.Key())
		s.visitType(from, t.Elem())
	case container:
		s.visitType(from, t.Elem())
	}
}

func (s *ReachSearch) visitMarshalers(from *reachNode, t *types.Named) {
	for method := range t.Methods() {
		if !IsMarshaler(method.Name()) {
			continue
		}
		s.visitObject(from, method)
		s.noteForeign(t, method)
	}
}

// IsMarshaler reports whether JSON libraries call a method of this name to encode or decode its type.
func IsMarshaler(method string) bool {
	switch method {
	case "MarshalJSON", "UnmarshalJSON", "MarshalJSONTo", "UnmarshalJSONFrom",
		"MarshalText", "UnmarshalText", "AppendText":
		return true
	}
	return false
}
