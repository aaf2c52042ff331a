package build

import (
	"path/filepath"
	"strings"
)

// ignoreList has the paths in a go.mod's ignore directives. They name directories
// that a pattern such as ./... passes over, although their packages can be imported.
type ignoreList []string

// ignores reports whether a directory is left out, given its path from the
// module's root. A path that starts with ./ counts only at the root, and any
// other at every depth.
func (list ignoreList) ignores(dir string) bool {
	dir = enclosedInSlashes(dir)
	for _, path := range list {
		if fromRoot, ok := strings.CutPrefix(path, "./"); ok {
			if strings.HasPrefix(dir, enclosedInSlashes(fromRoot)) {
				return true
			}
		} else if strings.Contains(dir, enclosedInSlashes(path)) {
			return true
		}
	}
	return false
}

// enclosedInSlashes makes comparisons of paths match whole elements only.
func enclosedInSlashes(path string) string {
	path = "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")
	return strings.TrimSuffix(path, "/") + "/"
}
