package swap

import (
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// An importSet is the imports that a file has, and those that it is about to get.
type importSet struct {
	// names is by import path, and added has the paths that are new.
	names map[string]string
	added []string
	taken map[string]bool
}

// name returns the name of an import, which is added if need be.
func (s *importSet) name(wanted, path string) string {
	if s.names[path] == "" {
		s.names[path], s.added = fresh(wanted, s.taken), append(s.added, path)
	}
	return s.names[path]
}

// fresh returns a name that is not taken, and takes it.
func fresh(wanted string, taken map[string]bool) string {
	name := wanted
	for n := 2; taken[name]; n++ {
		name = wanted + strconv.Itoa(n)
	}
	taken[name] = true
	return name
}

// addTo adds the new imports to the lines of an import block, as goimports
// would: the standard library first, and then the others.
func (s *importSet) addTo(lines []string) []string {
	for _, path := range s.added {
		spec := strconv.Quote(path)
		if s.names[path] != packageName(path) {
			spec = s.names[path] + " " + spec
		}
		i := slices.IndexFunc(lines, func(line string) bool {
			code, _, _ := strings.Cut(line, "//")
			_, other, isSpec := strings.Cut(code, `"`)
			return isSpec && isStandard(other) == isStandard(path)
		})
		switch {
		case i >= 0:
			lines = slices.Insert(lines, i+1, spec)
		case isStandard(path):
			lines = slices.Insert(lines, 0, spec, "")
		default:
			lines = append(lines, "", spec)
		}
	}
	return lines
}

func isStandard(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	return !strings.Contains(first, ".")
}

func importBlock(lines []string, parentheses bool) string {
	switch text := strings.TrimSpace(strings.Join(lines, "\n")); {
	case text == "":
		return ""
	case parentheses || strings.Contains(text, "\n"):
		return "import (\n" + text + "\n)"
	default:
		return "import " + text
	}
}

// planImports settles which names the file's new code can use. A package json
// takes over the name of an import that is no longer needed, so that the file
// changes in that line alone.
func (e *editor) planImports(swaps []swapped) {
	f := e.file
	e.helpers = e.helpersFor(f)
	e.imports = &importSet{names: map[string]string{}, taken: maps.Clone(f.declared)}
	maps.Copy(e.imports.taken, e.helpers.topLevel)
	for _, spec := range f.syntax.Imports {
		name := f.nameOf(spec)
		if name != "." && name != "_" && !f.declared[name] && pathOf(spec) != standard {
			e.imports.names[pathOf(spec)] = name
		}
		e.imports.taken[name] = true
	}
	direct := slices.DeleteFunc(slices.Clone(swaps), func(s swapped) bool {
		return !strings.HasPrefix(s.source, "$"+e.to.DropIn+".") || s.function && e.counter != ""
	})
	if len(direct) == 0 || direct[0].via == nil || e.needed[direct[0].via] {
		return
	}
	// Another use may stand where a variable hides that name, and a dot import
	// would bring in names that encoding/json does not have.
	via, path := direct[0].via, e.to.Imports[e.to.DropIn]
	name := f.nameOf(via)
	inPlace := !f.declared[name] || !slices.ContainsFunc(direct, func(s swapped) bool { return s.via != via })
	if inPlace && name != "." && e.imports.names[path] == "" {
		e.imports.names[path], e.imports.added = name, []string{path}
	}
}

func (e *editor) editImports() []edit {
	f := e.file
	var edits []edit
	for _, decl := range f.importDecls() {
		if !slices.ContainsFunc(decl.Specs, func(s ast.Spec) bool { return pathOf(s.(*ast.ImportSpec)) == standard }) {
			continue
		}
		lines := e.imports.addTo(e.remainingLines(decl))
		e.imports.added = nil
		edits = append(edits, edit{f.offset(decl.Pos()), f.offset(decl.End()), importBlock(lines, decl.Lparen.IsValid())})
	}
	if len(e.imports.added) > 0 {
		end := f.offset(f.endOfImports())
		edits = append(edits, edit{end, end, fmt.Sprintf("\n\n%s", importBlock(e.imports.addTo(nil), false))})
	}
	return edits
}

// remainingLines returns the lines inside an import declaration, comments
// included, without the imports of encoding/json that are no longer needed.
func (e *editor) remainingLines(decl *ast.GenDecl) []string {
	f := e.file
	start, end := f.offset(decl.Specs[0].Pos()), f.offset(decl.End())
	if decl.Lparen.IsValid() {
		start, end = f.offset(decl.Lparen)+1, f.offset(decl.Rparen)
	}
	const gone = "\x00" // which no Go file has
	var edits []edit
	for _, s := range decl.Specs {
		spec := s.(*ast.ImportSpec)
		if pathOf(spec) == standard && !e.needed[spec] && f.nameOf(spec) != "_" {
			edits = append(edits, edit{f.offset(spec.Pos()) - start, min(f.offset(endWithComment(spec)), end) - start, gone})
		}
	}
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(string(applyEdits(f.source[start:end], edits)))) {
		if rest := strings.Trim(strings.NewReplacer(gone+";", "", gone, "").Replace(line), " \t\r\n"); rest != "" || !strings.Contains(line, gone) {
			lines = append(lines, rest)
		}
	}
	return lines
}

func endWithComment(spec *ast.ImportSpec) token.Pos {
	if spec.Comment != nil {
		return spec.Comment.End()
	}
	return spec.End()
}

func (f *file) importDecls() []*ast.GenDecl {
	var decls []*ast.GenDecl
	for _, d := range f.syntax.Decls {
		if decl, ok := d.(*ast.GenDecl); ok && decl.Tok == token.IMPORT {
			decls = append(decls, decl)
		}
	}
	return decls
}

func (f *file) endOfImports() token.Pos {
	if decls := f.importDecls(); len(decls) > 0 {
		return decls[len(decls)-1].End()
	}
	return f.syntax.Name.End()
}
