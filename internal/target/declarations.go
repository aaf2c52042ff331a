package target

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/gotool"
	"github.com/marshalbench/marshalbench/internal/suggest"
	"github.com/marshalbench/marshalbench/internal/units"
)

// A scope says of each name in a package whether it is a type, var, const or func.
type scope struct {
	kinds map[string]token.Token
	// methods has the names of the methods that each type declares, and aliases the expression for each alias.
	methods map[string][]string
	aliases map[string]string
	// partial is set if a file did not parse, so that names may be missing.
	partial bool
}

// parseFiles keeps whatever parses, since the files may use syntax that is newer
// than this program. complete is false if there was an error.
func parseFiles(dir string, names []string) (files []*ast.File, complete bool) {
	complete = true
	for _, name := range names {
		const mode = parser.SkipObjectResolution | parser.AllErrors
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, name), nil, mode)
		complete = complete && err == nil
		if file != nil {
			files = append(files, file)
		}
	}
	return files, complete
}

// scopeOf returns what the named files in dir declare.
func scopeOf(dir string, names []string) scope {
	files, complete := parseFiles(dir, names)
	s := scope{kinds: map[string]token.Token{}, methods: map[string][]string{}, aliases: map[string]string{}, partial: !complete}
	for _, file := range files {
		for _, decl := range file.Decls {
			s.add(decl)
		}
	}
	return s
}

// Declares reports whether a package declares a name outside its functions.
func Declares(pkg *gotool.Package, name string) bool {
	_, ok := scopeOf(pkg.Dir, pkg.Files()).kinds[name]
	return ok
}

func (s scope) add(decl ast.Decl) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv == nil {
			s.kinds[decl.Name.Name] = token.FUNC
		} else if len(decl.Recv.List) > 0 {
			receiver := strings.TrimPrefix(types.ExprString(decl.Recv.List[0].Type), "*")
			s.methods[receiver] = append(s.methods[receiver], decl.Name.Name)
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				s.kinds[spec.Name.Name] = token.TYPE
				if spec.Assign.IsValid() {
					s.aliases[spec.Name.Name] = types.ExprString(spec.Type)
				}
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					s.kinds[name.Name] = decl.Tok
				}
			}
		}
	}
}

// lookup returns what a name is. Where a file did not parse, a missing name is
// taken for a type, so that the compiler gets to report the real trouble.
func (s scope) lookup(name string) (kind token.Token, ok bool) {
	kind, ok = s.kinds[name]
	if !ok && s.partial && !predeclared(name) {
		return token.TYPE, true
	}
	return kind, ok
}

// names returns the sorted names of the given kinds.
func (s scope) names(kinds ...token.Token) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.kinds)), func(name string) bool {
		return !slices.Contains(kinds, s.kinds[name])
	})
}

// undeclared explains why pkg has no such name. what is the kind of thing that was
// looked for, and others are the names of that kind that pkg has.
func undeclared(pkg *gotool.Package, what, name string, others []string) error {
	for _, file := range slices.Concat(pkg.IgnoredGoFiles, pkg.TestGoFiles) {
		if _, ok := scopeOf(pkg.Dir, []string{file}).kinds[name]; !ok {
			continue
		}
		if slices.Contains(pkg.TestGoFiles, file) {
			return fmt.Errorf("%s is declared in %s, and test files are not built; move it to another file", name, file)
		}
		return fmt.Errorf("%s is declared in %s, which build constraints exclude; %s", name, file, constraintsAdvice)
	}
	advice := "it declares none"
	if len(others) > 0 {
		advice = "it has " + units.List(others, 8)
	}
	return fmt.Errorf("package %s has no %s %s%s", pkg.ImportPath, what, name, suggest.HintOr(name, others, advice))
}
