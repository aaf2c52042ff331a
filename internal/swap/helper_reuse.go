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
			return h.resolve(referred, nil)
		case path != "" && f.importOf(path) != nil:
			return f.importName(f.importOf(path))
		case referred != name:
			hasReferred = hasReferred && path == "" && h.isDeclared(referred)
		}
		return referred
	})
	return hasReferred && strings.Contains(tokensOf(f.source), tokensOf([]byte(wanted)))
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
