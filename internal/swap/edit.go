package swap

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"os"
	"slices"
	"strings"
)

// An editor changes one file. It edits the bytes and not the syntax tree, so that
// comments stay where they are and only the imports gain or lose lines.
type editor struct {
	rewriter *rewriter
	file     *file
	helpers  *helperSet
	imports  *importSet
	// keptImports has the imports of encoding/json that the file still uses after the swap.
	keptImports map[*ast.ImportSpec]bool
	edits       []edit
}

// An edit replaces source[start:end] with text.
type edit struct {
	start, end int
	text       string
}

func insertion(offset int, text string) edit { return edit{start: offset, end: offset, text: text} }

func (r *rewriter) newEditor(f *file, keptImports map[*ast.ImportSpec]bool) *editor {
	helpers := r.helpersFor(f)
	return &editor{
		rewriter:    r,
		file:        f,
		helpers:     helpers,
		imports:     importsOf(f, helpers.packageNames),
		keptImports: keptImports,
	}
}

// replace adds the edits for one replacement.
func (e *editor) replace(replaced replacement) {
	template := replaced.template
	if e.rewriter.isCounted(replaced) {
		template = e.helpers.addCounter(replaced)
	}
	text := os.Expand(template, e.resolve)
	if replaced.isMethod() {
		e.replaceMethodCall(replaced.call(), text)
	} else {
		e.replaceName(replaced.expr, text)
	}
}

// resolve returns the identifier for a $name, and adds the import or helper that it refers to.
func (e *editor) resolve(name string) string {
	if path := e.rewriter.rules.Imports[name]; path != "" {
		return e.imports.nameFor(path, name)
	}
	return e.helpers.use(name, e.file)
}

// replaceName replaces an expression such as json.Marshal.
func (e *editor) replaceName(expr ast.Expr, text string) {
	start, end := e.file.offset(expr.Pos()), e.file.offset(expr.End())
	// If the old name has line breaks after its dot, keep them so that later lines keep their numbers.
	lineBreaks := bytes.Count(e.file.source[start:end], []byte("\n"))
	text = strings.Replace(text, ".", "."+strings.Repeat("\n", lineBreaks), 1)
	e.edits = append(e.edits, edit{start: start, end: end, text: text})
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
	f := e.file
	edits := append(e.importEdits(), e.edits...)
	return Change{
		Path:    f.path,
		Module:  f.pkg.Module,
		Old:     f.source,
		New:     applyEdits(f.source, edits),
		Located: applyEditsKeepingLines(f, edits),
	}
}

// applyEditsKeepingLines applies the edits and adds two line directives. One at the
// top names the original file, and one after the imports restores its line numbers.
func applyEditsKeepingLines(f *file, edits []edit) []byte {
	// A /*line*/ directive gives the position of the character that follows it.
	position := f.tokens.PositionFor(f.endOfImports(), false)
	directive := fmt.Sprintf("/*line %s:%d:%d*/", f.path, position.Line, position.Column)
	source := applyEdits(f.source, append(slices.Clone(edits), insertion(position.Offset, directive)))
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
