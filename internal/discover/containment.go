package discover

import (
	"go/types"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/swap"
)

// Containing returns the module's types whose JSON can include a value of t, t itself among them: through
// fields, elements, marshalers, the implementations of interfaces, and what the code puts into an any.
// They are sorted by name.
func (m *Module) Containing(t *Type) []*Type {
	all := m.Types()
	m.mutex.Lock()
	defer m.mutex.Unlock()
	graph := m.containmentGraph()
	for _, other := range all {
		graph.nodeOf(other.typ)
	}
	holders := holdersOf(graph.nodeOf(t.typ))
	return lists.Filter(all, func(other *Type) bool { return holders[graph.nodeOf(other.typ)] })
}

// A containment is a graph of the values that JSON can find within other values. It grows as it is asked about.
type containment struct {
	module *Module
	// nodes has one for all types that are identical.
	nodes map[string]*valueNode
	// unknown stands for any value that the code does not show.
	unknown *valueNode
	sources *sourceIndex
	// calls has what the JSON calls on each line are given. It is nil until it is asked for.
	calls map[swap.Place]*valueNode
}

// A valueNode stands for the values of a type, or for those that an expression can have.
type valueNode struct {
	// holders are the values that can have this one directly within them.
	holders []*valueNode
}

func (n *valueNode) holds(part *valueNode) { part.holders = append(part.holders, n) }

// holdersOf returns some nodes, and all that can have one of them within, at any depth.
func holdersOf(nodes ...*valueNode) map[*valueNode]bool {
	found := map[*valueNode]bool{}
	for pending := slices.Clone(nodes); len(pending) > 0; pending = pending[1:] {
		if !found[pending[0]] {
			found[pending[0]] = true
			pending = append(pending, pending[0].holders...)
		}
	}
	return found
}

func (m *Module) containmentGraph() *containment {
	if m.containment == nil {
		m.containment = &containment{module: m, nodes: map[string]*valueNode{}, unknown: new(valueNode), sources: m.indexSources()}
	}
	return m.containment
}

func (c *containment) nodeOf(t types.Type) *valueNode {
	t = types.Unalias(t)
	key := spelling(t, c.module.name)
	if c.nodes[key] != nil {
		return c.nodes[key]
	}
	node := new(valueNode)
	c.nodes[key] = node
	// Only a name is cut short: an anonymous struct may well have a long spelling.
	if isType[*types.Named](t) && len(key) > maxInstanceName {
		return node
	}
	if named, ok := t.(*types.Named); ok {
		c.addMarshaled(node, named)
	}
	switch underlying := t.Underlying().(type) {
	case *types.Struct:
		c.addFields(node, underlying)
	case *types.Interface:
		if hasMethodsToImplement(t) {
			c.addImplementations(node, t)
		}
	case *types.Map:
		node.holds(c.nodeOf(underlying.Key()))
		node.holds(c.nodeOf(underlying.Elem()))
	case *types.Chan: // JSON has no form for it
	case container:
		node.holds(c.nodeOf(underlying.Elem()))
	}
	return node
}

func (c *containment) addFields(node *valueNode, s *types.Struct) {
	for _, f := range declaredFields(s) {
		if f.Hidden {
			continue
		}
		node.holds(c.nodeOf(f.variable.Type()))
		if holdsInterface(f.variable.Type()) {
			search := c.newValueSearch(node, c.module.flow.restarted, c.module.generics)
			search.followField(f.variable)
		}
	}
}

// addImplementations also tries the types of dependencies that the module has among its own.
func (c *containment) addImplementations(node *valueNode, iface types.Type) {
	for _, t := range c.module.implementationsOf(iface) {
		node.holds(c.nodeOf(t))
	}
	for _, t := range c.module.types {
		isForeign := c.module.declarations.of(t.typ) == nil
		if isForeign && types.Implements(types.NewPointer(t.typ), iface.Underlying().(*types.Interface)) {
			node.holds(c.nodeOf(t.typ))
		}
	}
}

// addMarshaled adds what the marshalers of a type hand to JSON, if it has any.
func (c *containment) addMarshaled(node *valueNode, t *types.Named) {
	if !c.module.hasMarshalers(t) {
		return
	}
	// A type such as Optional[T] keeps its value in a field that only its marshalers see.
	for argument := range t.TypeArgs().Types() {
		node.holds(c.nodeOf(argument))
	}
	if !c.module.packages.hasOwnMarshalers(t) {
		return
	}
	code := c.module.marshalerCodeOf([]*types.Named{t})
	for _, argument := range code.arguments {
		c.newValueSearch(node, code.flow, code.generics).followArgument(argument)
	}
}

// spelling is the same for identical types. Unlike a name, it does not tell where an anonymous struct is written.
// nameOf returns the name of a named type, which may have its type arguments.
func spelling(t types.Type, nameOf func(types.Type) string) string {
	var p printer
	p.embedded = func(field *types.Var) string { return p.print(field.Type()) }
	p.special = func(t types.Type) (string, bool) {
		named, ok := t.(*types.Named)
		if !ok {
			return "", false
		}
		name := nameOf(named)
		if named.TypeArgs().Len() > 0 {
			name, _, _ = strings.Cut(name, "[")
		}
		return name + p.arguments(slices.Collect(named.TypeArgs().Types())), true
	}
	return p.print(t)
}
