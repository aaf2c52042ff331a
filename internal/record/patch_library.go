package record

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/record/recorder"
)

// PatchLibrary returns the files that make a package of a JSON library record its calls, by
// their names. dir is the package's directory, and names has the files that are built there.
// The files need the [Overlay] too. Every line keeps its number.
//
// It goes by the names of functions, and takes their parameters from the source, so it fits
// many versions. Only the compiler can tell whether it fits this one.
func PatchLibrary(importPath, dir string, names []string) (map[string]string, error) {
	pkg := describePackage(importPath)
	patched := map[string]string{}
	var wrapped []string
	for _, name := range names {
		path := filepath.Join(dir, name)
		source, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		changed, functions, err := pkg.patch(path, string(source))
		if err != nil {
			return nil, err
		}
		if changed != string(source) {
			patched[name] = changed
		}
		wrapped = append(wrapped, functions...)
	}
	for _, name := range pkg.required {
		if !slices.Contains(wrapped, name) {
			return nil, fmt.Errorf("%s has no function %s", importPath, name)
		}
	}
	return patched, nil
}

// recorderName is what a library's file calls the package recorder.
const recorderName = "marshalbenchRecorder"

// patch returns the new source of one file, and the names of the functions that it has wrapped.
func (pkg libraryPackage) patch(path, source string) (patched string, wrapped []string, err error) {
	p := patcher{positions: token.NewFileSet()}
	file, err := parser.ParseFile(p.positions, path, source, parser.SkipObjectResolution)
	if err != nil {
		return "", nil, err
	}
	var added strings.Builder
	for _, declaration := range file.Decls {
		for _, name := range structsIn(declaration) {
			if accessor, ok := pkg.accessors[name]; ok {
				fmt.Fprintf(&added, "\n%s\n", accessor)
			}
		}
		function, ok := declaration.(*ast.FuncDecl)
		if !ok || function.Body == nil {
			continue
		}
		body, ok := pkg.hooks[nameOf(function)]
		if !ok {
			continue
		}
		signature := source[p.positions.Position(function.Pos()).Offset:p.positions.Position(function.Body.Lbrace).Offset]
		// The inner block lets the hook's variables have the names of the function's results.
		fmt.Fprintf(&added, "\n%s{{%s\n}}\n", signature, body.expand(function))
		p.rename(function)
		wrapped = append(wrapped, nameOf(function))
	}
	if len(wrapped) > 0 {
		p.insert(file.Name.End(), fmt.Sprintf("; import %s %q", recorderName, recorderPath))
	}
	return p.apply(source) + added.String(), wrapped, nil
}

// structsIn returns the names of the struct types that a declaration declares.
func structsIn(declaration ast.Decl) []string {
	group, ok := declaration.(*ast.GenDecl)
	if !ok {
		return nil
	}
	var names []string
	for _, spec := range group.Specs {
		declared, ok := spec.(*ast.TypeSpec)
		if !ok {
			continue
		}
		if _, ok := declared.Type.(*ast.StructType); ok {
			names = append(names, declared.Name.Name)
		}
	}
	return names
}

// expand returns the hook's code for a function. A variable that the function has
// nothing for stays as it is, and the compiler refuses it.
func (h hook) expand(function *ast.FuncDecl) string {
	values := map[string]string{"recorder": recorderName}
	setOnce := func(variable, value string) {
		if values[variable] == "" {
			values[variable] = value
		}
	}
	var arguments []string
	for _, field := range function.Type.Params.List {
		typ := types.ExprString(field.Type)
		for _, name := range field.Names {
			setOnce("first", name.Name)
			switch typ {
			case "any", "interface{}", "T", "*T":
				setOnce("value", name.Name)
			case "[]byte", "string":
				setOnce("input", asBytes(name.Name, typ))
			}
			arguments = append(arguments, name.Name)
		}
		if strings.HasPrefix(typ, "...") && len(arguments) > 0 {
			arguments[len(arguments)-1] += "..."
		}
	}
	if results := function.Type.Results; results.NumFields() > 0 {
		values["output"] = asBytes("output", types.ExprString(results.List[0].Type))
	}
	values["wrapped"] = recorder.WrappedPrefix + function.Name.Name + "(" + strings.Join(arguments, ", ") + ")"
	if function.Recv != nil && len(function.Recv.List[0].Names) > 0 {
		values["receiver"] = function.Recv.List[0].Names[0].Name
		values["wrapped"] = values["receiver"] + "." + values["wrapped"]
	}
	return os.Expand(string(h), func(variable string) string {
		if value, ok := values[variable]; ok {
			return value
		}
		return "$" + variable
	})
}

// asBytes returns an expression of the type []byte for a variable of that type or of the type string.
func asBytes(variable, typ string) string {
	if typ == "string" {
		return recorderName + ".BytesOf(" + variable + ")"
	}
	return variable
}
