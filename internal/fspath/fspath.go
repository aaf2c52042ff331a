// Package fspath compares and shortens file paths by their text. It does not follow symbolic links.
package fspath

import "path/filepath"

// Rel returns a path relative to dir, and whether it is dir itself or lies inside.
func Rel(dir, path string) (relative string, inside bool) {
	relative, err := filepath.Rel(dir, path)
	return relative, err == nil && filepath.IsLocal(relative)
}

// Contains reports whether a path is dir itself or lies inside.
func Contains(dir, path string) bool {
	_, inside := Rel(dir, path)
	return inside
}
