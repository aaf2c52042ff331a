package diff

import (
	"bytes"
	"slices"
	"strconv"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/dump"
)

// Values compares two dumps. It finds a difference whenever their bytes differ, with one
// exception: two structs that are entirely zero are equal even if they have different
// fields. The fields of a standard library type can change from one toolchain to the next.
func Values(want, got dump.Node) []Difference {
	var c valueComparer
	root := Place{}
	c.compare(root, want, got)

	// Never call different dumps equal just because no rule found the place.
	unexplained := len(c.found) == 0 && !c.skippedZeroStruct
	if unexplained && !bytes.Equal(want, got) {
		c.report(root, cause.OtherValueRead, want, got)
	}
	return c.found
}

// RoundTrip compares a value with what came back after it was encoded and decoded. It is
// like [Values], but ignores what a format need not preserve: whether a slice or map is
// nil or empty, and which parts share memory.
func RoundTrip(want, got dump.Node) []Difference {
	c := valueComparer{roundTrip: true}
	c.compare(Place{}, want, got)
	return c.found
}

// A valueComparer collects the differences between two dumps.
type valueComparer struct {
	collector
	// roundTrip selects the looser rules of [RoundTrip].
	roundTrip bool
	// skippedZeroStruct is set once two zero structs with different fields were taken as equal.
	skippedZeroStruct bool
}

// report adds a difference whose excerpts show the two values.
func (c *valueComparer) report(at Place, code cause.Code, want, got dump.Node) {
	c.add(at, cause.Of(code), want.Show(excerptSize), got.Show(excerptSize))
}

func (c *valueComparer) compare(at Place, want, got dump.Node) {
	switch {
	case bytes.Equal(want, got):
		// Nothing differs.
	case areZeroStructsWithOtherFields(want, got):
		c.skippedZeroStruct = true
	case c.roundTrip && areNilAndEmpty(want, got):
		// They count as equal.
	case isZero(got) && !isZero(want) && !isEmpty(want):
		c.report(at, cause.ValueDropped, want, got)
	case want.Kind() != got.Kind():
		c.report(at, kindCause(want, got), want, got)
	default:
		c.compareSameKind(at, want, got)
	}
}

// compareSameKind compares two nodes of one kind whose bytes differ.
func (c *valueComparer) compareSameKind(at Place, want, got dump.Node) {
	switch want.Kind() {
	case dump.Dynamic:
		c.compareInterfaces(at, want, got)
	case dump.Pointer:
		c.compare(at, want.Elem(), got.Elem())
	case dump.Struct, dump.Map:
		c.compareEntries(at, want, got)
	case dump.List:
		c.compareLists(at, want, got)
	case dump.String:
		c.report(at, cause.OtherStringRead, want, got)
	case dump.Bytes:
		c.report(at, cause.OtherBytesKept, want, got)
	case dump.Shared:
		// A shared node refers to an earlier node by its number, and any earlier difference
		// can shift the numbers. So it counts only if it is the first difference.
		if len(c.found) == 0 && !c.roundTrip {
			c.report(at, cause.OtherSharing, want, got)
		}
	default:
		c.report(at, cause.OtherValueRead, want, got)
	}
}

func areZeroStructsWithOtherFields(a, b dump.Node) bool {
	if a.Kind() != dump.Struct || b.Kind() != dump.Struct {
		return false
	}
	return isDeeplyZero(a) && isDeeplyZero(b) && !haveSameKeys(a, b)
}

// areNilAndEmpty reports whether one node is nil and the other an empty slice or map.
func areNilAndEmpty(a, b dump.Node) bool {
	return (a.Kind() == dump.Nil && isEmpty(b)) || (b.Kind() == dump.Nil && isEmpty(a))
}

// kindCause classifies two nodes of different kinds.
func kindCause(want, got dump.Node) cause.Code {
	switch {
	case got.Kind() == dump.Shared || want.Kind() == dump.Shared:
		return cause.OtherSharing
	case got.Kind() == dump.Nil:
		return cause.NilForEmpty
	case want.Kind() == dump.Nil:
		return cause.ValueForNil
	default:
		return cause.OtherKindRead
	}
}

// compareInterfaces compares the dynamic types of two interface values, and then what they hold.
func (c *valueComparer) compareInterfaces(at Place, want, got dump.Node) {
	if want.TypeName() == got.TypeName() {
		c.compare(at, want.Elem(), got.Elem())
		return
	}
	why := cause.Cause{
		Code:    cause.OtherDynamicType,
		Details: cause.Details{WantType: want.TypeName(), GotType: got.TypeName()},
	}
	c.add(at, why, showWithType(want), showWithType(got))
}

// showWithType shows what an interface holds as a conversion, such as int64(1).
func showWithType(n dump.Node) string { return n.TypeName() + "(" + n.Show(excerptSize) + ")" }

func (c *valueComparer) compareLists(at Place, want, got dump.Node) {
	wantElements := slices.Collect(want.Children())
	gotElements := slices.Collect(got.Children())
	if len(wantElements) != len(gotElements) {
		c.report(at, cause.OtherLengthRead, want, got)
		return
	}
	for i := range wantElements {
		// Most elements are equal, so do not build a place for each.
		if !bytes.Equal(wantElements[i], gotElements[i]) {
			c.compare(at.Element(strconv.Itoa(i)), wantElements[i], gotElements[i])
		}
	}
}

// compareEntries compares the fields of two structs, or the entries of two maps.
func (c *valueComparer) compareEntries(at Place, want, got dump.Node) {
	placeOf := func(key dump.Node) Place { return at.entry(want, key) }
	wantKeys, wantValues := entriesOf(want)
	gotKeys, gotValues := entriesOf(got)
	for _, pair := range pairKeys(make([]keyPair, 0, fewItems), wantKeys, gotKeys) {
		i, j := pair.want, pair.got
		switch {
		case j == noPartner:
			c.add(placeOf(wantKeys[i]), cause.Of(cause.KeyNotRead), wantValues[i].Show(excerptSize), Absent)
		case i == noPartner:
			c.add(placeOf(gotKeys[j]), cause.Of(cause.ExtraKeyRead), Absent, gotValues[j].Show(excerptSize))
		case !bytes.Equal(wantValues[i], gotValues[j]):
			c.compare(placeOf(wantKeys[i]), wantValues[i], gotValues[j])
		}
	}
}
