package probe

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
)

func malformedStructure() valueSet {
	return valueSet{family.MalformedStructure.Plain(), []string{
		"[1,]", "[,1]", "[1 2]", "[1,,2]", "[1}", "[", `{"a":1,}`, `{,"a":1}`, `{"a" 1}`, `{"a":}`, `{"a"}`, `{a:1}`, `{1:1}`,
		`{"a":1 "b":2}`, `{"a"::1}`, `{"a":1]`, "[tru]", "[1/**/]",
	}}
}

func nested() valueSet {
	deep := func(n int) string { return strings.Repeat(`[{"a":`, n/2) + "1" + strings.Repeat("}]", n/2) }
	return valueSet{family.DeepNesting.Plain(), []string{
		`{ "b" : [ 1 , { } , [ ] ] , "a" : "]}\"\\" }`, "[]", "{}", "[null,true,false]", `{"":0}`, deep(40), deep(600),
	}}
}

// containerFamilies returns the awkward texts for an array or an object.
func (at slot) containerFamilies(t shape.Type) []valueSet {
	switch {
	case t.Scalar == shape.Any || t.Scalar == shape.Raw:
		return []valueSet{{family.RepeatedKey.Plain(), []string{`{"a":1,"a":2}`, `{"a":{"b":1},"a":{"c":2}}`}}}
	case at.ordinary[0] == '[':
		return arrayFamilies(at.element(), t.Len)
	case at.ordinary[0] != '{':
		return nil
	}

	inner := at.ordinary[1 : len(at.ordinary)-1]
	if inner == "" {
		inner = `"unknown":1`
	}
	families := []valueSet{
		{family.EmptyObject.Plain(), []string{"{}", "{ \n}"}},
		{family.MalformedObject.Plain(), []string{
			"{" + inner + ",}", "{," + inner + "}", "{,}", "{" + inner + ",," + inner + "}", "{" + inner + " " + inner + "}", "{" + inner + "]",
			"{" + strings.Replace(inner, `":`, `" `, 1) + "}", "{" + strings.Replace(inner, `":`, `"::`, 1) + "}",
			"{" + strings.Replace(inner, `"`, "", 2) + "}", "{" + strings.Replace(inner, `"`, "'", 2) + "}", "{null:1}",
		}},
		{family.Comment.Plain(), []string{"{/* a */" + inner + "}", "{" + inner + "// a\n}"}},
		{family.IllegalWhiteSpace.Plain(), []string{"{\f" + inner + "}", "{" + inner + "\u00a0}", "{\x00" + inner + "}", "{" + inner + "\v}"}},
	}
	if t.Kind == shape.Map {
		return append(families, at.mapKeyFamilies(t)...)
	}
	return append(families, skippedFamilies(inner, t.NearKeys)...)
}

func arrayFamilies(element string, length *int) []valueSet {
	of := func(n int) string { return "[" + strings.TrimSuffix(strings.Repeat(element+",", n), ",") + "]" }
	families := []valueSet{
		{family.NullElement.Plain(), []string{"[null]", "[" + element + ",null," + element + "]"}},
		{family.MalformedArray.Plain(), []string{
			"[" + element + ",]", "[," + element + "]", "[,]", "[" + element + " " + element + "]", "[" + element + ",," + element + "]", "[" + element + "}",
		}},
	}
	if length == nil {
		return append(families, valueSet{family.EmptyArray.Plain(), []string{"[]", "[ \n]"}}, valueSet{family.LongerArray.Plain(), []string{of(2), of(5), of(1 + min(32, 4000/len(element)))}})
	}
	n := min(*length, 100)
	return append(families,
		valueSet{family.ArrayOfRightLength.Plain(), []string{of(n)}},
		valueSet{family.ArrayOfWrongLength.Plain(), []string{"[]", of(max(n-1, 0)), of(n + 1), of(n + 9)}},
		valueSet{family.MalformedExtraElement.Plain(), []string{strings.TrimSuffix(of(n+1), "]") + ",tru]", strings.TrimSuffix(of(n+1), "]") + ",01]"}})
}

func (at slot) mapKeyFamilies(t shape.Type) []valueSet {
	value, keyType := at.g.fill(t.Elem, "", nil), at.g.Shape[t.Key]
	families := stringFamilies()
	if keyType.Scalar == shape.Int || keyType.Scalar == shape.Uint {
		families = append(integerFamilies(keyType.Bits, keyType.Scalar == shape.Int), malformedNumbers(), valueSet{family.Word.Plain(), []string{"a", "null", " 1"}})
		for _, f := range families {
			for i, key := range f.values {
				f.values[i] = quote(key)
			}
		}
		families = append(families, valueSet{family.EscapedOrUnquotedNumber.Plain(), []string{`"\u0031"`, "1"}})
	}
	families = append(families, valueSet{family.EmptyString.Plain(), []string{`""`}})
	for i, f := range families {
		families[i].family.Variant = family.MapKey
		for j, key := range f.values {
			f.values[j] = "{" + key + ":" + value + "}"
		}
	}
	// A decoder that reuses its element carries one entry's fields into the next.
	return append(families, valueSet{family.SeveralMapEntries.Plain(), []string{`{"1":` + value + `,"2":` + emptied(value) + `,"3":null}`}})
}

// skippedFamilies returns objects with a key that has no field. Libraries skip
// its value with other code than they read it with, and often check less.
func skippedFamilies(inner string, nearKeys []string) []valueSet {
	var families []valueSet
	with := func(of family.Family, members ...string) {
		f := valueSet{family: of}
		for _, member := range members {
			f.values = append(f.values, "{"+member+","+inner+"}")
		}
		f.values = append(f.values, "{"+inner+","+members[0]+"}")
		families = append(families, f)
	}
	with(family.UnknownKey.Plain(), `"unknown":1`, `"unknown":null`, `"unknown":-1.5E+3`, `"unknown":1e400`, `"unknown":true`, `"":1`, `"un\"kn\\own":1`, `"é":1`)
	with(family.UnknownKeyRepeated.Plain(), `"unknown":1,"unknown":2`)
	with(family.UnknownKeyMalformed.Plain(), `"un\qknown":1`, "\"un\nknown\":1")
	with(family.UnknownKeyInvalidUTF8.Plain(), "\"\xff\":1", `"\ud800":1`)
	for _, key := range nearKeys {
		with(family.FieldNameAsKey.Plain(), quote(key)+":1", quote(key)+`:"a"`, quote(key)+":true", quote(key)+":{}")
	}
	words := valueSet{family.MisspeltLiteral.Plain(), []string{"nul", "tru", "trux", "falsey", "undefined"}}
	for _, f := range slices.Concat(stringFamilies(), []valueSet{malformedNumbers(), malformedStructure(), nested(), words}) {
		for i, value := range f.values {
			f.values[i] = `"unknown":` + value
		}
		with(f.family.Code.As(family.Skipped), f.values...)
	}
	return families
}
