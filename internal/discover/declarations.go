package discover

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/swap"
)

// A declaration is a named type or an anonymous struct in the user's code.
type declaration struct {
	// name is unique in the package, except in test files, which have none.
	name string
	pkg  *swap.Package
	pos  token.Pos
	// typ is a *types.Named or a *types.Struct.
	typ types.Type
	// definition is what follows the name of a named type: U in "type T U".
	definition types.Type
	// topLevel is the function or other package-level declaration that it stands in.
	topLevel ast.Decl
	// label is the name of the type, or of the variable or field that has the anonymous struct.
	label string
	// function is the name of the function that it stands in, if any.
	function string
	// localNumber counts the named types that the package's functions declare, as the compiler does.
	localNumber int
	// parent is the outermost type that an anonymous struct is written in, if any.
	parent *declaration
}

func (d *declaration) inTest() bool { return d.pkg.Listed.ForTest != "" }

// A fieldDeclaration is a struct field in the user's code.
type fieldDeclaration struct {
	owner *declaration
	// name is the field's name, after those of the anonymous structs between it and the owner: Meta.ID.
	name string
}

// A declarationIndex has the types that the user's files declare, test files included.
type declarationIndex struct {
	// all leaves out the tests. It is sorted by package, and then as in the source.
	all []*declaration
	// byPos has a named type by its position, and an anonymous struct by that of its first field.
	byPos map[token.Pos]*declaration
	// named has the named types by their name with its import path. Functions may repeat a name.
	named map[string][]*declaration
	// anonymous has the anonymous structs by their [anonymousKey].
	anonymous map[string][]*declaration
	fields    map[token.Pos]fieldDeclaration
}

func indexDeclarations(packages *packageIndex) *declarationIndex {
	x := &declarationIndex{
		byPos:     map[token.Pos]*declaration{},
		named:     map[string][]*declaration{},
		anonymous: map[string][]*declaration{},
		fields:    map[token.Pos]fieldDeclaration{},
	}
	for _, pkg := range packages.own {
		declared := x.addPackage(pkg)
		assignNames(declared)
		x.all = append(x.all, declared...)
	}
	for _, pkg := range packages.tests {
		x.addPackage(pkg)
	}
	return x
}

// of returns the declaration of a type, or nil if the user does not declare it.
func (x *declarationIndex) of(t types.Type) *declaration {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return x.byPos[t.Obj().Pos()]
	case *types.Struct:
		if t.NumFields() > 0 {
			return x.byPos[t.Field(0).Pos()]
		}
	}
	return nil
}

func (x *declarationIndex) addPackage(pkg *swap.Package) []*declaration {
	var declared []*declaration
	byNode := map[ast.Node]*declaration{}
	visit := func(n ast.Node, stack []ast.Node) bool {
		var d *declaration
		switch n := n.(type) {
		case *ast.TypeSpec:
			d = x.addNamed(pkg, n)
		case *ast.StructType:
			d = x.addStruct(pkg, n, stack, byNode)
		}
		if d != nil {
			d.topLevel = stack[1].(ast.Decl)
			d.function = functionName(stack)
			byNode[n] = d
			declared = append(declared, d)
		}
		return true
	}
	for _, file := range pkg.Syntax {
		ast.PreorderStack(file, nil, visit)
	}
	return declared
}

// addNamed returns nil for an alias.
func (x *declarationIndex) addNamed(pkg *swap.Package, spec *ast.TypeSpec) *declaration {
	obj := pkg.Info.Defs[spec.Name]
	if obj == nil || obj.Name() == "_" || spec.Assign.IsValid() {
		return nil
	}
	named, ok := obj.Type().(*types.Named)
	if !ok {
		return nil
	}
	d := &declaration{pkg: pkg, pos: obj.Pos(), typ: named, definition: pkg.Info.TypeOf(spec.Type), label: obj.Name()}
	name := pkg.Types.Path() + "." + obj.Name()
	x.byPos[d.pos] = d
	x.named[name] = append(x.named[name], d)
	return d
}

// addStruct adds the fields of a struct. It returns a declaration only if the struct is anonymous.
func (x *declarationIndex) addStruct(
	pkg *swap.Package, syntax *ast.StructType, stack []ast.Node, byNode map[ast.Node]*declaration,
) *declaration {
	structType, ok := pkg.Info.TypeOf(syntax).(*types.Struct)
	if !ok || structType.NumFields() == 0 {
		return nil
	}
	d := &declaration{pkg: pkg, pos: syntax.Pos(), typ: structType, label: variableName(syntax, stack)}
	owner := d
	var path []string
	outermost := slices.IndexFunc(stack, func(n ast.Node) bool { return byNode[n] != nil })
	if outermost >= 0 {
		owner = byNode[stack[outermost]]
		path = fieldNames(stack[outermost:])
		d.parent = owner
		d.label = strings.Join(path, ".")
	}
	for field := range structType.Fields() {
		x.fields[field.Pos()] = fieldDeclaration{owner: owner, name: strings.Join(append(path, field.Name()), ".")}
	}
	if owner.definition == structType {
		return nil
	}
	key := anonymousKey(structType)
	x.byPos[structType.Field(0).Pos()] = d
	x.anonymous[key] = append(x.anonymous[key], d)
	return d
}

// fieldsKey returns the names and tags of a struct's fields, which reflection can see too.
func fieldsKey(s *types.Struct) string {
	lines := make([]string, s.NumFields())
	for i := range lines {
		lines[i] = s.Field(i).Name() + " " + s.Tag(i)
	}
	return strings.Join(lines, "\n")
}

// anonymousKey is like [fieldsKey], but calls a field that embeds an alias after the type
// behind the alias. The recorded name of an anonymous struct has only that type.
func anonymousKey(s *types.Struct) string {
	lines := make([]string, s.NumFields())
	for i := range lines {
		name := s.Field(i).Name()
		named, ok := elementOf(s.Field(i).Type()).(*types.Named)
		if ok && s.Field(i).Embedded() {
			name = named.Obj().Name()
		}
		lines[i] = name + " " + s.Tag(i)
	}
	return strings.Join(lines, "\n")
}
