package diff

import (
	"bytes"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/dump"
)

// entriesOf returns the keys and the values of a struct or a map. Each key is the bytes of its node.
func entriesOf(n dump.Node) (keys [][]byte, values []dump.Node) {
	for key, value := range n.Pairs() {
		keys = append(keys, key)
		values = append(values, value)
	}
	return keys, values
}

func haveSameKeys(a, b dump.Node) bool {
	aKeys, _ := entriesOf(a)
	bKeys, _ := entriesOf(b)
	return slices.EqualFunc(aKeys, bKeys, bytes.Equal)
}

// isZero reports whether n is nil, or the zero value of a string, a number, a bool or a time.
func isZero(n dump.Node) bool {
	const zeroTime = "0001-01-01T00:00:00Z"
	switch n.Kind() {
	case dump.Nil:
		return true
	case dump.String:
		return n.Text() == ""
	case dump.Scalar:
		return slices.Contains([]string{"0", "-0", "false", zeroTime}, n.Text())
	default:
		return false
	}
}

// isDeeplyZero is like isZero, but also accepts a struct or an array whose parts are all zero.
func isDeeplyZero(n dump.Node) bool {
	switch n.Kind() {
	case dump.Struct:
		for _, value := range n.Pairs() {
			if !isDeeplyZero(value) {
				return false
			}
		}
		return true
	case dump.List:
		for element := range n.Children() {
			if !isDeeplyZero(element) {
				return false
			}
		}
		// An empty slice is not zero, since the zero slice is nil.
		return !isEmpty(n)
	default:
		return isZero(n)
	}
}

// isEmpty reports whether n is a slice or a map that is empty and not nil.
func isEmpty(n dump.Node) bool {
	switch n.Kind() {
	case dump.List, dump.Map, dump.Bytes:
		return n.IsBare()
	default:
		return false
	}
}

// indirect follows pointers and interfaces, which have no step of their own in a JSON Pointer.
func indirect(n dump.Node) dump.Node {
	for n.Kind() == dump.Pointer || n.Kind() == dump.Dynamic {
		n = n.Elem()
	}
	return n
}

// entry returns the place of a key within parent, which is the struct or the map at p.
func (p Place) entry(parent, key dump.Node) Place {
	switch {
	case parent.Kind() == dump.Map:
		return p.Element(key.Show(excerptSize))
	case key.Kind() == dump.Embedded:
		// In JSON, the fields of an embedded struct belong to the outer object.
		return p
	default:
		return p.Field(key.Text())
	}
}
