package diff

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// JSON compares two encoders' outputs. It finds a difference if and only if their bytes differ.
//
// [Difference.BytesOnly] tells whether the meaning is still the same. It is, if both have
// the same strings, exactly the same numbers, and the same keys in any order. Nothing is
// repaired or rounded before the comparison.
func JSON(want, got []byte) []Difference {
	if bytes.Equal(want, got) {
		return nil
	}
	var c jsonComparer
	root := Place{}
	wantValue, wantErr := rawjson.Parse(want)
	gotValue, gotErr := rawjson.Parse(got)
	switch {
	case gotErr != nil:
		c.add(root, cause.Of(cause.NotJSON), string(want), string(got))
	case wantErr != nil:
		c.add(root, cause.Of(cause.BaselineNotJSON), string(want), string(got))
	default:
		c.compare(root, wantValue, gotValue)
	}
	// If the values are equal and the bytes are not, the white space around them differs.
	if len(c.found) == 0 {
		c.add(root, cause.Of(cause.WhiteSpace), string(want), string(got))
	}
	return c.found
}

// A jsonComparer collects the differences between two JSON values.
type jsonComparer struct {
	collector
}

// report adds a difference whose excerpts are the two values as they were written.
func (c *jsonComparer) report(at Place, code cause.Code, want, got rawjson.Value) {
	c.add(at, cause.Of(code), string(want.Raw), string(got.Raw))
}

func (c *jsonComparer) compare(at Place, want, got rawjson.Value) {
	if bytes.Equal(want.Raw, got.Raw) {
		return
	}
	if want.Kind() != got.Kind() {
		why := cause.Cause{
			Code:    cause.OtherJSONType,
			Details: cause.Details{WantType: jsonTypeOf(want), GotType: jsonTypeOf(got)},
		}
		c.add(at, why, string(want.Raw), string(got.Raw))
		return
	}

	switch want.Kind() {
	case rawjson.Object:
		c.compareObjects(at, want, got)
	case rawjson.Array:
		c.compareArrays(at, want, got)
	case rawjson.String:
		c.report(at, stringCause(want, got), want, got)
	case rawjson.Number:
		c.report(at, numberCause(want, got), want, got)
	default:
		// Two nulls have the same bytes, so these are true and false.
		c.report(at, cause.OtherBoolWritten, want, got)
	}
}

// jsonTypeOf returns a value's type, with the empty string, array and object as types of their own.
func jsonTypeOf(v rawjson.Value) cause.JSONType {
	kind := v.Kind()
	switch {
	case kind == rawjson.String && v.IsEmpty():
		return cause.EmptyString
	case kind == rawjson.Array && v.IsEmpty():
		return cause.EmptyArray
	case kind == rawjson.Object && v.IsEmpty():
		return cause.EmptyObject
	default:
		// Both types use JSON's own names, such as "number".
		return cause.JSONType(kind)
	}
}

// numberCause classifies two numbers that are written differently.
func numberCause(want, got rawjson.Value) cause.Code {
	switch {
	case want.Exact() == got.Exact():
		return cause.NumberSpelling
	case sameFloat(want, got):
		return cause.OtherDigits
	default:
		return cause.OtherNumberWritten
	}
}

// sameFloat reports whether two numbers round to the same float64, other than zero. Zero
// is excluded because -0, and a number too small for a float64, compare equal to it.
func sameFloat(a, b rawjson.Value) bool {
	x, errX := strconv.ParseFloat(string(a.Raw), 64)
	y, errY := strconv.ParseFloat(string(b.Raw), 64)
	if errX != nil || errY != nil {
		return false
	}
	return x == y && x != 0
}

// stringCause classifies two strings that are written differently.
func stringCause(want, got rawjson.Value) cause.Code {
	gotText := got.Text()
	if gotText != want.Text() {
		if !utf8.ValidString(gotText) {
			return cause.InvalidUTF8Written
		}
		return cause.OtherStringWritten
	}

	// The texts are equal, so only their escapes differ.
	const htmlCharacters = "<>&"
	if bytes.ContainsAny(got.Raw, htmlCharacters) && !bytes.ContainsAny(want.Raw, htmlCharacters) {
		return cause.HTMLNotEscaped
	}
	return cause.StringEscaping
}

// compareArrays compares two arrays whose bytes differ.
func (c *jsonComparer) compareArrays(at Place, want, got rawjson.Value) {
	wantItems := slices.Collect(want.Items())
	gotItems := slices.Collect(got.Items())
	if len(wantItems) != len(gotItems) {
		c.report(at, cause.OtherLengthWritten, want, got)
		return
	}

	itemsDiffer := false
	for i := range wantItems {
		if !bytes.Equal(wantItems[i].Raw, gotItems[i].Raw) {
			itemsDiffer = true
			c.compare(at.Element(strconv.Itoa(i)), wantItems[i], gotItems[i])
		}
	}
	if !itemsDiffer {
		c.report(at, cause.WhiteSpace, want, got)
	}
}

// A member is a key of an object with its value, as they were written.
type member struct{ key, value rawjson.Value }

func (m member) hasSameBytes(other member) bool {
	return bytes.Equal(m.key.Raw, other.key.Raw) && bytes.Equal(m.value.Raw, other.value.Raw)
}

// membersOf returns an object's members in order, and the unescaped name of each.
func membersOf(object rawjson.Value) (members []member, names []string) {
	for key, value := range object.Members() {
		members = append(members, member{key, value})
		names = append(names, key.Text())
	}
	return members, names
}

// compareObjects compares two objects whose bytes differ.
func (c *jsonComparer) compareObjects(at Place, want, got rawjson.Value) {
	wantMembers, wantNames := membersOf(want)
	gotMembers, gotNames := membersOf(got)

	membersDiffer := false
	// gotOrder has the indexes in got of the keys that both have, in the order of want.
	var gotOrder []int
	for i, j := range pairKeys(wantNames, gotNames) {
		switch {
		case j == noPartner:
			membersDiffer = true
			c.add(at.Field(wantNames[i]), cause.Of(cause.KeyOmitted), string(wantMembers[i].value.Raw), Absent)
		case i == noPartner:
			membersDiffer = true
			c.add(at.Field(gotNames[j]), cause.Of(cause.KeyAdded), Absent, string(gotMembers[j].value.Raw))
		default:
			gotOrder = append(gotOrder, j)
			if !wantMembers[i].hasSameBytes(gotMembers[j]) {
				membersDiffer = true
				place := at.Field(wantNames[i])
				// Equal keys may still be escaped differently.
				c.compare(place, wantMembers[i].key, gotMembers[j].key)
				c.compare(place, wantMembers[i].value, gotMembers[j].value)
			}
		}
	}

	switch {
	case !slices.IsSorted(gotOrder):
		c.add(at, cause.Of(cause.KeyOrder), strings.Join(wantNames, ", "), strings.Join(gotNames, ", "))
	case !membersDiffer:
		c.report(at, cause.WhiteSpace, want, got)
	}
}
