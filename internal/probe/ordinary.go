package probe

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// Types that refer to each other have more paths than can be walked. So there are limits
// on how many values are built for one place and for a whole document, and on their depth.
const (
	maxValuesInPlace    = 200
	maxValuesInDocument = maxDocumentBytes / 8
	maxBuildDepth       = 6
)

// ordinaryValue returns a valid JSON value for a type, in which every field is filled. The
// leaves come from the examples where those have them, and are made up otherwise. It
// returns null if it knows no value. Options are the tag options of the field.
func (g *generator) ordinaryValue(typ int, options string, examples []rawjson.Value) string {
	builder := valueBuilder{g: g, valuesLeft: maxValuesInPlace}
	return builder.build(typ, options, examples, nil)
}

// A valueBuilder builds one ordinary value, of a limited number of parts.
type valueBuilder struct {
	g          *generator
	valuesLeft int
}

// build is like [generator.ordinaryValue]. Enclosing has the types that the value is inside.
func (b *valueBuilder) build(typ int, options string, examples []rawjson.Value, enclosing []int) string {
	if b.valuesLeft == 0 {
		return "null"
	}
	b.valuesLeft--
	return b.buildAs(b.g.typeOf(typ), typ, options, examples, enclosing)
}

// buildAs is like build, with t as the description of the type.
func (b *valueBuilder) buildAs(t shape.Type, typ int, options string, examples []rawjson.Value, enclosing []int) string {
	if len(examples) > 0 && (t.Custom || t.Kind == shape.Leaf) {
		return trim(examples[0])
	}
	if t.Custom || slices.Contains(enclosing, typ) || len(enclosing) > maxBuildDepth {
		return "null"
	}
	enclosing = append(enclosing, typ)
	children := childrenOf(examples, t)
	switch t.Kind {
	case shape.Struct:
		if t.Separate {
			t.Fields = b.g.firstScalarFields(t)
		}
		return b.buildStruct(t, children, enclosing)
	case shape.List:
		return "[" + b.build(t.Elem, "", children.elements(), enclosing) + "]"
	case shape.Map:
		key, ok := b.g.mapKey(t, children.keys)
		if !ok {
			return "{}"
		}
		return "{" + quote(key) + ":" + b.build(t.Elem, "", children.elements(), enclosing) + "}"
	default:
		return madeUpLeaf(t, options, firstChoice)
	}
}

// buildStruct leaves out the fields that have no value, and those for which there is no room.
func (b *valueBuilder) buildStruct(t shape.Type, children childExamples, enclosing []int) string {
	var members []string
	size := 0
	for _, f := range t.Fields {
		value := b.build(f.Type, f.Options, children.ofField(f), enclosing)
		if value != "null" && size < maxDocumentBytes/2 {
			members = append(members, quote(f.Key)+":"+value)
			size += len(value)
		}
	}
	return "{" + strings.Join(members, ",") + "}"
}

// firstScalarFields returns the fields that stand for a struct which has probes of its own.
func (g *generator) firstScalarFields(t shape.Type) []shape.Field {
	const most = 2
	var fields []shape.Field
	for _, f := range t.Fields {
		if g.Shape[f.Type].Kind == shape.Leaf && len(fields) < most {
			fields = append(fields, f)
		}
	}
	return fields
}

// mapKey returns a valid key for a map type. For string and integer keys it is the one that
// value probes use, so that both have the same paths. Other maps need a key from the examples.
func (g *generator) mapKey(t shape.Type, exampleKeys []string) (key string, ok bool) {
	keyType := g.Shape[t.Key]
	switch {
	case keyType.Scalar == shape.String && !t.Custom:
		return "k", true
	case isInteger(keyType) && !t.Custom:
		return "1", true
	case len(exampleKeys) > 0:
		return exampleKeys[0], true
	}
	return "", false
}

// Each scalar type has two made-up values, so that a probe can overwrite one with the other.
const (
	firstChoice = iota
	secondChoice
)

// madeUpLeaf returns one of two ordinary values for a scalar type, and null for other types.
func madeUpLeaf(t shape.Type, options string, choice int) string {
	valuesByScalar := map[shape.Scalar][2]string{
		shape.Bool:   {"true", "false"},
		shape.Int:    {"7", "8"},
		shape.Uint:   {"7", "8"},
		shape.Number: {"7", "8"},
		shape.Float:  {"1.5", "2.5"},
		shape.String: {`"a"`, `"b"`},
		shape.Bytes:  {`"YWJj"`, `"eA=="`},
		shape.Time:   {`"2026-03-05T10:20:30Z"`, `"2027-01-01T00:00:00Z"`},
		shape.Any:    {`{"a":1}`, `{"b":2}`},
		shape.Raw:    {`{"a":1}`, "2"},
	}
	values, ok := valuesByScalar[t.Scalar]
	if !ok {
		return "null"
	}
	if isQuoted(t, options) {
		return quote(values[choice])
	}
	return values[choice]
}

func isInteger(t shape.Type) bool { return t.Scalar == shape.Int || t.Scalar == shape.Uint }

// isQuoted reports whether a field has the tag option "string", and a type to which it applies.
func isQuoted(t shape.Type, options string) bool {
	quotable := []shape.Scalar{shape.Bool, shape.Int, shape.Uint, shape.Float, shape.String, shape.Number}
	hasOption := slices.Contains(strings.Split(options, ","), "string")
	return hasOption && !t.Custom && slices.Contains(quotable, t.Scalar)
}

// quote returns a JSON string, with no more escapes than it needs.
func quote(text string) string {
	var b strings.Builder
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	_ = enc.Encode(text) // a string always encodes
	return strings.TrimSpace(b.String())
}
