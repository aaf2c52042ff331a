package benchmark

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/marshalbench/marshalbench/internal/lists"
)

// Functions returns the names of the benchmark functions in some test files. Of a file that
// is broken it takes what can be read, and leaves it to the compiler to report the rest.
func Functions(files []string) []string {
	var names []string
	for _, path := range files {
		file, _ := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if file == nil {
			continue
		}
		for _, declaration := range file.Decls {
			if f, ok := declaration.(*ast.FuncDecl); ok && f.Recv == nil && isBenchmarkName(f.Name.Name) {
				names = append(names, f.Name.Name)
			}
		}
	}
	return lists.Distinct(names)
}

// isBenchmarkName follows go test, to which Benchmarker is an ordinary function.
func isBenchmarkName(name string) bool {
	rest, ok := strings.CutPrefix(name, "Benchmark")
	next, _ := utf8.DecodeRuneInString(rest)
	return ok && !unicode.IsLower(next)
}
