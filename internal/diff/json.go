package diff

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// The causes that callers tell apart.
const (
	Reordered = "writes keys in another order"
	NotJSON   = "writes text that is not JSON"
)

// IsVague reports whether a cause says only that something is different, and not how.
func IsVague(cause string) bool {
	return strings.Contains(cause, "differently") || strings.Contains(cause, " another ") && !strings.HasPrefix(cause, Reordered)
}

// FollowsFrom reports whether a tag's options bear on a cause: on whether a key
// is there, or on the quoting of its value.
func FollowsFrom(cause, options string) bool {
	return strings.Contains(cause, " a key ") && strings.Contains(options, "omit") ||
		strings.Contains(cause, " where ") && strings.Contains(cause, "a string") && strings.Contains(options, "string")
}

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
		c.add(Place{}, false, NotJSON, string(want), string(got))
	case wantErr != nil:
		c.add(Place{}, false, "writes JSON where encoding/json does not", string(want), string(got))
	default:
		c.json(Place{}, wantValue, gotValue)
	}
	if len(c.found) == 0 {
		c.add(Place{}, true, otherSpace, string(want), string(got))
	}
	return c.found
}

const otherSpace = "writes other white space"

func (c *collector) json(at Place, want, got rawjson.Value) {
	switch kind := want.Kind(); {
	case bytes.Equal(want.Raw, got.Raw):
	case kind != got.Kind():
		c.text(at, false, fmt.Sprintf("writes %s where encoding/json writes %s", describe(got), describe(want)), want, got)
	case kind == rawjson.Object:
		c.members(at, want, got)
	case kind == rawjson.Array:
		c.items(at, want, got)
	case kind == rawjson.String:
		c.strings(at, want, got)
	case kind == rawjson.Number && want.Exact() == got.Exact():
		c.text(at, true, "spells a number differently", want, got)
	case kind == rawjson.Number && sameFloat(want, got):
		c.text(at, false, "writes another number, though one that a float64 cannot tell apart", want, got)
	default:
		c.text(at, false, "writes another "+string(kind), want, got)
	}
}

func (c *collector) text(at Place, bytesOnly bool, cause string, want, got rawjson.Value) {
	c.add(at, bytesOnly, cause, string(want.Raw), string(got.Raw))
}

func sameFloat(a, b rawjson.Value) bool {
	x, errX := strconv.ParseFloat(string(a.Raw), 64)
	y, errY := strconv.ParseFloat(string(b.Raw), 64)
	return errX == nil && errY == nil && x == y && x != 0
}

func describe(v rawjson.Value) string {
	switch kind := v.Kind(); {
	case kind == rawjson.Null:
		return "null"
	case v.IsEmpty() && kind != rawjson.Number && kind != rawjson.Bool:
		return "an empty " + string(kind)
	case kind == rawjson.Array || kind == rawjson.Object:
		return "an " + string(kind)
	default:
		return "a " + string(kind)
	}
}

func (c *collector) strings(at Place, want, got rawjson.Value) {
	text := got.Text()
	switch {
	case text != want.Text() && !utf8.ValidString(text):
		c.text(at, false, "writes a string that is not valid UTF-8", want, got)
	case text != want.Text():
		c.text(at, false, "writes another string", want, got)
	case bytes.ContainsAny(got.Raw, "<>&") && !bytes.ContainsAny(want.Raw, "<>&"):
		c.text(at, true, "does not escape <, > and & for HTML", want, got)
	default:
		c.text(at, true, "escapes a string differently", want, got)
	}
}

func (c *collector) items(at Place, want, got rawjson.Value) {
	wants, gots := slices.Collect(want.Items()), slices.Collect(got.Items())
	if len(wants) != len(gots) {
		c.text(at, false, "writes another number of elements", want, got)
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
		c.text(at, true, otherSpace, want, got)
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
		o.names, o.keys, o.values = append(o.names, key.Text()), append(o.keys, key), append(o.values, value)
	}
	return o
}

func (c *collector) members(at Place, want, got rawjson.Value) {
	w, g := objectOf(want), objectOf(got)
	same, ordered, last := true, true, -1
	for i, j := range align(w.names, g.names) {
		switch {
		case j < 0:
			c.add(at.Field(w.names[i]), false, "leaves out a key that encoding/json writes", string(w.values[i].Raw), Absent)
		case i < 0:
			c.add(at.Field(g.names[j]), false, "writes a key that encoding/json leaves out", Absent, string(g.values[j].Raw))
		default:
			ordered, last = ordered && j > last, j
			if bytes.Equal(w.keys[i].Raw, g.keys[j].Raw) && bytes.Equal(w.values[i].Raw, g.values[j].Raw) {
				continue
			}
			c.json(at.Field(w.names[i]), w.keys[i], g.keys[j])
			c.json(at.Field(w.names[i]), w.values[i], g.values[j])
		}
		same = false
	}
	if !ordered {
		c.add(at, true, Reordered, strings.Join(w.names, ", "), strings.Join(g.names, ", "))
	} else if same {
		c.text(at, true, otherSpace, want, got)
	}
}
