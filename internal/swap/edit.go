package swap

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"maps"
	"os"
	"slices"
	"strings"
)

// An editor changes one file. It edits the bytes and not the syntax tree, so that
// comments stay where they are.
type editor struct {
	rewriter *rewriter
	file     *file
	helpers  *helperSet
	imports  *importSet
	// declared has the names that the file declares after the swap.
	declared map[string]bool
	// replacedImports has the imports whose uses are all replaced. They go, unless the new code needs them.
	replacedImports map[*ast.ImportSpec]bool
	edits           []edit
}

// An edit replaces source[start:end] with text.
type edit struct {
	start, end int
	text       string
}

func insertion(offset int, text string) edit { return edit{start: offset, end: offset, text: text} }

func (r *rewriter) newEditor(f *file, replacedImports map[*ast.ImportSpec]bool) *editor {
	e := &editor{rewriter: r, file: f, helpers: r.helpersFor(f), declared: r.declaredIn(f), replacedImports: replacedImports}
	e.imports = e.existingImports()
	return e
}

// replace adds the edits for one replacement.
func (e *editor) replace(replaced replacement) {
	maps.Copy(e.helpers.templates, replaced.helpers)
	template := replaced.template
	if e.rewriter.isCounted(replaced) {
		template = e.helpers.addCounter(replaced)
	}
	text := os.Expand(template, e.resolve)
	switch replaced.style {
	case replaceExpression:
		e.replaceExpr(replaced.expr, text)
	case replaceAndConvert:
		e.replaceExpr(replaced.expr, text)
		e.wrap(replaced.call().Args[0], "[]byte")
	case methodToFunction:
		e.replaceMethodCall(replaced.call(), text)
	case wrapReceiver:
		e.wrap(replaced.expr.(*ast.SelectorExpr).X, text)
	case editConfig:
		e.editConfig(replaced.origins[0], text)
	case deleteVariable:
		e.deleteVariable(replaced.variable)
	case nameOldConfig:
		e.nameOldConfig(replaced.use)
	}
}

// resolve returns the identifier for a $name, and adds the import or helper that it refers to.
func (e *editor) resolve(name string) string {
	if path := e.rewriter.rules.Imports[name]; path != "" {
		return e.imports.nameFor(path, name)
	}
	if e.rewriter.isShared(name) {
		return e.helpers.shared().refer(name, e.imports)
	}
	return e.helpers.use(name, e.file)
}

func (e *editor) replaceExpr(expr ast.Expr, text string) {
	e.edits = append(e.edits, edit{start: e.file.offset(expr.Pos()), end: e.file.offset(expr.End()), text: text})
}

// wrap turns an expression into function(expr).
func (e *editor) wrap(expr ast.Expr, function string) {
	e.edits = append(e.edits, insertion(e.file.offset(expr.Pos()), function+"("), insertion(e.file.offset(expr.End()), ")"))
}

// replaceMethodCall turns x.Method(v) into function(x, v). It keeps the comments
// and line breaks that follow the dot.
func (e *editor) replaceMethodCall(call *ast.CallExpr, function string) {
	f := e.file
	selector := call.Fun.(*ast.SelectorExpr)
	receiverEnd := f.offset(selector.X.End())
	argumentsStart := f.offset(call.Lparen) + 1
	_, afterDot, _ := bytes.Cut(f.source[receiverEnd:f.offset(selector.Sel.Pos())], []byte("."))
	e.edits = append(e.edits,
		insertion(f.offset(selector.Pos()), function+"("),
		edit{start: receiverEnd, end: argumentsStart, text: ", " + string(afterDot)},
	)
}

// change returns the file with all edits applied.
func (e *editor) change() Change {
	return e.file.change(e.importEdits(), slices.Concat(e.edits, e.rewriter.tags.byFile[e.file]))
}

// change returns the file with some edits of its imports, and others of the code after them.
func (f *file) change(importEdits, edits []edit) Change {
	return Change{
		Path:    f.path,
		Module:  f.pkg.Module,
		Old:     f.source,
		New:     applyEdits(f.source, slices.Concat(importEdits, edits)),
		Located: applyEditsKeepingLines(f, importEdits, edits),
	}
}

// applyEditsKeepingLines applies the edits and adds line directives. One at the top names the original
// file. Others restore its line numbers after the imports, and after each edit that adds or removes lines.
func applyEditsKeepingLines(f *file, importEdits, edits []edit) []byte {
	// A /*line*/ directive gives the position of the character that follows it.
	directive := func(offset int) string {
		position := f.tokens.PositionFor(f.tokens.Pos(offset), false)
		return fmt.Sprintf("/*line %s:%d:%d*/", f.path, position.Line, position.Column)
	}
	endOfImports := f.offset(f.endOfImports())
	all := append(slices.Clone(importEdits), insertion(endOfImports, directive(endOfImports)))
	for _, e := range edits {
		oldLineBreaks := bytes.Count(f.source[e.start:e.end], []byte("\n"))
		switch {
		case e.text == "":
			// A directive could land in front of one such as //go:embed, which must start its line.
			e.text = strings.Repeat("\n", oldLineBreaks)
		case strings.Count(e.text, "\n") != oldLineBreaks:
			e.text += directive(e.end)
		}
		all = append(all, e)
	}
	source := applyEdits(f.source, all)
	// A byte order mark is legal only at the very start of a file.
	source = bytes.TrimPrefix(source, []byte("\ufeff"))
	return fmt.Appendf(nil, "//line %s:1:1\n%s", f.path, source)
}

// applyEdits returns the edited source. The edits must not overlap. Insertions at
// the same offset keep their order.
func applyEdits(source []byte, edits []edit) []byte {
	sorted := slices.SortedStableFunc(slices.Values(edits), func(a, b edit) int {
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.end, b.end))
	})
	var edited []byte
	copied := 0
	for _, e := range sorted {
		edited = append(edited, source[copied:e.start]...)
		edited = append(edited, e.text...)
		copied = e.end
	}
	return append(edited, source[copied:]...)
}
