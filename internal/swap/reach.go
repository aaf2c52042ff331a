package swap

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/target"
)

// A Reach is what a target's marshalers can get to.
type Reach struct {
	// Calls is set if they call encoding/json, themselves or through other swapped code.
	Calls bool
	// Foreign are the marshalers in dependencies that import encoding/json.
	Foreign []Site
}

// Reach follows a target to its parts, their marshalers, and all that those name.
func (p *Program) Reach(t target.Symbol) Reach {
	r := &reacher{program: p, seen: map[token.Pos]bool{}, bodies: map[token.Pos][]body{}, methods: map[string][]types.Object{}}
	for _, f := range p.files {
		if !f.isTest() {
			r.index(f)
		}
	}
	lookup := func(path, name string) {
		if l := p.packages[path]; l != nil {
			r.object(l.types.Scope().Lookup(name))
		}
	}
	expr, _ := parser.ParseExpr(t.Expr) // it has been resolved
	ast.Inspect(expr, func(n ast.Node) bool {
		if selector, ok := n.(*ast.SelectorExpr); ok {
			lookup(t.Imports[types.ExprString(selector.X)], selector.Sel.Name)
			return false
		}
		if id, ok := n.(*ast.Ident); ok && t.Package != nil {
			lookup(t.Package.ImportPath, id.Name)
		}
		return true
	})
	return r.Reach
}

type reacher struct {
	Reach
	program *Program
	seen    map[token.Pos]bool
	// bodies has the code of each function, and all that is assigned to each variable.
	bodies  map[token.Pos][]body
	methods map[string][]types.Object
}

type body struct {
	file *file
	node ast.Node
}

func (r *reacher) index(f *file) {
	add := func(place ast.Expr, code ast.Node) {
		if entry, ok := place.(*ast.IndexExpr); ok {
			place = entry.X
		}
		if selector, ok := place.(*ast.SelectorExpr); ok {
			place = selector.Sel
		}
		id, _ := place.(*ast.Ident)
		if obj := f.info.ObjectOf(id); obj != nil {
			r.bodies[obj.Pos()] = append(r.bodies[obj.Pos()], body{f, code})
		}
	}
	// What is assigned elsewhere matters only if it can be called later.
	assign := func(places, values []ast.Expr) {
		for i, place := range places[:min(len(places), len(values))] {
			if _, callable := underlying(f.info.TypeOf(place)).(*types.Signature); callable {
				add(place, values[i])
			}
		}
	}
	ast.Inspect(f.syntax, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if add(n.Name, n); n.Recv != nil {
				r.methods[n.Name.Name] = append(r.methods[n.Name.Name], f.info.Defs[n.Name])
			}
		case *ast.ValueSpec:
			for _, name := range n.Names {
				add(name, n)
			}
		case *ast.AssignStmt:
			assign(n.Lhs, n.Rhs)
		case *ast.KeyValueExpr:
			assign([]ast.Expr{n.Key}, []ast.Expr{n.Value})
		}
		return true
	})
}

func (r *reacher) object(obj types.Object) {
	if name, ok := obj.(*types.TypeName); ok {
		r.typ(name.Type())
		return
	}
	function, _ := obj.(*types.Func)
	if inStandard(obj) && function != nil && (function.Signature().Recv() == nil || streamMethod(obj) != "") {
		r.Calls = true
	}
	if obj == nil || r.seen[obj.Pos()] {
		return
	}
	r.seen[obj.Pos()] = true
	if function != nil && function.Signature().Recv() != nil && types.IsInterface(function.Signature().Recv().Type()) {
		for _, method := range r.methods[obj.Name()] {
			r.object(method)
		}
	}
	for _, b := range r.bodies[obj.Pos()] {
		for n := range ast.Preorder(b.node) {
			if id, ok := n.(*ast.Ident); ok {
				r.object(b.file.info.Uses[id])
			}
		}
	}
}

func (r *reacher) typ(t types.Type) {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		for arg := range t.TypeArgs().Types() {
			r.typ(arg)
		}
		if !r.seen[t.Obj().Pos()] {
			r.seen[t.Obj().Pos()] = true
			r.marshalers(t)
			r.typ(t.Underlying())
		}
	case *types.Struct:
		for i := range t.NumFields() {
			if field := t.Field(i); (field.Exported() || field.Embedded()) && !strings.Contains(t.Tag(i), `json:"-"`) {
				r.typ(field.Type())
			}
		}
	case *types.Map:
		r.typ(t.Key())
		r.typ(t.Elem())
	case interface{ Elem() types.Type }:
		r.typ(t.Elem())
	}
}

func (r *reacher) marshalers(t *types.Named) {
	for method := range t.Methods() {
		if !isMarshaler(method.Name()) {
			continue
		}
		r.object(method)
		l := r.program.packages[method.Pkg().Path()]
		if l != nil && !l.Standard && !r.program.owns(method) && slices.Contains(l.Imports, standard) && strings.Contains(method.Name(), "JSON") {
			r.Foreign = append(r.Foreign, r.program.site(method.Pos(), l.Name+"."+t.Obj().Name()+"."+method.Name(),
				"it is in a dependency, and those stay on encoding/json"))
		}
	}
}

// isMarshaler reports whether a library runs a type's own code through the method.
func isMarshaler(method string) bool {
	return slices.Contains([]string{"MarshalJSON", "UnmarshalJSON", "MarshalText", "UnmarshalText", "MarshalJSONTo", "UnmarshalJSONFrom", "AppendText"}, method)
}
