package diff

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"

	"github.com/marshalbench/marshalbench/internal/kit/dump"
)

// Dropped is the cause of a value that the candidate left at zero.
const Dropped = "drops a value that encoding/json reads"

// Values compares two dumps. It finds a difference if and only if they differ.
func Values(want, got dump.Node) []Difference {
	var c collector
	c.values(Place{}, want, got)
	if len(c.found) == 0 && !bytes.Equal(want, got) {
		c.value(Place{}, "reads another value", want, got)
	}
	return c.found
}

// RoundTrip compares dumps as [Values] does, but counts nil and empty as equal,
// since other formats need not tell them apart.
func RoundTrip(want, got dump.Node) []Difference {
	c := collector{loose: true}
	c.values(Place{}, want, got)
	return c.found
}

func (c *collector) values(at Place, want, got dump.Node) {
	switch kind := want.Kind(); {
	case bytes.Equal(want, got):
	case c.loose && (kind == dump.Nil && isEmpty(got) || got.Kind() == dump.Nil && isEmpty(want)):
	case isZero(got) && !isZero(want) && !isEmpty(want):
		c.value(at, Dropped, want, got)
	case kind != got.Kind():
		c.value(at, otherKind(want, got), want, got)
	case kind == dump.Dynamic && want.TypeName() != got.TypeName():
		c.add(at, false, fmt.Sprintf("puts %s in an interface where encoding/json puts %s", got.TypeName(), want.TypeName()),
			want.TypeName()+"("+want.Show(excerptSize)+")", got.TypeName()+"("+got.Show(excerptSize)+")")
	case kind == dump.Dynamic || kind == dump.Pointer:
		c.values(at, want.Elem(), got.Elem())
	case kind == dump.Struct || kind == dump.Map:
		c.entries(at, want, got)
	case kind == dump.List:
		c.elements(at, want, got)
	case kind == dump.String:
		c.value(at, "reads another string", want, got)
	case kind == dump.Bytes:
		c.value(at, "keeps other bytes", want, got)
	case kind == dump.Shared:
		// Shared nodes are numbered, so one real difference shifts all later ones.
		if len(c.found) == 0 && !c.loose {
			c.value(at, otherKind(want, got), want, got)
		}
	default:
		c.value(at, "reads another value", want, got)
	}
}

func (c *collector) value(at Place, cause string, want, got dump.Node) {
	c.add(at, false, cause, want.Show(excerptSize), got.Show(excerptSize))
}

func otherKind(want, got dump.Node) string {
	switch {
	case got.Kind() == dump.Shared || want.Kind() == dump.Shared:
		return "shares memory between values differently"
	case got.Kind() == dump.Nil:
		return "leaves nil where encoding/json gives an empty value"
	case want.Kind() == dump.Nil:
		return "gives a value where encoding/json leaves nil"
	}
	return "reads another kind of value"
}

func (c *collector) elements(at Place, want, got dump.Node) {
	wants, gots := slices.Collect(want.Children()), slices.Collect(got.Children())
	if len(wants) != len(gots) {
		c.value(at, "reads another number of elements", want, got)
		return
	}
	for i := range wants {
		if !bytes.Equal(wants[i], gots[i]) {
			c.values(at.Element(strconv.Itoa(i)), wants[i], gots[i])
		}
	}
}

func (c *collector) entries(at Place, want, got dump.Node) {
	place := func(rawKey string) Place {
		switch key := dump.Node(rawKey); {
		case want.Kind() == dump.Map:
			return at.Element(key.Show(excerptSize))
		case key.Kind() == dump.Embedded:
			return at
		default:
			return at.Field(key.Text())
		}
	}
	wantKeys, wants := split(want)
	gotKeys, gots := split(got)
	for i, j := range align(wantKeys, gotKeys) {
		switch {
		case j < 0:
			c.add(place(wantKeys[i]), false, "lacks a key that encoding/json reads", wants[i].Show(excerptSize), Absent)
		case i < 0:
			c.add(place(gotKeys[j]), false, "has a key that encoding/json does not", Absent, gots[j].Show(excerptSize))
		case !bytes.Equal(wants[i], gots[j]):
			c.values(place(wantKeys[i]), wants[i], gots[j])
		}
	}
}

func split(n dump.Node) (keys []string, values []dump.Node) {
	for key, value := range n.Pairs() {
		keys, values = append(keys, string(key)), append(values, value)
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

// isEmpty reports whether n is there, but has nothing in it.
func isEmpty(n dump.Node) bool {
	kind := n.Kind()
	return (kind == dump.List || kind == dump.Map || kind == dump.Bytes) && n.IsBare()
}
