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

// A Reach says whether the marshalers of a target use encoding/json. If they do,
// replacing only the outer call leaves part of the work with encoding/json.
type Reach struct {
	// Calls is set if they call encoding/json, directly or through other code in the scope.
	Calls bool
	// Foreign are the marshalers in dependencies that import encoding/json. They cannot be swapped.
	Foreign []Site
}

// Reach follows a target to the types it contains, those types to their
// marshalers, and the marshalers to all the code that they refer to.
func (p *Program) Reach(symbol target.Symbol) Reach {
	search := &reachSearch{program: p, index: p.indexCode(), seen: map[token.Pos]bool{}}
	expr, _ := parser.ParseExpr(symbol.Expr) // it was parsed when the target was resolved
	ast.Inspect(expr, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			search.visitName(symbol.Imports[types.ExprString(n.X)], n.Sel.Name)
			return false
		case *ast.Ident:
			if symbol.Package != nil {
				search.visitName(symbol.Package.ImportPath, n.Name)
			}
		}
		return true
	})
	return search.result
}

// A reachSearch is a depth-first search through types and code.
type reachSearch struct {
	program *Program
	index   *codeIndex
	// seen has the positions of the declarations that have been visited.
	seen   map[token.Pos]bool
	result Reach
}

// visitName visits a package-level name.
func (s *reachSearch) visitName(packagePath, name string) {
	if pkg := s.program.packages[packagePath]; pkg != nil {
		s.visitObject(pkg.types.Scope().Lookup(name))
	}
}

func (s *reachSearch) visitObject(obj types.Object) {
	if obj == nil {
		return
	}
	if typeName, ok := obj.(*types.TypeName); ok {
		s.visitType(typeName.Type())
		return
	}
	if runsEncodingJSON(obj) {
		s.result.Calls = true
	}
	if s.seen[obj.Pos()] {
		return
	}
	s.seen[obj.Pos()] = true

	// A call through an interface may reach any method of that name.
	if isMethod(obj) && types.IsInterface(receiverType(obj)) {
		for _, method := range s.index.methodsByName[obj.Name()] {
			s.visitObject(method)
		}
	}
	for _, code := range s.index.codeByDeclaration[obj.Pos()] {
		for _, referred := range code.file.referencesIn(code.node) {
			s.visitObject(referred)
		}
	}
}

// runsEncodingJSON reports whether obj is a function of encoding/json or a method
// of its streams. Other methods, such as those of RawMessage, do not count.
func runsEncodingJSON(obj types.Object) bool {
	if _, isFunc := obj.(*types.Func); !isFunc || !inEncodingJSON(obj) {
		return false
	}
	return !isMethod(obj) || streamMethodName(obj) != ""
}

func (s *reachSearch) visitType(t types.Type) {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		for arg := range t.TypeArgs().Types() {
			s.visitType(arg)
		}
		if !s.seen[t.Obj().Pos()] {
			s.seen[t.Obj().Pos()] = true
			s.visitMarshalers(t)
			s.visitType(t.Underlying())
		}
	case *types.Struct:
		for i := range t.NumFields() {
			field := t.Field(i)
			isIgnored := strings.Contains(t.Tag(i), `json:"-"`)
			if (field.Exported() || field.Embedded()) && !isIgnored {
				s.visitType(field.Type())
			}
		}
	case *types.Map:
		s.visitType(t.Key())
		s.visitType(t.Elem())
	case container:
		s.visitType(t.Elem())
	}
}

func (s *reachSearch) visitMarshalers(t *types.Named) {
	for method := range t.Methods() {
		if !isMarshaler(method.Name()) {
			continue
		}
		s.visitObject(method)

		// The function bodies of a dependency are not analysed, so go by its imports.
		pkg := s.program.packages[method.Pkg().Path()]
		inDependency := pkg != nil && !pkg.Standard && !s.program.declares(method)
		if inDependency && slices.Contains(pkg.Imports, encodingJSON) && strings.Contains(method.Name(), "JSON") {
			site := s.program.site(method.Pos(), pkg.Name+"."+t.Obj().Name()+"."+method.Name())
			s.result.Foreign = append(s.result.Foreign, site.because(reason{code: marshalerInDependency}))
		}
	}
}

// isMarshaler reports whether JSON libraries call a method of this name to encode or decode its type.
func isMarshaler(method string) bool {
	switch method {
	case "MarshalJSON", "UnmarshalJSON", "MarshalJSONTo", "UnmarshalJSONFrom",
		"MarshalText", "UnmarshalText", "AppendText":
		return true
	}
	return false
}
