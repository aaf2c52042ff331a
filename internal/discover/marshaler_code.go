package discover

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/marshalbench/marshalbench/internal/lists"
)

// A marshalerCode is the code that the marshalers of some types run.
//
// A helper such as decode(data, v) may serve the whole module. So this has the module's
// flow and its generics again, without what the other callers of such a helper give it.
type marshalerCode struct {
	module *Module
	nodes  []ast.Node
	// arguments are those of its calls of JSON libraries.
	arguments []jsonArgument
	sources   map[*types.Var][]expression
	generics  *generics
}

func (m *Module) marshalerCodeOf(named []*types.Named) *marshalerCode {
	c := &marshalerCode{module: m, nodes: m.reach.MarshalerCode(named), sources: map[*types.Var][]expression{}}
	functions := jsonFunctionsOf(m.scope.Program)
	c.arguments = lists.Filter(m.flow.arguments, func(a jsonArgument) bool {
		return functions.libraryAt(a.function.Pkg().Path()) != "" && c.has(a.expr.Pos())
	})
	for v, sources := range m.flow.sources {
		if v.Kind() == types.ParamVar && c.has(v.Pos()) {
			sources = lists.Filter(sources, func(source expression) bool { return c.has(source.expr.Pos()) })
		}
		c.sources[v] = sources
	}
	c.generics = c.genericsOf(named)
	return c
}

func (c *marshalerCode) has(pos token.Pos) bool {
	return slices.ContainsFunc(c.nodes, func(n ast.Node) bool { return n.Pos() <= pos && pos < n.End() })
}

// flow returns a flow that has followed nothing yet.
func (c *marshalerCode) flow(found func(expression)) *flow {
	f := c.module.flow.restarted(found)
	f.sources = c.sources
	return f
}

// genericsOf returns generics that know only the instances in the code, and those among the types.
func (c *marshalerCode) genericsOf(named []*types.Named) *generics {
	g := *c.module.generics
	g.written = map[types.Object][][]types.Type{}
	g.concrete = map[types.Object][][]types.Type{}
	for _, t := range named {
		g.addUse(t.Obj(), types.Instance{TypeArgs: t.TypeArgs()})
	}
	for _, pkg := range c.module.packages.own {
		var uses []*ast.Ident
		for id := range pkg.Info.Instances {
			if c.has(id.Pos()) {
				uses = append(uses, id)
			}
		}
		slices.SortFunc(uses, func(a, b *ast.Ident) int { return int(a.Pos() - b.Pos()) })
		for _, id := range uses {
			g.addUse(pkg.Info.Uses[id], pkg.Info.Instances[id])
		}
	}
	return &g
}
