package diff

import (
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/dump"
)

// ShowAt shows the part of a dump at a JSON Pointer. If there is no such part, it shows
// the innermost one on the way there.
func ShowAt(root dump.Node, path string) string {
	nearest, _ := lookUp(root, path)
	return nearest.Show(excerptSize)
}

// IsMap reports whether a dump has a map at a JSON Pointer.
func IsMap(root dump.Node, path string) bool {
	n, found := lookUp(root, path)
	return found && indirect(n).Kind() == dump.Map
}

// lookUp returns the part of a dump at a JSON Pointer. If there is no such part, it
// returns the innermost one on the way there, and false.
func lookUp(root dump.Node, path string) (nearest dump.Node, found bool) {
	nearest = root
	at := Place{}
	for at.Path != path {
		child, childPlace := childOnPath(nearest, at, path)
		if child == nil {
			return nearest, false
		}
		nearest = child
		at = childPlace
	}
	return nearest, true
}

// childOnPath takes one step along path from n, which lies at the place at. It returns
// the child and its place, or nil if n has no such child.
func childOnPath(n dump.Node, at Place, path string) (dump.Node, Place) {
	n = indirect(n)
	switch n.Kind() {
	case dump.List:
		return elementOnPath(n, at, path)
	case dump.Struct, dump.Map:
		return entryOnPath(n, at, path)
	default:
		return nil, at
	}
}

// elementOnPath is childOnPath for a list.
func elementOnPath(list dump.Node, at Place, path string) (dump.Node, Place) {
	rest := path[len(at.Path)+len("/"):]
	step, _, _ := strings.Cut(rest, "/")
	index, err := strconv.Atoi(step)
	if err != nil {
		return nil, at
	}
	i := 0
	for element := range list.Children() {
		if i == index {
			return element, at.Element(step)
		}
		i++
	}
	return nil, at
}

// entryOnPath is childOnPath for a struct or a map.
func entryOnPath(parent dump.Node, at Place, path string) (dump.Node, Place) {
	for key, value := range parent.Pairs() {
		place := at.entry(parent, key)
		isEmbedded := place == at
		if isEmbedded {
			// The next step may be one of the embedded struct's fields.
			if child, childPlace := childOnPath(value, at, path); child != nil {
				return child, childPlace
			}
			continue
		}
		if path == place.Path || strings.HasPrefix(path, place.Path+"/") {
			return value, place
		}
	}
	return nil, at
}

// OpaquePatterns returns the patterns of the parts of a value that its dump could not look
// into, and that therefore cannot be compared. Each pattern is listed once.
func OpaquePatterns(root dump.Node) []string {
	var patterns []string
	seen := map[string]bool{}

	var visit func(at Place, n dump.Node)
	visit = func(at Place, n dump.Node) {
		n = indirect(n)
		switch n.Kind() {
		case dump.Opaque:
			if !seen[at.Pattern] {
				seen[at.Pattern] = true
				patterns = append(patterns, at.Pattern)
			}
		case dump.List:
			// Only the pattern is used, so the index does not matter.
			elementPlace := at.Element("")
			for element := range n.Children() {
				visit(elementPlace, element)
			}
		case dump.Struct, dump.Map:
			for key, value := range n.Pairs() {
				visit(at.entry(n, key), value)
			}
		}
	}
	visit(Place{}, root)
	return patterns
}
