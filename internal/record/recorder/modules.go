package recorder

import "strings"

// A Module is one of the user's modules, or a dependency whose path is beneath one of theirs.
type Module struct {
	Path string
	// Dir is absolute, with forward slashes. It is empty for a dependency.
	Dir string
}

// FormatModules returns the value for [EnvModules].
func FormatModules(modules []Module) string {
	var lines []string
	for _, m := range modules {
		lines = append(lines, m.Path+"="+m.Dir)
	}
	return strings.Join(lines, "\n")
}

func parseModules(text string) []Module {
	var modules []Module
	for line := range strings.SplitSeq(text, "\n") {
		path, dir, _ := strings.Cut(line, "=")
		modules = append(modules, Module{Path: path, Dir: dir})
	}
	return modules
}

// moduleOf returns the module with the longest path that a package is beneath, or zero.
func moduleOf(modules []Module, pkg string) Module {
	var found Module
	for _, m := range modules {
		if strings.HasPrefix(pkg+"/", m.Path+"/") && len(m.Path) > len(found.Path) {
			found = m
		}
	}
	return found
}
