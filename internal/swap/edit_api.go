package swap

import (
	"bytes"
	"go/token"
	"strings"
)

// This file has the edits of Config literals and of variables that hold an API.

// editConfig turns a Config literal into one of the new library. It keeps the settings
// which that library has, with their comments, and adds those of the new preset.
func (e *editor) editConfig(frozen *origin, typeName string) {
	f, rules, literal := e.file, e.rewriter.rules, frozen.literal
	e.replaceExpr(literal.Type, typeName)

	var added strings.Builder
	isMultiline := f.tokens.Line(literal.Lbrace) != f.tokens.Line(literal.Elts[0].Pos())
	for _, name := range rules.Preset.Missing(frozen.settings) {
		added.WriteString(name + ": true,")
		if isMultiline {
			added.WriteString("\n")
		}
	}
	e.edits = append(e.edits, insertion(e.startOfElement(literal.Lbrace, literal.Elts[0].Pos()), added.String()))

	for i, setting := range frozen.settings {
		if frozen.source.Library == rules.Library || rules.CanSet(setting.Name) {
			continue
		}
		end := f.offset(literal.Rbrace)
		if i+1 < len(literal.Elts) {
			end = e.startOfElement(literal.Elts[i].End(), literal.Elts[i+1].Pos())
		}
		previousEnd := literal.Lbrace
		if i > 0 {
			previousEnd = literal.Elts[i-1].End()
		}
		e.edits = append(e.edits, edit{start: e.startOfElement(previousEnd, literal.Elts[i].Pos()), end: end})
	}
}

// startOfElement returns the offset at which an element of a list starts, with the
// comments on the lines above it. previousEnd is the end of what comes before it.
func (e *editor) startOfElement(previousEnd, element token.Pos) int {
	f := e.file
	for _, group := range f.syntax.Comments {
		if f.tokens.Line(group.Pos()) > f.tokens.Line(previousEnd) && group.End() <= element {
			return f.offset(group.Pos())
		}
	}
	return f.offset(element)
}

// deleteVariable deletes a declaration with its comments, and the lines that this leaves empty.
func (e *editor) deleteVariable(v *presetVariable) {
	f := e.file
	start, end := f.offset(v.declaration.Pos()), f.offset(v.declaration.End())
	if v.doc != nil {
		start = f.offset(v.doc.Pos())
	}
	before := bytes.TrimRight(f.source[:start], " \t")
	restOfLine, after, hasLineBreak := bytes.Cut(f.source[end:], []byte("\n"))
	restOfLine = bytes.TrimSpace(restOfLine)
	endsLine := len(restOfLine) == 0 || bytes.HasPrefix(restOfLine, []byte("//"))
	if hasLineBreak && endsLine && bytes.HasSuffix(before, []byte("\n")) {
		start = len(before)
		// A block must not come to start with an empty line.
		if bytes.HasSuffix(bytes.TrimSpace(before), []byte("{")) {
			after = bytes.TrimLeft(after, "\r\n")
		}
		end = len(f.source) - len(after)
	} else if bytes.HasPrefix(restOfLine, []byte(";")) {
		end += bytes.IndexByte(f.source[end:], ';') + 1
	}
	e.edits = append(e.edits, edit{start: start, end: end})
}
