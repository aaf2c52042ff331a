package discover

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/swap"
)

// A writtenStruct is one place in the code that spells out a struct with fields.
type writtenStruct struct {
	typ         *types.Struct
	isAnonymous bool

	// The remaining fields are not set for a struct of a dependency.

	pkg *swap.Package
	// syntax has the declaration of each field. The fields in "A, B int" have the same one.
	syntax      []*ast.Field
	isGenerated bool
}

// writtenStructs returns the structs in the packages that have syntax, test files included.
func (m *Module) writtenStructs() []*writtenStruct {
	var all []*writtenStruct
	for _, pkg := range slices.Concat(m.packages.own, m.packages.tests) {
		for _, file := range pkg.Syntax {
			ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
				syntax, ok := n.(*ast.StructType)
				if !ok {
					return true
				}
				fields := fieldSyntax(syntax)
				// In code that has errors, the type checker may drop a field.
				structType, ok := pkg.Info.TypeOf(syntax).(*types.Struct)
				if ok && len(fields) > 0 && len(fields) == structType.NumFields() {
					all = append(all, &writtenStruct{
						typ: structType, isAnonymous: !definesType(stack),
						pkg: pkg, syntax: fields, isGenerated: ast.IsGenerated(file),
					})
				}
				return true
			})
		}
	}
	return all
}

func fieldSyntax(syntax *ast.StructType) []*ast.Field {
	var fields []*ast.Field
	for _, field := range syntax.Fields.List {
		fields = append(fields, slices.Repeat([]*ast.Field{field}, max(1, len(field.Names)))...)
	}
	return fields
}

// A structSet has structs that must keep the same tags, or code may no longer compile: an
// anonymous struct and all that are identical to it. Any other struct is a set by itself.
type structSet []*writtenStruct

// structSets divides structs into sets.
func (m *Module) structSets(structs []*writtenStruct) []structSet {
	var all []structSet
	for _, similar := range lists.GroupBy(structs, func(w *writtenStruct) string { return fieldsKey(w.typ) }) {
		// A conversion between two named types ignores their tags, so only an anonymous struct joins others.
		sets := lists.Map(similar, func(w *writtenStruct) structSet { return structSet{w} })
		for _, anonymous := range lists.Filter(similar, func(w *writtenStruct) bool { return w.isAnonymous }) {
			var joined structSet
			sets = slices.DeleteFunc(sets, func(set structSet) bool {
				joins := slices.ContainsFunc(set, func(w *writtenStruct) bool { return m.mayBeIdentical(anonymous.typ, w.typ) })
				if joins {
					joined = append(joined, set...)
				}
				return joins
			})
			sets = append(sets, joined)
		}
		all = append(all, sets...)
	}
	return all
}

// mayBeIdentical takes two structs whose fields have the same names and tags. [types.Identical]
// would not do: a package's test variant has types of its own, and a type parameter may stand for any.
func (m *Module) mayBeIdentical(a, b *types.Struct) bool {
	for i := range a.NumFields() {
		first := a.Field(i).Type()
		second := b.Field(i).Type()
		isSame := first == second || spelling(first, types.Type.String) == spelling(second, types.Type.String)
		if !isSame && !m.generics.isGeneric(first) && !m.generics.isGeneric(second) {
			return false
		}
	}
	return true
}

// sharingTag returns the fields that must have the same tag as one, by their indexes.
func (set structSet) sharingTag(field int) (first, last int) {
	sharesWithNext := func(i int) bool {
		return slices.ContainsFunc(set, func(w *writtenStruct) bool { return i+1 < len(w.syntax) && w.syntax[i] == w.syntax[i+1] })
	}
	first = field
	for first > 0 && sharesWithNext(first-1) {
		first--
	}
	last = field
	for sharesWithNext(last) {
		last++
	}
	return first, last
}
