package diff

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/dump"
)

// Values compares two dumps. It finds a difference whenever they differ, except
// in a struct that is zero on both sides, as a standard type's fields may differ
// between toolchains.
func Values(want, got dump.Node) []Difference {
	var c collector
	c.values(Place{}, want, got)
	if len(c.found) == 0 && !c.tolerated && !bytes.Equal(want, got) {
		c.value(Place{}, cause.OtherValueRead, want, got)
	}
	return c.found
}

// RoundTrip compares dumps as [Values] does, but counts nil and empty as equal,
// since other formats need not tell them apart.
func RoundTrip(want, got dump.Node) []Difference {
	c := collector{nilIsEmpty: true}
	c.values(Place{}, want, got)
	return c.found
}

func (c *collector) values(at Place, want, got dump.Node) {
	switch kind := want.Kind(); {
	case bytes.Equal(want, got):
	case kind == dump.Struct && got.Kind() == dump.Struct && isBlank(want) && isBlank(got) && !sameFields(want, got):
		c.tolerated = true
	case c.nilIsEmpty && (kind == dump.Nil && isEmpty(got) || got.Kind() == dump.Nil && isEmpty(want)):
	case isZero(got) && !isZero(want) && !isEmpty(want):
		c.value(at, cause.ValueDropped, want, got)
	case kind != got.Kind():
		c.value(at, otherKind(want, got), want, got)
	case kind == dump.Dynamic && want.TypeName() != got.TypeName():
		types := cause.Details{WantType: want.TypeName(), GotType: got.TypeName()}
		c.add(at, cause.Cause{Code: cause.OtherDynamicType, Details: types}, showTyped(want), showTyped(got))
	case kind == dump.Dynamic || kind == dump.Pointer:
		c.values(at, want.Elem(), got.Elem())
	case kind == dump.Struct || kind == dump.Map:
		c.entries(at, want, got)
	case kind == dump.List:
		c.elements(at, want, got)
	case kind == dump.String:
		c.value(at, cause.OtherStringRead, want, got)
	case kind == dump.Bytes:
		c.value(at, cause.OtherBytesKept, want, got)
	case kind == dump.Shared:
		// Shared nodes are numbered, so one real difference shifts all later ones.
		if len(c.found) == 0 && !c.nilIsEmpty {
			c.value(at, otherKind(want, got), want, got)
		}
	default:
		c.value(at, cause.OtherValueRead, want, got)
	}
}

// showTyped shows what an interface holds as a conversion, such as int64(1).
func showTyped(n dump.Node) string { return n.TypeName() + "(" + n.Show(excerptSize) + ")" }

// value adds a difference whose excerpts show the two values.
func (c *collector) value(at Place, code cause.Code, want, got dump.Node) {
	c.add(at, cause.Of(code), want.Show(excerptSize), got.Show(excerptSize))
}

func otherKind(want, got dump.Node) cause.Code {
	switch {
	case got.Kind() == dump.Shared || want.Kind() == dump.Shared:
		return cause.OtherSharing
	case got.Kind() == dump.Nil:
		return cause.NilForEmpty
	case want.Kind() == dump.Nil:
		return cause.ValueForNil
	}
	return cause.OtherKindRead
}

func (c *collector) elements(at Place, want, got dump.Node) {
	wants, gots := slices.Collect(want.Children()), slices.Collect(got.Children())
	if len(wants) != len(gots) {
		c.value(at, cause.OtherLengthRead, want, got)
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
			c.add(place(wantKeys[i]), cause.Of(cause.KeyNotRead), wants[i].Show(excerptSize), Absent)
		case i < 0:
			c.add(place(gotKeys[j]), cause.Of(cause.ExtraKeyRead), Absent, gots[j].Show(excerptSize))
		case !bytes.Equal(wants[i], gots[j]):
			c.values(place(wantKeys[i]), wants[i], gots[j])
		}
	}
}
