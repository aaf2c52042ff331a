package discover

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"strconv"
	"strings"
)

// unbuiltCode is what edits of tags must know of the files that build constraints leave out.
// Those cannot be type-checked, so they are never edited, but they must still work with the edited ones.
type unbuiltCode struct {
	module *Module
	// types has those that such a file declares, or gives an IsZero method.
	types map[unbuiltName]bool
	// anonymous has the [fieldsKey] of each anonymous struct.
	anonymous map[string]bool
}

type unbuiltName struct{ dir, name string }

// readUnbuilt skips the files that cannot be read, since the build does not need them either.
func (m *Module) readUnbuilt(paths []string) unbuiltCode {
	u := unbuiltCode{module: m, types: map[unbuiltName]bool{}, anonymous: map[string]bool{}}
	for _, path := range paths {
		file, _ := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if file == nil {
			continue
		}
		dir := filepath.Dir(path)
		isInPackage := m.packages.ownByDir[dir] != nil && m.packages.ownByDir[dir].Types.Name() == file.Name.Name
		ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
			switch n := n.(type) {
			case *ast.TypeSpec:
				if isInPackage && functionName(stack) == "" {
					u.types[unbuiltName{dir, n.Name.Name}] = true
				}
			case *ast.FuncDecl:
				if isInPackage && n.Name.Name == "IsZero" && n.Recv != nil && len(n.Recv.List) > 0 {
					u.types[unbuiltName{dir, typeNameIn(n.Recv.List[0].Type)}] = true
				}
			case *ast.StructType:
				if !definesType(stack) {
					u.anonymous[writtenFieldsKey(n)] = true
				}
			}
			return true
		})
	}
	return u
}

// changes reports whether a type may be another with other build tags.
func (u unbuiltCode) changes(declared *types.TypeName) bool {
	dir := filepath.Dir(u.module.scope.Program.Position(declared.Pos()).Filename)
	return u.types[unbuiltName{dir, declared.Name()}] && !isLocal(declared)
}

// definesType reports whether the node under a stack of syntax nodes is U in "type T U".
func definesType(stack []ast.Node) bool {
	spec, ok := stack[len(stack)-1].(*ast.TypeSpec)
	return ok && !spec.Assign.IsValid()
}

// writtenFieldsKey is [fieldsKey] for a struct that has not been type-checked.
func writtenFieldsKey(syntax *ast.StructType) string {
	var lines []string
	for _, field := range syntax.Fields.List {
		tag, _ := strconv.Unquote(literalOf(field)) // a field without a tag has ""
		if len(field.Names) == 0 {
			lines = append(lines, typeNameIn(field.Type)+" "+tag)
		}
		for _, name := range field.Names {
			lines = append(lines, name.Name+" "+tag)
		}
	}
	return strings.Join(lines, "\n")
}

// typeNameIn returns T for T, *T, pkg.T and T[A].
func typeNameIn(expr ast.Expr) string {
	name, _, _ := strings.Cut(types.ExprString(expr), "[")
	return name[strings.LastIndexAny(name, "*.")+1:]
}

// literalOf returns a field's tag as it is written, or "".
func literalOf(field *ast.Field) string {
	if field.Tag == nil {
		return ""
	}
	return field.Tag.Value
}
