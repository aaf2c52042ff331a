package probe

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/rawjson"
)

const (
	// maxExample bounds a value that is taken from a sample, and maxFilled a
	// document in which every field has one.
	maxExample, maxFilled = 4 << 10, 64 << 10
	// maxExamples is how many values are looked at for one place.
	maxExamples = 16
)

// unknown stands for the type of a value that only an unmarshaler knows.
const unknown = -1

func (g *generator) typeOf(typ int) shape.Type {
	if typ == unknown {
		return shape.Type{Kind: shape.Leaf, Custom: true}
	}
	return g.Shape[typ]
}

// trim returns a value with the start of each array and object, without white space.
// It keeps as many levels as fit.
func trim(v rawjson.Value) string {
	text := trimTo(v, trimDepth)
	for depth := trimDepth - 1; len(text) > maxExample && depth > 0; depth-- {
		text = trimTo(rawjson.Value{Raw: []byte(text)}, depth)
	}
	return text
}

const trimDepth = 8

func trimTo(v rawjson.Value, depth int) string {
	const items, members = 1, 64
	var parts []string
	switch kind := v.Kind(); {
	case kind == rawjson.Array:
		for item := range v.Items() {
			// A short array of scalars may be a tuple, which has to stay whole.
			if depth == 0 || len(parts) >= items && len(v.Raw) > 64 {
				break
			}
			parts = append(parts, trimTo(item, depth-1))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case kind == rawjson.Object:
		for key, value := range v.Members() {
			if depth == 0 || len(parts) == members {
				break
			}
			parts = append(parts, string(key.Raw)+":"+trimTo(value, depth-1))
		}
		return "{" + strings.Join(parts, ",") + "}"
	case kind == rawjson.String && len(v.Raw) > maxExample/4:
		return `"1234"`
	}
	return string(v.Raw)
}

// children collects the examples' values by key, and the keys in order. The
// elements of arrays, and with merge all values, are under the key "".
func children(examples []rawjson.Value, merge bool) (keys []string, byKey map[string][]rawjson.Value) {
	const mostKeys = 2000
	byKey = map[string][]rawjson.Value{}
	put := func(key string, v rawjson.Value) {
		if _, ok := byKey[key]; !ok {
			keys, byKey[key] = append(keys, key), nil
		}
		if merge {
			key = ""
		}
		if v.Kind() != rawjson.Null && len(byKey[key]) < maxExamples {
			byKey[key] = append(byKey[key], v)
		}
	}
	for _, example := range examples {
		n := 0
		for key, value := range example.Members() {
			if n++; n > mostKeys || merge && n > maxExamples {
				break
			}
			put(key.Text(), value)
		}
		for item := range example.Items() {
			if n++; example.Kind() != rawjson.Array || n > maxExamples {
				break
			}
			put("", item)
		}
	}
	return keys, byKey
}

// examplesOf finds a field's examples as encoding/json would.
func examplesOf(f shape.Field, keys []string, byKey map[string][]rawjson.Value) []rawjson.Value {
	if examples, ok := byKey[f.Key]; ok {
		return examples
	}
	if i := slices.IndexFunc(keys, func(key string) bool { return strings.EqualFold(key, f.Key) }); i >= 0 {
		return byKey[keys[i]]
	}
	return nil
}

// fill returns a value for a type in which every field has one: from the
// examples where they have it, and made up where not.
func (g *generator) fill(typ int, options string, examples []rawjson.Value) string {
	return g.fillWithin(new(200), typ, options, examples, nil)
}

// fillWithin makes only so many values, since types that refer to each other
// have more paths than can be walked.
func (g *generator) fillWithin(budget *int, typ int, options string, examples []rawjson.Value, outer []int) string {
	if *budget--; *budget < 0 {
		return "null"
	}
	const deepest = 6
	t := g.typeOf(typ)
	if len(examples) > 0 && (t.Custom || t.Kind == shape.Leaf) {
		return trim(examples[0])
	}
	if t.Custom || slices.Contains(outer, typ) || len(outer) > deepest {
		return "null"
	}
	outer = append(outer, typ)
	keys, byKey := children(examples, t.Kind == shape.Map)
	switch t.Kind {
	case shape.Struct:
		var members []string
		size := 0
		for _, f := range t.Fields {
			if value := g.fillWithin(budget, f.Type, f.Options, examplesOf(f, keys, byKey), outer); value != "null" && size < maxFilled/2 {
				members, size = append(members, quote(f.Key)+":"+value), size+len(value)
			}
		}
		return "{" + strings.Join(members, ",") + "}"
	case shape.List:
		return "[" + g.fillWithin(budget, t.Elem, "", byKey[""], outer) + "]"
	case shape.Map:
		if key, ok := g.keyOf(t, keys); ok {
			return "{" + quote(key) + ":" + g.fillWithin(budget, t.Elem, "", byKey[""], outer) + "}"
		}
		return "{}"
	default:
		return madeUp(t, options, 0)
	}
}

// keyOf returns a key that a map takes: the one that value probes use, if it can.
func (g *generator) keyOf(t shape.Type, keys []string) (string, bool) {
	switch scalar := g.Shape[t.Key].Scalar; {
	case scalar == shape.String && !t.Custom:
		return "k", true
	case (scalar == shape.Int || scalar == shape.Uint) && !t.Custom:
		return "1", true
	case len(keys) > 0:
		return keys[0], true
	}
	return "", false
}

// madeUp returns the first or the second of two ordinary values for a leaf, or null.
func madeUp(t shape.Type, options string, which int) string {
	values, ok := map[shape.Scalar][2]string{
		shape.Bool: {"true", "false"}, shape.Int: {"7", "8"}, shape.Uint: {"7", "8"}, shape.Number: {"7", "8"},
		shape.Float: {"1.5", "2.5"}, shape.String: {`"a"`, `"b"`}, shape.Bytes: {`"YWJj"`, `"eA=="`},
		shape.Time: {`"2026-03-05T10:20:30Z"`, `"2027-01-01T00:00:00Z"`}, shape.Any: {`{"a":1}`, `{"b":2}`}, shape.Raw: {`{"a":1}`, "2"},
	}[t.Scalar]
	switch {
	case !ok:
		return "null"
	case isQuoted(t, options):
		return quote(values[which])
	}
	return values[which]
}

// isQuoted reports whether the tag option string applies.
func isQuoted(t shape.Type, options string) bool {
	return slices.Contains(strings.Split(options, ","), "string") && !t.Custom &&
		slices.Contains([]shape.Scalar{shape.Bool, shape.Int, shape.Uint, shape.Float, shape.String, shape.Number}, t.Scalar)
}

// quote returns a JSON string, with no more escapes than it needs.
func quote(text string) string {
	var b strings.Builder
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	_ = enc.Encode(text) // a string always encodes
	return strings.TrimSpace(b.String())
}
