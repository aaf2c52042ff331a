package swap

import (
	"go/ast"
	"go/token"
	"strings"
)

// reuseImportName imports a drop-in package under the name that encoding/json had,
// where that is safe. Then only the import line changes, and not every call.
func (e *editor) reuseImportName(replacements []replacement) {
	rules := e.rewriter.rules
	var dropInUses []replacement
	for _, replaced := range replacements {
		if strings.HasPrefix(replaced.template, "$"+rules.DropIn+".") && !e.rewriter.isCounted(replaced) {
			dropInUses = append(dropInUses, replaced)
		}
	}
	if len(dropInUses) == 0 {
		return
	}
	spec := dropInUses[0].importSpec
	if spec == nil || e.keptImports[spec] {
		return
	}
	name := e.file.importName(spec)
	if name == "." {
		return // it would bring in names that encoding/json does not have
	}
	if e.file.declared[name] {
		// The name is shadowed somewhere. It is known to be visible only where it was used before.
		for _, replaced := range dropInUses {
			if replaced.importSpec != spec {
				return
			}
		}
	}
	if path := rules.Imports[rules.DropIn]; e.imports.nameByPath[path] == "" {
		e.imports.add(path, name)
	}
}

// importEdits removes the imports of encoding/json that are no longer used, and
// adds the new imports: to the first declaration that imports encoding/json, or
// else in a declaration of their own.
func (e *editor) importEdits() []edit {
	f := e.file
	var edits []edit
	for _, decl := range f.importDecls() {
		if !importsEncodingJSON(decl) {
			continue
		}
		lines := e.imports.insertAdded(e.remainingLines(decl))
		e.imports.added = nil
		edits = append(edits, edit{
			start: f.offset(decl.Pos()),
			end:   f.offset(decl.End()),
			text:  importDeclaration(lines, decl.Lparen.IsValid()),
		})
	}
	if len(e.imports.added) > 0 {
		declaration := importDeclaration(e.imports.insertAdded(nil), false)
		edits = append(edits, insertion(f.offset(f.endOfImports()), "\n\n"+declaration))
	}
	return edits
}

func importsEncodingJSON(decl *ast.GenDecl) bool {
	for _, spec := range decl.Specs {
		if importPath(spec.(*ast.ImportSpec)) == encodingJSON {
			return true
		}
	}
	return false
}

// removedMark stands where an import was removed, so that the line it leaves empty
// can be told from a blank line between groups. No valid Go file contains it.
const removedMark = "\x00"

// remainingLines returns the lines inside an import declaration, comments
// included, without the imports of encoding/json that are no longer used.
func (e *editor) remainingLines(decl *ast.GenDecl) []string {
	marked := strings.TrimSpace(e.markUnusedImports(decl))
	deleteMarks := strings.NewReplacer(removedMark+";", "", removedMark, "")
	var lines []string
	for line := range strings.Lines(marked) {
		rest := strings.Trim(deleteMarks.Replace(line), " \t\r\n")
		if rest == "" && strings.Contains(line, removedMark) {
			continue
		}
		lines = append(lines, rest)
	}
	return lines
}

// markUnusedImports returns the text inside an import declaration, with
// removedMark in the place of each import of encoding/json that is no longer used.
func (e *editor) markUnusedImports(decl *ast.GenDecl) string {
	f := e.file
	start, end := f.offset(decl.Specs[0].Pos()), f.offset(decl.End())
	if decl.Lparen.IsValid() {
		start, end = f.offset(decl.Lparen)+1, f.offset(decl.Rparen)
	}
	var marks []edit
	for _, s := range decl.Specs {
		spec := s.(*ast.ImportSpec)
		if importPath(spec) != encodingJSON || e.keptImports[spec] || f.importName(spec) == "_" {
			continue
		}
		specEnd := min(f.offset(endWithComment(spec)), end)
		marks = append(marks, edit{start: f.offset(spec.Pos()) - start, end: specEnd - start, text: removedMark})
	}
	return string(applyEdits(f.source[start:end], marks))
}

// endWithComment returns the end of an import, including a comment on its line.
func endWithComment(spec *ast.ImportSpec) token.Pos {
	if spec.Comment != nil {
		return spec.Comment.End()
	}
	return spec.End()
}
