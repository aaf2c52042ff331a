package discover

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/swap"
)

// CallsOn returns the JSON calls in the user's non-test code that may be given a value of one of the
// types, by itself or within another, or that their marshalers make. They are sorted by file and line.
//
// It errs on the side of listing a call. One whose value may have an any in it, of which the code does
// not show every source, counts as handling every type.
func (m *Module) CallsOn(wanted []*Type) []swap.Place {
	if len(wanted) == 0 {
		return nil
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	graph := m.containmentGraph()
	valuesAt := graph.valuesAtCalls()
	nodes := lists.Map(wanted, func(t *Type) *valueNode { return graph.nodeOf(t.typ) })
	holders := holdersOf(append(nodes, graph.unknown)...)

	places := lists.Map(graph.sources.untracedUses(), m.lineOf)
	for place, values := range valuesAt {
		if holders[values] {
			places = append(places, place)
		}
	}
	for _, t := range wanted {
		for _, call := range m.reach.Reached(t.typ) {
			places = append(places, swap.Place{Path: call.Path, Line: call.Line})
		}
	}
	places = lists.Filter(places, func(p swap.Place) bool { return !strings.HasSuffix(p.Path, "_test.go") })
	slices.SortFunc(places, func(a, b swap.Place) int { return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line) })
	return slices.Compact(places)
}

func (m *Module) lineOf(pos token.Pos) swap.Place {
	position := m.scope.Program.Position(pos)
	return swap.Place{Path: position.Filename, Line: position.Line}
}

// valuesAtCalls returns what the calls on each line are given, by the code and by the recording.
func (c *containment) valuesAtCalls() map[swap.Place]*valueNode {
	m := c.module
	nodeAt := func(place swap.Place) *valueNode {
		if c.calls[place] == nil {
			c.calls[place] = new(valueNode)
		}
		return c.calls[place]
	}
	if c.calls == nil {
		c.calls = map[swap.Place]*valueNode{}
		for _, argument := range m.flow.arguments {
			node := nodeAt(m.lineOf(argument.call.Lparen))
			c.newValueSearch(node, m.flow.restarted, m.generics).followArgument(argument)
		}
	}
	// More may have been recorded since the last time.
	for place, recorded := range m.recordedCalls {
		for _, t := range recorded {
			nodeAt(place).holds(c.nodeOf(t.typ))
		}
	}
	return c.calls
}

// untracedUses returns the uses of JSON libraries that may be called from anywhere: a function that is
// used as a value, and what makes a Decoder, an Encoder or an API of a type that is put into an interface.
func (x *sourceIndex) untracedUses() []token.Pos {
	functions := jsonFunctionsOf(x.module.scope.Program)
	var uses []token.Pos
	for function, places := range x.usedAsValue {
		if functions.has(function) {
			uses = append(uses, places...)
		}
	}
	inInterfaces := map[types.Type]bool{}
	for v, sources := range x.module.flow.sources {
		for _, source := range sources {
			t := source.typ()
			if t != nil && functions.encodesOrDecodes(t) && !functions.encodesOrDecodes(innermostElement(v.Type())) {
				inInterfaces[pointee(t)] = true
			}
		}
	}
	for _, pkg := range x.module.packages.own {
		for expr, value := range pkg.Info.Types {
			if value.IsValue() && inInterfaces[pointee(value.Type)] && !is[*ast.Ident](expr) {
				uses = append(uses, expr.Pos())
			}
		}
	}
	return uses
}

// encodesOrDecodes reports whether t is a library's type with a method that does so for any value.
func (j jsonFunctions) encodesOrDecodes(t types.Type) bool {
	named, ok := pointee(t).(*types.Named)
	if !ok || named.Obj().Pkg() == nil || j.libraryAt(named.Obj().Pkg().Path()) == "" {
		return false
	}
	return hasMethod(named, "Encode", "Decode", "Marshal", "Unmarshal")
}
