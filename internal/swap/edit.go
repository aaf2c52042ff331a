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

// An editor changes one file. It edits bytes and not the tree, so that comments
// stay where they are, and only the imports gain or lose lines.
type editor struct {
	*rewriter
	file    *file
	helpers *helpers
	imports *importSet
	// needed has the imports of encoding/json that are still in use.
	needed map[*ast.ImportSpec]bool
	edits  []edit
}

type edit struct {
	start, end int
	text       string
}

func (r *rewriter) edit(f *file) *editor {
	return &editor{rewriter: r, file: f, needed: map[*ast.ImportSpec]bool{}}
}

func (e *editor) apply(s swapped) {
	f := e.file
	if s.function && e.counter != "" {
		s.source = e.helpers.count(s.site, s.source)
	}
	text := os.Expand(s.source, func(name string) string {
		if path := e.to.Imports[name]; path != "" {
			return e.imports.name(name, path)
		}
		return e.helpers.use(name, f)
	})
	start := f.offset(s.expr.Pos())
	if s.via != nil {
		// Counting line breaks keeps later lines in place, should the name span any.
		end := f.offset(s.expr.End())
		if breaks := strings.Repeat("\n", bytes.Count(f.source[start:end], []byte("\n"))); breaks != "" {
			text = strings.Replace(text, ".", "."+breaks, 1)
		}
		e.edits = append(e.edits, edit{start, end, text})
		return
	}
	// x.Method(v) becomes function(x, v). Comments and line breaks after the dot stay.
	selector := s.expr.(*ast.SelectorExpr)
	from, to := f.offset(selector.X.End()), f.offset(s.call().Lparen)+1
	_, between, _ := bytes.Cut(f.source[from:f.offset(selector.Sel.Pos())], []byte("."))
	e.edits = append(e.edits, edit{start, start, text + "("}, edit{from, to, ", " + string(between)})
}

func (e *editor) change() Change {
	f := e.file
	edits := append(e.editImports(), e.edits...)
	// A line directive takes effect at the character after it.
	position := f.tokens.PositionFor(f.endOfImports(), false)
	after := edit{position.Offset, position.Offset, fmt.Sprintf("/*line %s:%d:%d*/", f.path, position.Line, position.Column)}
	located := bytes.TrimPrefix(applyEdits(f.source, append(slices.Clone(edits), after)), []byte("\ufeff"))
	return Change{
		Path: f.path, Module: f.pkg.Module, Old: f.source, New: applyEdits(f.source, edits),
		Located: append(fmt.Appendf(nil, "//line %s:1:1\n", f.path), located...),
	}
}

func applyEdits(source []byte, edits []edit) []byte {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Or(a.start-b.start, a.end-b.end) })
	var out []byte
	done := 0
	for _, e := range edits {
		out, done = append(append(out, source[done:e.start]...), e.text...), e.end
	}
	return append(out, source[done:]...)
}
