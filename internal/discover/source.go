package discover

import (
	"fmt"
	"go/types"
	"slices"

	"github.com/marshalbench/marshalbench/internal/swap"
)

// A source is a type written as Go code for a file that is added to a package.
type source struct {
	printer
	module *Module
	// home is that package. It is nil for a draft.
	home *swap.Package
	// suffix makes the names of the copies unique to the type.
	suffix string

	expr string
	// imports maps package names to import paths.
	imports map[string]string
	// copies are the declarations that stand for the types which functions declare.
	// copyNames has their names by the unique name of the original.
	copies    []string
	copyNames map[string]string
	// keptNames are the names of those copies that have no suffix.
	keptNames []string
	// markedFields are the user's fields that it spells out. See [source.markTag].
	markedFields []*types.Var

	// packages has all that it refers to, and private those whose unexported names it uses.
	packages, private []*swap.Package
	// predeclared has the names such as int that it uses.
	predeclared []string
	// impossible is set if it cannot be compiled, or would not have the original's JSON.
	impossible bool
}

func (m *Module) writeSource(t *Type, home *swap.Package) *source {
	s := &source{
		module:    m,
		home:      home,
		suffix:    copySuffix(t.Name),
		imports:   map[string]string{},
		copyNames: map[string]string{},
	}
	s.printer = printer{special: s.printSpecial, embedded: s.printEmbedded, tag: s.markTag}
	s.expr = s.print(t.typ)
	return s
}

// printSpecial writes the types that have a name, and notes what the others need.
func (s *source) printSpecial(t types.Type) (text string, ok bool) {
	switch t := t.(type) {
	case *types.Named:
		if isLocal(t.Obj()) {
			return s.copyOf(t, t.Obj().Name()+s.suffix), true
		}
		return s.reference(t.Obj(), t.TypeArgs()), true
	case *types.Alias:
		// An alias may be the only name for an internal or unexported type.
		if !isLocal(t.Obj()) {
			return s.reference(t.Obj(), t.TypeArgs()), true
		}
	case *types.Basic:
		if t.Kind() == types.UnsafePointer {
			return s.reference(types.Unsafe.Scope().Lookup("Pointer"), nil), true
		}
		s.impossible = s.impossible || t.Kind() == types.Invalid // such as a type of cgo's
		if t.Kind() != types.Invalid {
			s.predeclared = append(s.predeclared, types.Typ[t.Kind()].Name())
		}
	case *types.Struct:
		for field := range t.Fields() {
			if !field.Embedded() {
				s.notePrivate(field)
			}
		}
	case *types.Interface:
		s.predeclared = append(s.predeclared, "any")
		for method := range t.Methods() {
			s.notePrivate(method)
		}
	}
	return "", false
}

// reference writes a name that is predeclared or declared at package level.
func (s *source) reference(obj types.Object, typeArguments *types.TypeList) string {
	if obj.Pkg() == nil {
		s.predeclared = append(s.predeclared, obj.Name())
		return obj.Name()
	}
	pkg := s.module.packages.byPath[obj.Pkg().Path()]
	if pkg == nil {
		s.impossible = true
		return obj.Name()
	}
	if !slices.Contains(s.packages, pkg) {
		s.packages = append(s.packages, pkg)
	}
	s.notePrivate(obj)
	name := obj.Name() + s.arguments(slices.Collect(typeArguments.Types()))
	if pkg == s.home {
		return name
	}
	return s.importName(pkg) + "." + name
}

// importName imports a package, under a name that the user's package will not have declared.
func (s *source) importName(pkg *swap.Package) string {
	name := fmt.Sprintf("marshalbench%d_%s", slices.Index(s.packages, pkg), pkg.Types.Name())
	s.imports[name] = pkg.Types.Path()
	return name
}

// notePrivate notes the package of obj, if only that package can write its name.
func (s *source) notePrivate(obj types.Object) {
	if obj.Exported() || obj.Pkg() == nil {
		return
	}
	pkg := s.module.packages.byPath[obj.Pkg().Path()]
	s.impossible = s.impossible || pkg == nil
	if !slices.Contains(s.private, pkg) {
		s.private = append(s.private, pkg)
	}
}
