package swap

import (
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/lists"
)

// existingImports returns the imports that the file has for new code to use.
func (e *editor) existingImports() *importSet {
	f := e.file
	s := newImportSet(e.helpers.packageNames)
	maps.Copy(s.taken, e.declared)
	wanted := slices.Collect(maps.Values(e.rewriter.rules.Imports))
	for _, spec := range f.syntax.Imports {
		name, path := f.importName(spec), importPath(spec)
		// New code cannot rely on a name that may be shadowed.
		isUsable := name != "." && name != "_" && !e.declared[name]
		// An import that has lost its uses gives up its name, unless it is of the new library.
		if e.replacedImports[spec] && (!isUsable || !slices.Contains(wanted, path) || e.leavesStandard(path)) {
			continue
		}
		s.taken[name] = true
		if isUsable {
			s.nameByPath[path] = name
		}
	}
	return s
}

// leavesStandard reports whether path is encoding/json, and the rules switch to another library.
func (e *editor) leavesStandard(path string) bool {
	return path == encodingJSON && !e.rewriter.rules.Standard
}

// reuseImportName imports a drop-in package under the name that encoding/json had, or else
// as json, where that is safe. Then only the import line changes, and not every call.
func (e *editor) reuseImportName(replacements []replacement) {
	rules := e.rewriter.rules
	dropInUses := lists.Filter(replacements, func(r replacement) bool {
		return r.refersTo(rules.DropIn) && !e.rewriter.isCounted(r)
	})
	needsStandard := slices.ContainsFunc(replacements, func(r replacement) bool { return r.refersTo(catalog.StandardImport) })
	path := rules.Imports[rules.DropIn]
	if len(dropInUses) == 0 || e.imports.nameByPath[path] != "" || needsStandard && !rules.Standard {
		return
	}
	name := "json"
	spec := dropInUses[0].importSpec
	if dropInUses[0].library == standardLibrary && spec != nil {
		name = e.file.importName(spec)
	}
	if name == "." {
		return // it would bring in names that encoding/json does not have
	}
	// A name that is shadowed somewhere is known to be visible only where it was used before.
	isVisible := e.replacedImports[spec] && e.file.importName(spec) == name &&
		!slices.ContainsFunc(dropInUses, func(r replacement) bool { return r.importSpec != spec })
	if isVisible || !e.imports.taken[name] {
		e.imports.add(path, name)
	}
}

// removesImport reports whether an import is no longer used.
func (e *editor) removesImport(spec *ast.ImportSpec) bool {
	path := importPath(spec)
	isReused := e.imports.used[path] && !slices.Contains(e.imports.added, path) &&
		e.imports.nameByPath[path] == e.file.importName(spec)
	return e.replacedImports[spec] && !isReused
}

// importEdits removes the imports that are no longer used, and adds the new ones.
func (e *editor) importEdits() []edit {
	f := e.file
	target := e.declForNewImports()
	var edits []edit
	for _, decl := range f.importDecls() {
		getsNewImports := decl == target && len(e.imports.added) > 0
		if !getsNewImports && !hasImport(decl, e.removesImport) {
			continue
		}
		lines := e.remainingLines(decl)
		if getsNewImports {
			lines = e.imports.insertAdded(lines)
		}
		edits = append(edits, edit{
			start: f.offset(decl.Pos()),
			end:   f.offset(decl.End()),
			text:  importDeclaration(lines, decl.Lparen.IsValid()),
		})
	}
	if target == nil && len(e.imports.added) > 0 {
		declaration := importDeclaration(e.imports.insertAdded(nil), false)
		edits = append(edits, insertion(f.offset(f.endOfImports()), "\n\n"+declaration))
	}
	return edits
}

// declForNewImports returns the first declaration that imports a JSON library, or else
// the last that does not belong to cgo. It is nil if the new imports need one of their own.
func (e *editor) declForNewImports() *ast.GenDecl {
	isLibrary := func(spec *ast.ImportSpec) bool { return e.rewriter.program.sources.owning(importPath(spec)) != nil }
	isCgo := func(spec *ast.ImportSpec) bool { return importPath(spec) == "C" }
	var target *ast.GenDecl
	for _, decl := range e.file.importDecls() {
		if hasImport(decl, isLibrary) {
			return decl
		}
		if len(decl.Specs) > 0 && !hasImport(decl, isCgo) {
			target = decl
		}
	}
	return target
}

func hasImport(decl *ast.GenDecl, matches func(*ast.ImportSpec) bool) bool {
	return slices.ContainsFunc(decl.Specs, func(spec ast.Spec) bool { return matches(spec.(*ast.ImportSpec)) })
}

// removedMark stands where an import was removed, so that the line it leaves empty
// can be told from a blank line between groups. No valid Go file contains it.
const removedMark = "\x00"

// remainingLines returns the lines inside an import declaration, comments
// included, without the imports that are no longer used.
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
// removedMark in the place of each import that is no longer used.
func (e *editor) markUnusedImports(decl *ast.GenDecl) string {
	f := e.file
	start, end := f.offset(decl.Specs[0].Pos()), f.offset(decl.End())
	if decl.Lparen.IsValid() {
		start, end = f.offset(decl.Lparen)+1, f.offset(decl.Rparen)
	}
	var marks []edit
	for _, s := range decl.Specs {
		spec := s.(*ast.ImportSpec)
		if !e.removesImport(spec) {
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
