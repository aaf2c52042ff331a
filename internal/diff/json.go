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

// JSON compares two outputs. It finds a difference if and only if they differ.
//
// They mean the same if they have the same strings, exactly the same numbers,
// and the same keys in any order. Nothing is repaired or rounded first.
func JSON(want, got []byte) []Difference {
	if bytes.Equal(want, got) {
		return nil
	}
	var c collector
	wantValue, wantErr := rawjson.Parse(want)
	gotValue, gotErr := rawjson.Parse(got)
	switch {
	case gotErr != nil:
		c.add(Place{}, cause.Of(cause.NotJSON), string(want), string(got))
	case wantErr != nil:
		c.add(Place{}, cause.Of(cause.BaselineNotJSON), string(want), string(got))
	default:
		c.json(Place{}, wantValue, gotValue)
	}
	if len(c.found) == 0 {
		c.add(Place{}, cause.Of(cause.WhiteSpace), string(want), string(got))
	}
	return c.found
}

func (c *collector) json(at Place, want, got rawjson.Value) {
	switch kind := want.Kind(); {
	case bytes.Equal(want.Raw, got.Raw):
	case kind != got.Kind():
		types := cause.Details{WantType: typeOf(want), GotType: typeOf(got)}
		c.add(at, cause.Cause{Code: cause.OtherJSONType, Details: types}, string(want.Raw), string(got.Raw))
	case kind == rawjson.Object:
		c.members(at, want, got)
	case kind == rawjson.Array:
		c.items(at, want, got)
	case kind == rawjson.String:
		c.strings(at, want, got)
	case kind == rawjson.Number && want.Exact() == got.Exact():
		c.text(at, cause.NumberSpelling, want, got)
	case kind == rawjson.Number && sameFloat(want, got):
		c.text(at, cause.OtherDigits, want, got)
	case kind == rawjson.Number:
		c.text(at, cause.OtherNumberWritten, want, got)
	default:
		c.text(at, cause.OtherBoolWritten, want, got)
	}
}

// text adds a difference whose excerpts are the two values as they are written.
func (c *collector) text(at Place, code cause.Code, want, got rawjson.Value) {
	c.add(at, cause.Of(code), string(want.Raw), string(got.Raw))
}

// sameFloat reports whether two numbers are the same float64. Zero does not count,
// since -0 and a number that underflows equal it.
func sameFloat(a, b rawjson.Value) bool {
	x, errX := strconv.ParseFloat(string(a.Raw), 64)
	y, errY := strconv.ParseFloat(string(b.Raw), 64)
	return errX == nil && errY == nil && x == y && x != 0
}

func typeOf(v rawjson.Value) cause.JSONType {
	switch kind := v.Kind(); {
	case kind == rawjson.String && v.IsEmpty():
		return cause.EmptyString
	case kind == rawjson.Array && v.IsEmpty():
		return cause.EmptyArray
	case kind == rawjson.Object && v.IsEmpty():
		return cause.EmptyObject
	default:
		return cause.JSONType(kind) // both use JSON's own names
	}
}

func (c *collector) strings(at Place, want, got rawjson.Value) {
	text := got.Text()
	switch {
	case text != want.Text() && !utf8.ValidString(text):
		c.text(at, cause.InvalidUTF8Written, want, got)
	case text != want.Text():
		c.text(at, cause.OtherStringWritten, want, got)
	case bytes.ContainsAny(got.Raw, "<>&") && !bytes.ContainsAny(want.Raw, "<>&"):
		c.text(at, cause.HTMLNotEscaped, want, got)
	default:
		c.text(at, cause.StringEscaping, want, got)
	}
}

func (c *collector) items(at Place, want, got rawjson.Value) {
	wants, gots := slices.Collect(want.Items()), slices.Collect(got.Items())
	if len(wants) != len(gots) {
		c.text(at, cause.OtherLengthWritten, want, got)
		return
	}
	same := true
	for i := range wants {
		if !bytes.Equal(wants[i].Raw, gots[i].Raw) {
			c.json(at.Element(strconv.Itoa(i)), wants[i], gots[i])
			same = false
		}
	}
	if same {
		c.text(at, cause.WhiteSpace, want, got)
	}
}

// An object is an object's members, with the text of each key.
type object struct {
	names        []string
	keys, values []rawjson.Value
}

func objectOf(v rawjson.Value) object {
	var o object
	for key, value := range v.Members() {
		o.names = append(o.names, key.Text())
		o.keys = append(o.keys, key)
		o.values = append(o.values, value)
	}
	return o
}

func (c *collector) members(at Place, want, got rawjson.Value) {
	w, g := objectOf(want), objectOf(got)
	same := true    // every member so far has the same bytes on both sides
	ordered := true // and got has them in the order of want
	last := -1
	for i, j := range align(w.names, g.names) {
		switch {
		case j < 0:
			c.add(at.Field(w.names[i]), cause.Of(cause.KeyOmitted), string(w.values[i].Raw), Absent)
		case i < 0:
			c.add(at.Field(g.names[j]), cause.Of(cause.KeyAdded), Absent, string(g.values[j].Raw))
		default:
			ordered = ordered && j > last
			last = j
			if bytes.Equal(w.keys[i].Raw, g.keys[j].Raw) && bytes.Equal(w.values[i].Raw, g.values[j].Raw) {
				continue
			}
			c.json(at.Field(w.names[i]), w.keys[i], g.keys[j])
			c.json(at.Field(w.names[i]), w.values[i], g.values[j])
		}
		same = false
	}
	if !ordered {
		c.add(at, cause.Of(cause.KeyOrder), strings.Join(w.names, ", "), strings.Join(g.names, ", "))
	} else if same {
		c.text(at, cause.WhiteSpace, want, got)
	}
}
