package discover

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A sourceIndex knows where the module's flow is incomplete.
type sourceIndex struct {
	module *Module
	// functionOf has the declared function or method of each parameter.
	functionOf map[*types.Var]*types.Func
	// usedAsValue has the places that name a function without calling it.
	usedAsValue map[*types.Func][]token.Pos
	// aliases has the variables through which the elements of another, or that one itself, can be set.
	aliases map[*types.Var][]*types.Var
	// inAPI is from [Module.fieldsInAPI].
	inAPI map[token.Pos]bool
}

func (m *Module) indexSources() *sourceIndex {
	x := &sourceIndex{
		module:      m,
		functionOf:  map[*types.Var]*types.Func{},
		usedAsValue: map[*types.Func][]token.Pos{},
		aliases:     map[*types.Var][]*types.Var{},
		inAPI:       m.fieldsInAPI(),
	}
	for _, pkg := range m.packages.own {
		for _, file := range pkg.Syntax {
			ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
				if id, ok := n.(*ast.Ident); ok {
					x.addIdentifier(pkg.Info, id, stack)
				}
				return true
			})
		}
	}
	for alias, sources := range m.flow.sources {
		if types.IsInterface(alias.Type()) {
			continue
		}
		for _, source := range sources {
			original := variableOf(withoutAddress(source))
			if original != nil && source.typ() != nil && !types.IsInterface(source.typ()) {
				x.aliases[original.Origin()] = append(x.aliases[original.Origin()], alias)
			}
		}
	}
	return x
}

func (x *sourceIndex) addIdentifier(info *types.Info, id *ast.Ident, stack []ast.Node) {
	if declared, ok := info.Defs[id].(*types.Func); ok {
		for parameter := range declared.Signature().Params().Variables() {
			x.functionOf[parameter] = declared
		}
	}
	if used, ok := info.Uses[id].(*types.Func); ok && !isCalled(id, stack) {
		x.usedAsValue[used.Origin()] = append(x.usedAsValue[used.Origin()], id.Pos())
	}
}

// isCalled reports whether a function's name is that in f(), x.f() or f[T](). stack has the nodes above it.
func isCalled(name *ast.Ident, stack []ast.Node) bool {
	var child ast.Node = name
	for _, parent := range slices.Backward(stack) {
		switch parent := parent.(type) {
		case *ast.CallExpr:
			return parent.Fun == child
		case *ast.SelectorExpr, *ast.IndexExpr, *ast.IndexListExpr, *ast.ParenExpr:
			child = parent
		default:
			return false
		}
	}
	return false
}

// areKnown reports whether the user's code shows every value that a variable is given.
func (x *sourceIndex) areKnown(v *types.Var) bool {
	switch {
	case !x.isOwn(v) || v.Kind() == types.RecvVar:
		return false
	case v.IsField():
		return !v.Exported() || !x.inAPI[v.Pos()]
	case v.Kind() == types.PackageVar:
		return !x.isPublic(v)
	case v.Kind() != types.ParamVar:
		return true
	}
	function := x.functionOf[v]
	if function == nil || len(x.usedAsValue[function]) > 0 {
		return false
	}
	// A dependency may call an exported method through an interface.
	isExportedMethod := function.Exported() && function.Signature().Recv() != nil
	return !x.isPublic(function) && !isExportedMethod
}

func (x *sourceIndex) isOwn(obj types.Object) bool {
	return obj.Pkg() != nil && isOwn(x.module.packages.byPath[obj.Pkg().Path()])
}

// isPublic reports whether code in other modules may be able to use a declaration.
func (x *sourceIndex) isPublic(obj types.Object) bool {
	return obj.Exported() && isImportable(obj.Pkg())
}
