package repro

import (
	"embed"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// helperFiles has the code that the tests share. Its files lack a package clause and imports.
//
//go:embed helpers
var helperFiles embed.FS

// Two of the files are alternatives. Each declares how a test reaches the candidate.
const (
	sameBuildHelpers  = "samebuild.go.txt"
	otherBuildHelpers = "otherbuild.go.txt"
)

// A helper is one declaration in [helperFiles].
type helper struct {
	// source has its comment too.
	source string
	// neededFor are the names that code must all mention to need the helper.
	neededFor []string
}

// helpersFor returns the declarations that some code needs, directly or through others, and no more.
// The file named without is left out.
func helpersFor(code, without string) (string, error) {
	all, err := readHelpers(without)
	if err != nil {
		return "", err
	}
	mentioned := map[string]bool{"TestMain": true}
	mention := func(code string) {
		for name := range identifiersIn(code) {
			mentioned[name.text] = true
		}
	}
	mention(code)

	isMissing := func(name string) bool { return !mentioned[name] }
	needed := make([]string, len(all))
	for hasGrown := true; hasGrown; {
		hasGrown = false
		for i, h := range all {
			if needed[i] == "" && !slices.ContainsFunc(h.neededFor, isMissing) {
				needed[i] = h.source + "\n\n"
				mention(h.source)
				hasGrown = true
			}
		}
	}
	return strings.Join(needed, ""), nil
}

func readHelpers(without string) ([]helper, error) {
	names, err := fs.Glob(helperFiles, "helpers/*")
	if err != nil {
		return nil, err
	}
	var all []helper
	for _, name := range names {
		if path.Base(name) == without {
			continue
		}
		content, err := helperFiles.ReadFile(name)
		if err != nil {
			return nil, err
		}
		helpers, err := parseHelpers(name, "package helpers\n"+string(content))
		if err != nil {
			return nil, err
		}
		all = append(all, helpers...)
	}
	return all, nil
}

func parseHelpers(filename, source string) ([]helper, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, filename, source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	var helpers []helper
	start := fset.Position(file.Name.End()).Offset
	for _, declaration := range file.Decls {
		end := fset.Position(declaration.End()).Offset
		helpers = append(helpers, helper{strings.TrimSpace(source[start:end]), namesThatNeed(declaration)})
		start = end
	}
	return helpers, nil
}

// namesThatNeed returns [helper.neededFor] for a declaration, which must declare only one name.
func namesThatNeed(declaration ast.Decl) []string {
	function, isFunction := declaration.(*ast.FuncDecl)
	if !isFunction {
		spec := declaration.(*ast.GenDecl).Specs[0]
		if t, isType := spec.(*ast.TypeSpec); isType {
			return []string{t.Name.Name}
		}
		return []string{spec.(*ast.ValueSpec).Names[0].Name}
	}
	if function.Recv == nil {
		return []string{function.Name.Name}
	}
	receiver := function.Recv.List[0].Type
	if pointer, isPointer := receiver.(*ast.StarExpr); isPointer {
		receiver = pointer.X
	}
	names := []string{receiver.(*ast.Ident).Name}
	// Other packages call these through an interface, so no code here need mention them.
	if !slices.Contains([]string{"Error", "Read", "Write", "MarshalJSON", "UnmarshalJSON"}, function.Name.Name) {
		names = append(names, function.Name.Name)
	}
	return names
}
