package swap

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// streamGroups sorts the code that handles streams into groups. All the code that
// one stream value can reach is in one group, and a group is swapped whole or not
// at all. The other traced types (see [streamKind]) are grouped
// like streams. It is a union-find structure over [streamNode] values.
// It must not change once the program is loaded, since several rewrites may read it at once.
type streamGroups struct {
	// parent leads from a node toward the root that represents its group.
	parent       map[streamNode]streamNode
	requirements []requirement
	// nodeByUse maps the end of a use of a stream to the node that contains the use.
	// The start would not do: json.NewDecoder(r).Decode has two uses with one start.
	nodeByUse map[token.Pos]streamNode
	// exported are the exported declarations that have a stream in their type.
	exported []exportedStream
}

// A streamNode is a piece of code that handles one kind of stream. With pos set,
// it is the statement or declaration that starts there. See [allMethodsNamed]
// and [allInterfaceValues] for the other two forms.
type streamNode struct {
	kind   streamKind
	pos    token.Pos
	method string
}

// allMethodsNamed returns the node shared by all methods of one name. They may
// implement the same interface, so their signatures must change together.
func allMethodsNamed(kind streamKind, name string) streamNode {
	return streamNode{kind: kind, method: name}
}

// allInterfaceValues returns the node shared by all code that puts a stream into
// an interface or takes one out. Where such a value goes is not traced.
func allInterfaceValues(kind streamKind) streamNode { return streamNode{kind: kind} }

// A requirement is something that the group of a node needs in order to be
// swapped. With only node and at set, it needs the library to have the stream.
type requirement struct {
	node streamNode
	// at is the code that causes the requirement.
	at token.Pos

	// method is a method that the library must offer, such as "Decoder.Token".
	method string
	// interfaceMethod is set if the stream needs the method in order to implement an interface.
	interfaceMethod *types.Func
	// calledDirectly is set if a function could replace the method at this place.
	calledDirectly bool
	// embedded is set if a struct embeds the stream, and so exposes its methods.
	embedded bool
	// byValue is set if the code names the stream type other than through a pointer.
	byValue bool

	// origin is a frozen Config whose settings must be carried over.
	origin *origin

	// No other library can meet a requirement with one of these set.

	// extended is set if the code uses a configuration that has an extension. That rules out other configurations too.
	extended bool
	// needsInterface is set if the code extends, implements or takes apart one of the library's interface types.
	needsInterface bool
	// duplicateCase is set if a type switch also has a case for another library's type of this name.
	duplicateCase bool
	// dependency names a declaration in a dependency that takes or returns the stream.
	dependency string
	// unbuiltName is a declared name that a file outside this build also uses.
	unbuiltName string
}

// An exportedStream is an exported declaration with a stream in its type.
type exportedStream struct {
	node streamNode
	name string
}

// root returns the node that represents the group of n.
func (g *streamGroups) root(n streamNode) streamNode {
	parent, ok := g.parent[n]
	if !ok {
		return n
	}
	return g.root(parent)
}

// join merges the groups of two nodes.
func (g *streamGroups) join(a, b streamNode) {
	root := g.root(b)
	// a and b are put right beneath the root too, which keeps the paths short.
	for _, n := range []streamNode{g.root(a), a, b} {
		if n != root {
			g.parent[n] = root
		}
	}
}

func (g *streamGroups) require(r requirement) { g.requirements = append(g.requirements, r) }

// groupOf returns the root of the group that a use is in.
func (g *streamGroups) groupOf(u use) streamNode { return g.root(g.nodeFor(u)) }

// nodeFor returns the node of a use. A use that involves no traced value gets a group of its own.
func (g *streamGroups) nodeFor(u use) streamNode {
	node, ok := g.nodeByUse[u.expr.End()]
	if !ok {
		node = streamNode{kind: streamKind{library: u.library, name: u.name}, pos: u.expr.End()}
		g.nodeByUse[u.expr.End()] = node
	}
	return node
}

// enclosingNode returns the node for the innermost statement, declaration or
// field in stack. Parameters and return statements belong to their function.
func enclosingNode(kind streamKind, stack []ast.Node) streamNode {
	return streamNode{kind: kind, pos: enclosingPos(stack)}
}

func enclosingPos(stack []ast.Node) token.Pos {
	// inReturn is set from a return statement outward, up to its function.
	inReturn := false
	for i, n := range slices.Backward(stack) {
		switch n.(type) {
		case *ast.ReturnStmt:
			inReturn = true
		case *ast.FuncLit:
			inReturn = false
		case *ast.FuncDecl:
			return n.Pos()
		case *ast.Field:
			// Above a field are its list, the type with that list, and whatever has
			// that type. A field of an unnamed type belongs to the last of these.
			_, isParameter := stack[i-2].(*ast.FuncType)
			_, inNamedType := stack[i-3].(*ast.TypeSpec)
			if inNamedType && !isParameter && !inReturn {
				return n.Pos()
			}
		case ast.Stmt, ast.Spec:
			if !inReturn {
				return n.Pos()
			}
		}
	}
	return stack[0].Pos()
}
