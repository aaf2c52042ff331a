package diff

import (
	"bytes"
	"strconv"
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
	wantValue, wantErr := c.wantIndex.Parse(want)
	gotValue, gotErr := c.gotIndex.Parse(got)
	switch {
	case gotErr != nil:
		c.note(cause.Of(cause.NotJSON), want, got)
	case wantErr != nil:
		c.note(cause.Of(cause.BaselineNotJSON), want, got)
	default:
		c.compare(wantValue, gotValue)
	}
	// If the values are equal and the bytes are not, the white space around them differs.
	if len(c.found) == 0 {
		c.note(cause.Of(cause.WhiteSpace), want, got)
	}
	return c.found
}

// A jsonComparer collects the differences between two JSON values.
type jsonComparer struct {
	collector
	// at is the place of the values that are being compared.
	at                  trail
	wantIndex, gotIndex rawjson.Index
}

// isNew reports whether a cause has not been found at the present pattern.
func (c *jsonComparer) isNew(why cause.Cause) bool {
	return !c.seen[causeAndPattern{why, string(c.at.pattern)}]
}

// note adds a difference at the present place.
func (c *jsonComparer) note(why cause.Cause, want, got []byte) {
	if c.isNew(why) {
		c.add(c.at.place(), why, string(want), string(got))
	}
}

// report adds a difference whose excerpts are the two values as they were written.
func (c *jsonComparer) report(code cause.Code, want, got rawjson.Value) {
	c.note(cause.Of(code), want.Raw, got.Raw)
}

func (c *jsonComparer) compare(want, got rawjson.Value) {
	if bytes.Equal(want.Raw, got.Raw) {
		return
	}
	if want.Kind() != got.Kind() {
		why := cause.Cause{
			Code:    cause.OtherJSONType,
			Details: cause.Details{WantType: jsonTypeOf(want), GotType: jsonTypeOf(got)},
		}
		c.note(why, want.Raw, got.Raw)
		return
	}

	switch want.Kind() {
	case rawjson.Object:
		c.compareObjects(want, got)
	case rawjson.Array:
		c.compareArrays(want, got)
	case rawjson.String:
		c.report(stringCause(want, got), want, got)
	case rawjson.Number:
		c.report(numberCause(want, got), want, got)
	default:
		// Two nulls have the same bytes, so these are true and false.
		c.report(cause.OtherBoolWritten, want, got)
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
	gotText := got.TextBytes()
	if !bytes.Equal(gotText, want.TextBytes()) {
		if !utf8.Valid(gotText) {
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
func (c *jsonComparer) compareArrays(want, got rawjson.Value) {
	wantItems := c.wantIndex.AppendItems(make([]rawjson.Value, 0, fewItems), want)
	gotItems := c.gotIndex.AppendItems(make([]rawjson.Value, 0, fewItems), got)
	if len(wantItems) != len(gotItems) {
		c.report(cause.OtherLengthWritten, want, got)
		return
	}

	itemsDiffer := false
	for i := range wantItems {
		if !bytes.Equal(wantItems[i].Raw, gotItems[i].Raw) {
			itemsDiffer = true
			array := c.at.enterElement(i)
			c.compare(wantItems[i], gotItems[i])
			c.at.backTo(array)
		}
	}
	if !itemsDiffer {
		c.report(cause.WhiteSpace, want, got)
	}
}

// members has the keys of an object and their values alternately, as they were written.
type members []rawjson.Value

func (m members) key(i int) rawjson.Value   { return m[2*i] }
func (m members) value(i int) rawjson.Value { return m[2*i+1] }

// appendNames appends the keys without their escapes.
func (m members) appendNames(names [][]byte) [][]byte {
	for i := range len(m) / 2 {
		names = append(names, m.key(i).TextBytes())
	}
	return names
}

// compareObjects compares two objects whose bytes differ.
func (c *jsonComparer) compareObjects(want, got rawjson.Value) {
	wantMembers := members(c.wantIndex.AppendItems(make(members, 0, 2*fewItems), want))
	gotMembers := members(c.gotIndex.AppendItems(make(members, 0, 2*fewItems), got))
	wantNames := wantMembers.appendNames(make([][]byte, 0, fewItems))
	gotNames := gotMembers.appendNames(make([][]byte, 0, fewItems))

	membersDiffer, orderDiffers := false, false
	// lastInGot is the index in got of the last key that both have.
	lastInGot := -1
	for _, pair := range pairKeys(make([]keyPair, 0, fewItems), wantNames, gotNames) {
		i, j := pair.want, pair.got
		switch {
		case j == noPartner:
			membersDiffer = true
			object := c.at.enterField(wantNames[i])
			c.note(cause.Of(cause.KeyOmitted), wantMembers.value(i).Raw, []byte(Absent))
			c.at.backTo(object)
		case i == noPartner:
			membersDiffer = true
			object := c.at.enterField(gotNames[j])
			c.note(cause.Of(cause.KeyAdded), []byte(Absent), gotMembers.value(j).Raw)
			c.at.backTo(object)
		default:
			orderDiffers = orderDiffers || j < lastInGot
			lastInGot = j
			// Equal keys may still be escaped differently.
			isSame := bytes.Equal(wantMembers.key(i).Raw, gotMembers.key(j).Raw) &&
				bytes.Equal(wantMembers.value(i).Raw, gotMembers.value(j).Raw)
			if !isSame {
				membersDiffer = true
				object := c.at.enterField(wantNames[i])
				c.compare(wantMembers.key(i), gotMembers.key(j))
				c.compare(wantMembers.value(i), gotMembers.value(j))
				c.at.backTo(object)
			}
		}
	}

	switch {
	case orderDiffers && c.isNew(cause.Of(cause.KeyOrder)):
		comma := []byte(", ")
		c.note(cause.Of(cause.KeyOrder), bytes.Join(wantNames, comma), bytes.Join(gotNames, comma))
	case !orderDiffers && !membersDiffer:
		c.report(cause.WhiteSpace, want, got)
	}
}
