package swap

import (
	"cmp"
	"go/scanner"
	"go/token"
	"os"
	"slices"
	"strings"
)

// isDeclared reports whether the package already has a helper, as it does after an earlier patch: under
// its own name, with the same code, and in a file of helpers that this rewrite leaves as it is.
func (h *helperSet) isDeclared(name string) bool {
	if !h.packageNames[name] || h.rewriter.isCounting() {
		return false
	}
	// A local name may hide it from the code that is to use it.
	declarations := 0
	for _, f := range h.files {
		declarations += f.declared[name]
	}
	return declarations == 1 && slices.ContainsFunc(h.files, func(f *file) bool { return h.isDeclaredIn(f, name) })
}

func (h *helperSet) isDeclaredIn(f *file, name string) bool {
	if f.isTest() || !f.isHelperFile() || f.declared[name] == 0 || slices.ContainsFunc(f.uses, h.rewriter.isSwapped) {
		return false
	}
	hasReferred := true
	wanted := os.Expand(h.templates[name], func(referred string) string {
		path := h.rewriter.rules.Imports[referred]
		switch {
		case referred == "any":
		case h.rewriter.isShared(referred):
			spec := f.importOf(h.shared().importPath())
			hasReferred = hasReferred && spec != nil
			if spec != nil {
				return f.importName(spec) + "." + referred
			}
		case path != "" && f.importOf(path) != nil:
			return f.importName(f.importOf(path))
		case referred != name:
			hasReferred = hasReferred && path == "" && h.isDeclared(referred)
		}
		return referred
	})
	return hasReferred && f.hasCode(wanted)
}

// hasCode reports whether a file has some declarations, whatever their comments and layout.
func (f *file) hasCode(declarations string) bool {
	// An earlier patch may have raised the go line that made it write interface{}.
	withAny := strings.NewReplacer(tokensOf([]byte("interface{}")), tokensOf([]byte("any")))
	return strings.Contains(withAny.Replace(tokensOf(f.source)), withAny.Replace(tokensOf([]byte(declarations))))
}

// tokensOf returns source without its comments and layout, with a space on both sides of each token.
func tokensOf(source []byte) string {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	var text strings.Builder
	for {
		_, kind, literal := s.Scan()
		if kind == token.EOF {
			return text.String()
		}
		if kind != token.SEMICOLON {
			text.WriteString(" " + cmp.Or(literal, kind.String()) + " ")
		}
	}
}
