package diff

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"

	"github.com/marshalbench/marshalbench/internal/kit/dump"
)

// The causes that callers tell apart.
const (
	// Dropped is a value that the candidate left at zero.
	Dropped = "drops a value that encoding/json reads"
	Shares  = "shares memory between values differently"
)

// Values compares two dumps. It finds a difference whenever they differ, except
// in a struct that is zero on both sides, as a standard type's fields may differ
// between toolchains.
func Values(want, got dump.Node) []Difference {
	var c collector
	c.values(Place{}, want, got)
	if len(c.found) == 0 && !c.tolerated && !bytes.Equal(want, got) {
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
	case kind == dump.Struct && got.Kind() == dump.Struct && isBlank(want) && isBlank(got) && !sameFields(want, got):
		c.tolerated = true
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
		return Shares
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
	place := func(key string) Place { return at.entry(want, dump.Node(key)) }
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
