package swap

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// An importSet is the imports that new code in a file can use: those that the file
// has, and those that it is about to get.
type importSet struct {
	// nameByPath maps an import path to the package's name in the file.
	nameByPath map[string]string
	// added has the paths that the file does not import yet.
	added []string
	// used has the paths that new code refers to.
	used map[string]bool
	// taken has the names that a new import must avoid.
	taken map[string]bool
}

// newImportSet returns the imports of an empty file, in a package that declares packageNames.
func newImportSet(packageNames map[string]bool) *importSet {
	return &importSet{nameByPath: map[string]string{}, used: map[string]bool{}, taken: maps.Clone(packageNames)}
}

// nameFor returns the name of a package in the file. If the file does not import
// it, the package is added under the preferred name or a variant of it.
func (s *importSet) nameFor(path, preferred string) string {
	s.used[path] = true
	if s.nameByPath[path] == "" {
		if path == encodingJSON && s.taken[preferred] {
			preferred = "stdjson"
		}
		s.add(path, takeName(preferred, s.taken))
	}
	return s.nameByPath[path]
}

func (s *importSet) add(path, name string) {
	s.nameByPath[path] = name
	s.taken[name] = true
	s.added = append(s.added, path)
}

// takeName returns the first of name, name2, name3, … that is free, and marks it as taken.
func takeName(preferred string, taken map[string]bool) string {
	name := preferred
	for n := 2; taken[name]; n++ {
		name = preferred + strconv.Itoa(n)
	}
	taken[name] = true
	return name
}

// insertAdded inserts the added imports among the lines of an import block, as
// goimports would: the standard library first, and the rest in a second group.
func (s *importSet) insertAdded(lines []string) []string {
	for _, path := range s.added {
		spec := strconv.Quote(path)
		if name := s.nameByPath[path]; name != lastElement(path) {
			spec = name + " " + spec
		}
		group := firstLineOfGroup(lines, inStandardLibrary(path))
		switch {
		case group >= 0:
			lines = slices.Insert(lines, group+1, spec) // gofmt sorts the group later
		case inStandardLibrary(path):
			lines = slices.Insert(lines, 0, spec, "")
		default:
			lines = append(lines, "", spec)
		}
	}
	return lines
}

// firstLineOfGroup returns the index of the first line that imports a standard
// package, or a non-standard one if standard is false. It returns -1 if there is none.
func firstLineOfGroup(lines []string, standard bool) int {
	for i, line := range lines {
		code, _, _ := strings.Cut(line, "//")
		_, path, isImport := strings.Cut(code, `"`)
		if isImport && inStandardLibrary(path) == standard {
			return i
		}
	}
	return -1
}

func inStandardLibrary(path string) bool {
	firstElement, _, _ := strings.Cut(path, "/")
	return !strings.Contains(firstElement, ".")
}

// importDeclaration returns the declaration that has the given lines, or "" if they are empty.
func importDeclaration(lines []string, alwaysParenthesize bool) string {
	text := strings.TrimSpace(strings.Join(lines, "\n"))
	switch {
	case text == "":
		return ""
	case alwaysParenthesize || strings.Contains(text, "\n"):
		return "import (\n" + text + "\n)"
	default:
		return "import " + text
	}
}
