package diff

import (
	"slices"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/dump"
)

// split returns the keys and the values of a struct or a map.
func split(n dump.Node) (keys []string, values []dump.Node) {
	for key, value := range n.Pairs() {
		keys = append(keys, string(key))
		values = append(values, value)
	}
	return keys, values
}

func isZero(n dump.Node) bool {
	switch n.Kind() {
	case dump.Nil:
		return true
	case dump.String:
		return n.Text() == ""
	case dump.Scalar:
		return slices.Contains([]string{"0", "-0", "false", "0001-01-01T00:00:00Z"}, n.Text())
	default:
		return false
	}
}

// isBlank reports whether n is zero, and so is everything within it.
func isBlank(n dump.Node) bool {
	switch n.Kind() {
	case dump.Struct:
		for _, value := range n.Pairs() {
			if !isBlank(value) {
				return false
			}
		}
		return true
	case dump.List:
		return !n.IsBare() && !slices.ContainsFunc(slices.Collect(n.Children()), func(child dump.Node) bool { return !isBlank(child) })
	default:
		return isZero(n)
	}
}

func sameFields(a, b dump.Node) bool {
	aKeys, _ := split(a)
	bKeys, _ := split(b)
	return slices.Equal(aKeys, bKeys)
}

// At shows the part of a dump at a JSON Pointer, or the nearest around it.
func At(n dump.Node, path string) string {
	nearest, _ := follow(n, path)
	return nearest.Show(excerptSize)
}

// IsMap reports whether a dump has a map at a JSON Pointer.
func IsMap(n dump.Node, path string) bool {
	n, found := follow(n, path)
	for n.Kind() == dump.Pointer || n.Kind() == dump.Dynamic {
		n = n.Elem()
	}
	return found && n.Kind() == dump.Map
}

// follow returns the part of a dump at a JSON Pointer, or the nearest around it.
func follow(n dump.Node, path string) (nearest dump.Node, found bool) {
	for at := (Place{}); at.Path != path; {
		inner, place := towards(n, at, path)
		if inner == nil {
			return n, false
		}
		n, at = inner, place
	}
	return n, true
}

// towards takes one step from n, which lies at at, in the direction of path. It returns nil if there is none.
func towards(n dump.Node, at Place, path string) (dump.Node, Place) {
	switch n.Kind() {
	case dump.Pointer, dump.Dynamic:
		return towards(n.Elem(), at, path)
	case dump.List:
		step, _, _ := strings.Cut(path[len(at.Path)+1:], "/")
		left, err := strconv.Atoi(step)
		for child := range n.Children() {
			if err == nil && left == 0 {
				return child, at.Element(step)
			}
			left--
		}
	case dump.Struct, dump.Map:
		for key, value := range n.Pairs() {
			if place := at.entry(n, key); place == at {
				if inner, place := towards(value, at, path); inner != nil {
					return inner, place
				}
			} else if strings.HasPrefix(path+"/", place.Path+"/") {
				return value, place
			}
		}
	default:
	}
	return nil, at
}

// Opaque returns the patterns of the parts of a dump that cannot be seen.
func Opaque(n dump.Node) []string {
	var c collector
	c.opaque(Place{}, n)
	var patterns []string
	for _, d := range c.found {
		patterns = append(patterns, d.Pattern)
	}
	return patterns
}

func (c *collector) opaque(at Place, n dump.Node) {
	switch n.Kind() {
	case dump.Opaque:
		c.add(at, cause.Cause{}, "", "")
	case dump.Pointer, dump.Dynamic:
		c.opaque(at, n.Elem())
	case dump.List:
		for child := range n.Children() {
			c.opaque(at.Element(""), child)
		}
	case dump.Struct, dump.Map:
		for key, value := range n.Pairs() {
			c.opaque(at.entry(n, key), value)
		}
	default:
	}
}

// entry returns the place of a key in a struct or a map.
func (p Place) entry(parent, key dump.Node) Place {
	switch {
	case parent.Kind() == dump.Map:
		return p.Element(key.Show(excerptSize))
	case key.Kind() == dump.Embedded:
		return p
	}
	return p.Field(key.Text())
}

// isEmpty reports whether n is a slice or a map that is empty and not nil.
func isEmpty(n dump.Node) bool {
	kind := n.Kind()
	return (kind == dump.List || kind == dump.Map || kind == dump.Bytes) && n.IsBare()
}
