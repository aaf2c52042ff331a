package build

import (
	"cmp"
	"errors"
	"fmt"
	"go/parser"
	"go/scanner"
	"go/token"
	"regexp"
	"slices"
	"strings"
)

// A declaration is an import, a function or a method in a generator's output. Since
// targets share them, an error in one is traced to the targets that need it.
type declaration struct {
	// index numbers the declarations of a worker. line is where it starts in the generator's output.
	index, line int
	isImport    bool
	source      string
	// names are those in its source that may be declared elsewhere, and uses the declarations among them.
	names []string
	uses  []*declaration
	// errors are the compiler's messages about it.
	errors []string
}

// The lines with which declarations start in a generator's output. That is
// split as text, so that a syntax error in one function spares the others.
var (
	importLine   = regexp.MustCompile(`^\s+(\S+) ".*"\n$`)
	functionLine = regexp.MustCompile(`^func ([^(]*)\(`) // a method has no name here
)

// splitGenerated splits the code of all generations into declarations, which it returns
// by their index. It sets each generation's methods, and whether its twin is an alias.
func splitGenerated(generations []generation) []*declaration {
	type key struct{ home, name string }
	var all []*declaration
	byName := map[key]*declaration{}
	for i := range generations {
		g := &generations[i]
		if g.failure != nil {
			continue
		}
		g.twin.Alias = g.code == ""
		first := len(all)
		for _, part := range splitSource(g.code) {
			if byName[key{g.home, part.name}] != nil {
				continue // each output repeats the imports of the earlier ones
			}
			d := newDeclaration(len(all), part)
			all = append(all, d)
			if part.name == "" {
				g.methods = append(g.methods, d)
			} else {
				byName[key{g.home, part.name}] = d
			}
		}
		for _, d := range all[first:] {
			for _, name := range d.names {
				if used := byName[key{g.home, name}]; used != nil {
					d.uses = append(d.uses, used)
				}
			}
		}
		g.code = ""
	}
	return all
}

// A sourcePart is the text of one declaration. Its name is empty for a method.
type sourcePart struct {
	name     string
	line     int
	isImport bool
	lines    []string
}

// splitSource returns the imports and the functions in a generator's output.
func splitSource(code string) []sourcePart {
	var parts []sourcePart
	inHeader := true
	for i, line := range slices.Collect(strings.Lines(code)) {
		switch {
		case functionLine.MatchString(line):
			inHeader = false
			name := functionLine.FindStringSubmatch(line)[1]
			parts = append(parts, sourcePart{name: name, line: i + 1, lines: []string{line}})
		case inHeader && importLine.MatchString(line):
			name := importLine.FindStringSubmatch(line)[1]
			source := "import " + strings.TrimSpace(line) + "\n"
			parts = append(parts, sourcePart{name: name, line: i + 1, isImport: true, lines: []string{source}})
		case !inHeader:
			last := &parts[len(parts)-1]
			last.lines = append(last.lines, line)
		}
	}
	return parts
}

// newDeclaration parses a part, to find a syntax error and the names that it uses.
func newDeclaration(index int, part sourcePart) *declaration {
	d := &declaration{index: index, line: part.line, isImport: part.isImport, source: strings.Join(part.lines, "")}
	// Resolution tells a local variable from a package of the same name.
	file, err := parser.ParseFile(token.NewFileSet(), "", "package p; "+d.source, 0)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		line := d.line + list[0].Pos.Line - 1
		d.errors = []string{fmt.Sprintf("generated code:%d: syntax error: %s", line, list[0].Msg)}
		return d
	}
	for _, name := range file.Unresolved {
		d.names = append(d.names, name.Name)
	}
	slices.Sort(d.names)
	d.names = slices.Compact(d.names)
	return d
}

// neededBy returns declarations with all that they use, in the order of a Go file.
func neededBy(roots []*declaration) []*declaration {
	var needed []*declaration
	seen := map[*declaration]bool{}
	var add func([]*declaration)
	add = func(declarations []*declaration) {
		for _, d := range declarations {
			if !seen[d] {
				seen[d] = true
				needed = append(needed, d)
				add(d.uses)
			}
		}
	}
	add(roots)
	slices.SortFunc(needed, func(a, b *declaration) int {
		switch {
		case a.isImport == b.isImport:
			return cmp.Compare(a.index, b.index)
		case a.isImport:
			return -1
		}
		return 1
	})
	return needed
}

// locatedSource joins declarations so that a compiler's error has the index of the one that it is in.
func locatedSource(declarations []*declaration) string {
	var source strings.Builder
	for _, d := range declarations {
		fmt.Fprintf(&source, "//line %s%d:%d\n%s", generatedFile, d.index, d.line, d.source)
	}
	return source.String()
}
