package probe

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
)

func malformedStructure() textSet {
	return newTextSet(family.MalformedStructure,
		"[1,]", "[,1]", "[1 2]", "[1,,2]", "[1}", "[", `{"a":1,}`, `{,"a":1}`, `{"a" 1}`, `{"a":}`, `{"a"}`, `{a:1}`,
		`{1:1}`, `{"a":1 "b":2}`, `{"a"::1}`, `{"a":1]`, "[tru]", "[1/**/]",
	)
}

// nestedValues returns valid arrays and objects, from empty to very deep.
func nestedValues() textSet {
	deep := func(levels int) string {
		return strings.Repeat(`[{"a":`, levels/2) + "1" + strings.Repeat("}]", levels/2)
	}
	return newTextSet(family.DeepNesting,
		`{ "b" : [ 1 , { } , [ ] ] , "a" : "]}\"\\" }`, "[]", "{}", "[null,true,false]", `{"":0}`, deep(40), deep(600),
	)
}

// containerTexts returns the unusual texts for a place that holds an array or an object.
func (m mutator) containerTexts(t shape.Type) []textSet {
	switch {
	case t.Scalar == shape.Any || t.Scalar == shape.Raw:
		return []textSet{newTextSet(family.RepeatedKey, `{"a":1,"a":2}`, `{"a":{"b":1},"a":{"c":2}}`)}
	case m.ordinary[0] == '[':
		return arrayTexts(m.firstElement(), t.Len)
	case m.ordinary[0] != '{':
		return nil
	}

	// inner is the text between the braces. It must have a member for the mistakes to apply to.
	inner := m.ordinary[1 : len(m.ordinary)-1]
	if inner == "" {
		inner = `"member":1`
	}
	sets := []textSet{
		newTextSet(family.EmptyObject, "{}", "{ \n}"),
		newTextSet(family.MalformedObject,
			"{"+inner+",}", "{,"+inner+"}", "{,}", "{"+inner+",,"+inner+"}", "{"+inner+" "+inner+"}", "{"+inner+"]",
			"{"+strings.Replace(inner, `":`, `" `, 1)+"}", "{"+strings.Replace(inner, `":`, `"::`, 1)+"}",
			"{"+strings.Replace(inner, `"`, "", 2)+"}", "{"+strings.Replace(inner, `"`, "'", 2)+"}", "{null:1}",
		),
		newTextSet(family.Comment, "{/* a */"+inner+"}", "{"+inner+"// a\n}"),
		newTextSet(family.IllegalWhiteSpace, "{\f"+inner+"}", "{"+inner+"\u00a0}", "{\x00"+inner+"}", "{"+inner+"\v}"),
	}
	if t.Kind == shape.Map {
		return append(sets, m.mapKeyTexts(t)...)
	}
	return append(sets, unknownKeyTexts(inner, t.NearKeys)...)
}

// arrayOf returns a JSON array of n copies of an element.
func arrayOf(element string, n int) string {
	return "[" + strings.Join(slices.Repeat([]string{element}, n), ",") + "]"
}

// arrayTexts returns unusual arrays of an element. Length is that of a Go array, or nil for a slice.
func arrayTexts(element string, length *int) []textSet {
	sets := []textSet{
		newTextSet(family.NullElement, "[null]", "["+element+",null,"+element+"]"),
		newTextSet(family.MalformedArray,
			"["+element+",]",
			"[,"+element+"]",
			"[,]",
			"["+element+" "+element+"]",
			"["+element+",,"+element+"]",
			"["+element+"}",
		),
	}
	if length == nil {
		const maxCount, maxBytes = 32, 4000
		many := 1 + min(maxCount, maxBytes/len(element))
		return append(sets,
			newTextSet(family.EmptyArray, "[]", "[ \n]"),
			newTextSet(family.LongerArray, arrayOf(element, 2), arrayOf(element, 5), arrayOf(element, many)),
		)
	}

	const maxLength = 100
	n := min(*length, maxLength)
	oneTooFew := arrayOf(element, max(n-1, 0))
	oneTooMany := arrayOf(element, n+1)
	unclosed := strings.TrimSuffix(oneTooMany, "]")
	return append(sets,
		newTextSet(family.ArrayOfRightLength, arrayOf(element, n)),
		newTextSet(family.ArrayOfWrongLength, "[]", oneTooFew, oneTooMany, arrayOf(element, n+9)),
		newTextSet(family.MalformedExtraElement, unclosed+",tru]", unclosed+",01]"),
	)
}

// mapKeyTexts returns objects for a map: with one unusual key each, and with several entries.
func (m mutator) mapKeyTexts(t shape.Type) []textSet {
	value := m.g.ordinaryValue(t.Elem, "", nil)
	sets := unusualKeys(m.g.Shape[t.Key])
	setVariant(sets, family.MapKey)
	rewriteTexts(sets, func(key string) string { return "{" + key + ":" + value + "}" })

	// A decoder that reuses one variable for all entries carries fields from each into the next.
	severalEntries := `{"1":` + value + `,"2":` + emptied(value) + `,"3":null}`
	return append(sets, newTextSet(family.SeveralMapEntries, severalEntries))
}

// unusualKeys returns unusual texts for the key of a map.
func unusualKeys(keyType shape.Type) []textSet {
	empty := newTextSet(family.EmptyString, `""`)
	if !isInteger(keyType) {
		return append(stringTexts(), empty)
	}
	sets := integerTexts(keyType.Bits, keyType.Scalar == shape.Int)
	sets = append(sets, malformedNumbers(), newTextSet(family.Word, "a", "null", " 1"))
	rewriteTexts(sets, quote)
	return append(sets, newTextSet(family.EscapedOrUnquotedNumber, `"\u0031"`, "1"), empty)
}

// unknownKeyTexts returns objects that have the members in inner, and one more whose key
// matches no field. Libraries skip such a value with separate code, which often checks less.
// NearKeys are keys that a library might wrongly match to a field.
func unknownKeyTexts(inner string, nearKeys []string) []textSet {
	// At first, the sets hold only the extra members.
	sets := []textSet{
		newTextSet(family.UnknownKey,
			`"unknown":1`, `"unknown":null`, `"unknown":-1.5E+3`, `"unknown":true`,
			`"":1`, `"un\"kn\\own":1`, `"é":1`,
		),
		newTextSet(family.UnknownKeyRepeated, `"unknown":1,"unknown":2`),
		newTextSet(family.UnknownKeyMalformed, `"un\qknown":1`, "\"un\nknown\":1"),
		newTextSet(family.UnknownKeyInvalidUTF8, "\"\xff\":1", `"\ud800":1`),
	}
	for _, nearKey := range nearKeys {
		sets = append(sets, fieldNameAsKey(nearKey))
	}
	misspelt := newTextSet(family.MisspeltLiteral, "nul", "tru", "trux", "falsey", "undefined")
	skipped := append(stringTexts(), malformedNumbers(), malformedStructure(), nestedValues(), misspelt)
	skipped = append(skipped, newTextSet(family.NumberBeyondRange, "1e400"))
	setVariant(skipped, family.Skipped)
	rewriteTexts(skipped, func(value string) string { return `"unknown":` + value })
	sets = append(sets, skipped...)

	// Every extra member is tried at the start of the object, and the first of each set at the end too.
	for i, set := range sets {
		var objects []string
		for _, member := range set.texts {
			objects = append(objects, "{"+member+","+inner+"}")
		}
		objects = append(objects, "{"+inner+","+set.texts[0]+"}")
		sets[i].texts = objects
	}
	return sets
}

// fieldNameAsKey returns members with a key that matches no field, and a value of each kind.
func fieldNameAsKey(nearKey string) textSet {
	key := quote(nearKey)
	return newTextSet(family.FieldNameAsKey, key+":1", key+`:"a"`, key+":true", key+":{}")
}
