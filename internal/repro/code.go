package repro

import (
	"fmt"
	"go/scanner"
	"go/token"
	"iter"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
)

// A block collects lines of Go source. The formatter indents them later.
type block struct{ strings.Builder }

// line adds a line. It formats as [fmt.Printf] does.
func (b *block) line(format string, args ...any) {
	fmt.Fprintf(b, format, args...)
	b.WriteByte('\n')
}

// stringLiteral prefers backquotes, in which JSON is easier to read. Text that is not ASCII gets
// escapes, since a finding may depend on a character that looks like another.
func stringLiteral[Text string | []byte](text Text) string {
	isASCII := !strings.ContainsFunc(string(text), func(r rune) bool { return r > '~' })
	if isASCII && strconv.CanBackquote(string(text)) {
		return "`" + string(text) + "`"
	}
	return strconv.QuoteToASCII(string(text))
}

// An identifier is a name in Go source.
type identifier struct {
	text string
	// isQualifier is set if it begins a selector, as the name of a package does.
	isQualifier bool
}

// identifiersIn yields the names in some code, apart from those in comments and strings.
func identifiersIn(code string) iter.Seq[identifier] {
	return func(yield func(identifier) bool) {
		file := token.NewFileSet().AddFile("", -1, len(code))
		var s scanner.Scanner
		s.Init(file, []byte(code), nil, 0)
		previous := token.ILLEGAL
		for previous != token.EOF {
			position, current, text := s.Scan()
			if current == token.IDENT {
				rest := code[file.Offset(position)+len(text):]
				if !yield(identifier{text, previous != token.PERIOD && strings.HasPrefix(rest, ".")}) {
					return
				}
			}
			previous = current
		}
	}
}

// An importSet maps the name of each package in a file to its import path.
type importSet map[string]string

// standardImports returns the packages of the standard library that tests and helpers may use.
// None of them may give such a name to a variable.
func standardImports() importSet {
	imports := importSet{}
	for _, importPath := range []string{
		"bytes", "cmp", "encoding/json", "errors", "fmt", "io", "log", "maps", "math", "math/big", "net/netip",
		"os", "os/exec", "path/filepath", "reflect", "runtime", "runtime/debug", "runtime/metrics", "slices",
		"strconv", "strings", "sync", "sync/atomic", "testing", "testing/iotest", "time",
	} {
		imports[path.Base(importPath)] = importPath
	}
	return imports
}

// usedIn returns the packages that some code refers to.
func (s importSet) usedIn(code string) importSet {
	used := importSet{}
	for name := range identifiersIn(code) {
		if name.isQualifier && s[name.text] != "" {
			used[name.text] = s[name.text]
		}
	}
	return used
}

func (s importSet) declaration() string {
	var standard, others []string
	standardPaths := standardImports()
	for _, name := range slices.Sorted(maps.Keys(s)) {
		spec := strconv.Quote(s[name]) + "\n"
		if path.Base(s[name]) != name {
			spec = name + " " + spec
		}
		if standardPaths[name] == s[name] {
			standard = append(standard, spec)
		} else {
			others = append(others, spec)
		}
	}
	return "import (\n" + strings.Join(standard, "") + "\n" + strings.Join(others, "") + ")\n"
}
