package swap

import (
	"go/ast"
	"go/token"
	"go/types"
)

// A codeIndex finds the code that may run when a function, variable or field is used.
type codeIndex struct {
	// codeByDeclaration maps the position of a declaration to its code: the body of
	// a function, the initializer of a variable, and any function assigned to it later.
	codeByDeclaration map[token.Pos][]codeFragment
	methodsByName     map[string][]types.Object
}

type codeFragment struct {
	file *file
	node ast.Node
}

// indexCode indexes the files that are rewritten, except for tests.
func (p *Program) indexCode() *codeIndex {
	index := &codeIndex{
		codeByDeclaration: map[token.Pos][]codeFragment{},
		methodsByName:     map[string][]types.Object{},
	}
	for _, f := range p.files {
		if !f.isTest() {
			index.addFile(f)
		}
	}
	return index
}

func (x *codeIndex) addFile(f *file) {
	for n := range ast.Preorder(f.syntax) {
		switch n := n.(type) {
		case *ast.FuncDecl:
			x.add(f, n.Name, n)
			if n.Recv != nil {
				x.methodsByName[n.Name.Name] = append(x.methodsByName[n.Name.Name], f.info.Defs[n.Name])
			}
		case *ast.ValueSpec:
			for _, name := range n.Names {
				x.add(f, name, n)
			}
		case *ast.AssignStmt:
			for i := range min(len(n.Lhs), len(n.Rhs)) {
				x.addAssignment(f, n.Lhs[i], n.Rhs[i])
			}
		case *ast.KeyValueExpr:
			x.addAssignment(f, n.Key, n.Value)
		}
	}
}

// addAssignment indexes an assigned value if it is a function, which could be called later.
func (x *codeIndex) addAssignment(f *file, destination, value ast.Expr) {
	if _, isFunction := underlying(f.info.TypeOf(destination)).(*types.Signature); isFunction {
		x.add(f, destination, value)
	}
}

// add files code under the declaration that owner refers to. For v, x.v and x.v[key], that is v.
func (x *codeIndex) add(f *file, owner ast.Expr, code ast.Node) {
	if element, ok := owner.(*ast.IndexExpr); ok {
		owner = element.X
	}
	if selector, ok := owner.(*ast.SelectorExpr); ok {
		owner = selector.Sel
	}
	id, ok := owner.(*ast.Ident)
	if !ok {
		return
	}
	if obj := f.info.ObjectOf(id); obj != nil {
		x.codeByDeclaration[obj.Pos()] = append(x.codeByDeclaration[obj.Pos()], codeFragment{file: f, node: code})
	}
}
