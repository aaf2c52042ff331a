package generate

import (
	"fmt"
	"go/token"
	"reflect"
	"regexp"
	"slices"
	"strings"
)

// A source is a Go file in the target's package, while it is written.
type source struct {
	// home is the import path of that package.
	home string
	body strings.Builder
	// imports has the import paths. The name of each package ends in its index.
	imports []string
	// variables counts those that have been made up.
	variables int
}

func (s *source) line(format string, args ...any) { fmt.Fprintf(&s.body, format+"\n", args...) }

// variable returns a name that no other variable has.
func (s *source) variable(stem string) string {
	s.variables++
	return fmt.Sprint(stem, s.variables)
}

// qualified returns the expression for a name in a package, and imports that.
func (s *source) qualified(importPath, name string) string {
	if importPath == s.home {
		return name
	}
	index := slices.Index(s.imports, importPath)
	if index < 0 {
		index = len(s.imports)
		s.imports = append(s.imports, importPath)
	}
	return importName(index) + "." + name
}

// importName returns a name that the user's package will not have declared.
func importName(index int) string { return fmt.Sprint("marshalbenchImport", index) }

// text returns the whole file.
func (s *source) text(packageName string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "package %s\n\n", packageName)
	for i, importPath := range s.imports {
		fmt.Fprintf(&text, "import %s %q\n", importName(i), importPath)
	}
	return text.String() + s.body.String()
}

var (
	// declaredType matches a type with its import path, as reflection has it in the name of a generic type's instance.
	declaredType = regexp.MustCompile(`([\pL\d_./~-]+)\.([\pL\d_]+)`)
	// unusualArgument matches a struct, a function or a local type among such arguments, and an escaped import path.
	unusualArgument = regexp.MustCompile(`\{[^}]|[(·%]`)
)

// canName reports whether the file can refer to a type by a name.
func (s *source) canName(t reflect.Type) bool {
	if t.PkgPath() == "" || unusualArgument.MatchString(t.Name()) {
		return false
	}
	for _, match := range declaredType.FindAllStringSubmatch(t.PkgPath()+"."+t.Name(), -1) {
		importPath, name := match[1], match[2]
		if importPath != s.home && (!token.IsExported(name) || !s.canImport(importPath)) {
			return false
		}
	}
	return true
}

func (s *source) canImport(importPath string) bool {
	end := strings.LastIndex("/"+importPath+"/", "/internal/")
	return end < 0 || end > 0 && strings.HasPrefix(s.home+"/", importPath[:end])
}

// typeName returns the expression for a type that the file can name.
func (s *source) typeName(t reflect.Type) string {
	return declaredType.ReplaceAllStringFunc(t.PkgPath()+"."+t.Name(), func(declared string) string {
		match := declaredType.FindStringSubmatch(declared)
		return s.qualified(match[1], match[2])
	})
}

// selector returns the expression for a field of a struct. An embedded struct
// whose name the file cannot use is left out, since Go promotes its fields.
func (s *source) selector(structure string, goPath []reflect.StructField) string {
	for _, step := range goPath {
		if step.IsExported() || step.PkgPath == s.home {
			structure += "." + step.Name
		}
	}
	return structure
}
