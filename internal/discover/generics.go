package discover

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/swap"
)

// generics knows with which type arguments the user's code uses its generic functions and types.
type generics struct {
	// name returns the unique name of a type.
	name func(types.Type) string
	// owners has the function or type that a type parameter belongs to. Those of a method belong to its type.
	owners map[*types.TypeParam]types.Object
	// written has each one's lists of type arguments as they stand in the code, where they may
	// mention other type parameters. concrete caches the lists that these come to in the end.
	written  map[types.Object][][]types.Type
	concrete map[types.Object][][]types.Type
	// arguments has the type arguments of the generic function for each type that is an
	// instance of one written in that function. localInstances has the named ones by name.
	arguments      map[types.Type][]types.Type
	localInstances map[localInstance]*types.Named
}

func indexGenerics(packages []*swap.Package, name func(types.Type) string) *generics {
	g := &generics{
		name:           name,
		owners:         map[*types.TypeParam]types.Object{},
		written:        map[types.Object][][]types.Type{},
		concrete:       map[types.Object][][]types.Type{},
		arguments:      map[types.Type][]types.Type{},
		localInstances: map[localInstance]*types.Named{},
	}
	for _, pkg := range packages {
		for _, file := range pkg.Syntax {
			for n := range ast.Preorder(file) {
				id, ok := n.(*ast.Ident)
				if ok {
					g.addDefinition(pkg.Info.Defs[id])
					g.addUse(pkg.Info.Uses[id], pkg.Info.Instances[id])
				}
			}
		}
	}
	return g
}

func (g *generics) addDefinition(obj types.Object) {
	if obj == nil {
		return
	}
	for parameter := range typeParameters(obj).TypeParams() {
		g.owners[parameter] = obj
	}
	method, ok := obj.(*types.Func)
	if !ok || method.Signature().RecvTypeParams().Len() == 0 {
		return
	}
	receiver, ok := pointee(method.Signature().Recv().Type()).(*types.Named)
	if ok {
		for parameter := range method.Signature().RecvTypeParams().TypeParams() {
			g.owners[parameter] = receiver.Obj()
		}
	}
}

func (g *generics) addUse(obj types.Object, instance types.Instance) {
	if obj != nil && instance.TypeArgs.Len() > 0 {
		g.written[obj] = append(g.written[obj], slices.Collect(instance.TypeArgs.Types()))
	}
}

// typeParameters returns those that a function or a type declares. A nil list is empty.
func typeParameters(obj types.Object) *types.TypeParamList {
	generic, ok := obj.Type().(interface{ TypeParams() *types.TypeParamList })
	_, isVariable := obj.(*types.Var)
	alias, isAlias := obj.Type().(*types.Alias)
	if !ok || isVariable || isAlias && alias.Obj() != obj {
		return nil
	}
	return generic.TypeParams()
}

// ownerOf returns the generic function or type whose type arguments one of the listed
// types needs. It returns false if none needs any.
func (g *generics) ownerOf(list ...types.Type) (owner types.Object, isGeneric bool) {
	for _, t := range list {
		for _, part := range mentioned(t) {
			switch part := part.(type) {
			case *types.TypeParam:
				return g.owners[part], true
			case *types.Named:
				if part.TypeParams().Len() > part.TypeArgs().Len() {
					return part.Obj(), true
				}
			}
		}
	}
	return nil, false
}

func (g *generics) isGeneric(t types.Type) bool {
	_, isGeneric := g.ownerOf(t)
	return isGeneric
}

// argumentsOf returns the type arguments that tell t from other instances of its declaration.
func (g *generics) argumentsOf(t types.Type) []types.Type {
	named, ok := t.(*types.Named)
	if ok && named.TypeArgs().Len() > 0 {
		return slices.Collect(named.TypeArgs().Types())
	}
	return g.arguments[t]
}

// instances returns the types that t stands for in the user's code. That is t itself
// unless it is generic or mentions type parameters.
func (g *generics) instances(t types.Type) []types.Type {
	var all []types.Type
	for _, list := range g.expand([]types.Type{t}) {
		all = append(all, list[0])
	}
	return all
}

// expand returns a copy of the list for each way in which the code fills in its type parameters.
func (g *generics) expand(list []types.Type) [][]types.Type {
	owner, isGeneric := g.ownerOf(list...)
	if !isGeneric {
		return [][]types.Type{list}
	}
	var lists [][]types.Type
	for _, arguments := range g.concreteArguments(owner) {
		filled := substitution{generics: g, owner: owner, arguments: arguments}.applyAll(list)
		_, stillGeneric := g.ownerOf(filled...)
		if !stillGeneric {
			lists = append(lists, filled)
		}
	}
	return lists
}

// concreteArguments returns the distinct lists of type arguments that a function or type gets.
func (g *generics) concreteArguments(owner types.Object) [][]types.Type {
	lists, known := g.concrete[owner]
	if known {
		return lists
	}
	g.concrete[owner] = nil // a recursive use adds nothing
	seen := map[string]bool{}
	for _, written := range g.written[owner] {
		for _, list := range g.expand(written) {
			key := g.listKey(list)
			if !seen[key] {
				seen[key] = true
				lists = append(lists, list)
			}
		}
	}
	g.concrete[owner] = lists
	return lists
}

func (g *generics) listKey(list []types.Type) string {
	names := make([]string, len(list))
	for i, t := range list {
		names[i] = g.name(t)
	}
	return strings.Join(names, "\n")
}
