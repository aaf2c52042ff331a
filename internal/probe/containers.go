package probe

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/shape"
)

func malformedStructure() family {
	return family{"a malformed array or object", []string{
		"[1,]", "[,1]", "[1 2]", "[1,,2]", "[1}", "[", `{"a":1,}`, `{,"a":1}`, `{"a" 1}`, `{"a":}`, `{"a"}`, `{a:1}`, `{1:1}`,
		`{"a":1 "b":2}`, `{"a"::1}`, `{"a":1]`, "[tru]", "[1/**/]",
	}}
}

func nested() family {
	deep := func(n int) string { return strings.Repeat(`[{"a":`, n/2) + "1" + strings.Repeat("}]", n/2) }
	return family{"nested values", []string{
		`{ "b" : [ 1 , { } , [ ] ] , "a" : "]}\"\\" }`, "[]", "{}", "[null,true,false]", `{"":0}`, deep(40), deep(600),
	}}
}

// containerFamilies returns the awkward texts for an array or an object.
func (at slot) containerFamilies(t shape.Type) []family {
	switch {
	case t.Scalar == shape.Any || t.Scalar == shape.Raw:
		return []family{{repeated, []string{`{"a":1,"a":2}`, `{"a":{"b":1},"a":{"c":2}}`}}}
	case at.ordinary[0] == '[':
		return arrayFamilies(at.element(), t.Len)
	case at.ordinary[0] != '{':
		return nil
	}

	inner := at.ordinary[1 : len(at.ordinary)-1]
	if inner == "" {
		inner = `"unknown":1`
	}
	families := []family{
		{"an empty object", []string{"{}", "{ \n}"}},
		{"a malformed object", []string{
			"{" + inner + ",}", "{," + inner + "}", "{,}", "{" + inner + ",," + inner + "}", "{" + inner + " " + inner + "}", "{" + inner + "]",
			"{" + strings.Replace(inner, `":`, `" `, 1) + "}", "{" + strings.Replace(inner, `":`, `"::`, 1) + "}",
			"{" + strings.Replace(inner, `"`, "", 2) + "}", "{" + strings.Replace(inner, `"`, "'", 2) + "}", "{null:1}",
		}},
		{"a comment", []string{"{/* a */" + inner + "}", "{" + inner + "// a\n}"}},
		{"white space that JSON does not allow", []string{"{\f" + inner + "}", "{" + inner + "\u00a0}", "{\x00" + inner + "}", "{" + inner + "\v}"}},
	}
	if t.Kind == shape.Map {
		return append(families, at.mapKeyFamilies(t)...)
	}
	return append(families, skippedFamilies(inner, t.NearKeys)...)
}

func arrayFamilies(element string, length *int) []family {
	of := func(n int) string { return "[" + strings.TrimSuffix(strings.Repeat(element+",", n), ",") + "]" }
	families := []family{
		{"an array with null in it", []string{"[null]", "[" + element + ",null," + element + "]"}},
		{"a malformed array", []string{
			"[" + element + ",]", "[," + element + "]", "[,]", "[" + element + " " + element + "]", "[" + element + ",," + element + "]", "[" + element + "}",
		}},
	}
	if length == nil {
		return append(families, family{"an empty array", []string{"[]", "[ \n]"}}, family{"a longer array", []string{of(2), of(5), of(1 + min(32, 4000/len(element)))}})
	}
	n := min(*length, 100)
	return append(families,
		family{"an array of its type's length", []string{of(n)}},
		family{"an array that is shorter or longer than its type", []string{"[]", of(max(n-1, 0)), of(n + 1), of(n + 9)}},
		family{"a malformed value beyond an array's length", []string{strings.TrimSuffix(of(n+1), "]") + ",tru]", strings.TrimSuffix(of(n+1), "]") + ",01]"}})
}

func (at slot) mapKeyFamilies(t shape.Type) []family {
	value, keyType := at.g.fill(t.Elem, "", nil), at.g.Shape[t.Key]
	families := stringFamilies()
	if keyType.Scalar == shape.Int || keyType.Scalar == shape.Uint {
		families = append(integerFamilies(keyType.Bits, keyType.Scalar == shape.Int), malformedNumbers(), family{"a word", []string{"a", "null", " 1"}})
		for _, f := range families {
			for i, key := range f.values {
				f.values[i] = quote(key)
			}
		}
		families = append(families, family{"an escaped or unquoted number", []string{`"\u0031"`, "1"}})
	}
	families = append(families, family{"an empty string", []string{`""`}})
	for i, f := range families {
		families[i].name += AsKey
		for j, key := range f.values {
			f.values[j] = "{" + key + ":" + value + "}"
		}
	}
	// A decoder that reuses its element carries one entry's fields into the next.
	return append(families, family{"a map with several entries", []string{`{"1":` + value + `,"2":` + emptied(value) + `,"3":null}`}})
}

// skippedFamilies returns objects with a key that has no field. Libraries skip
// its value with other code than they read it with, and often check less.
func skippedFamilies(inner string, nearKeys []string) []family {
	var families []family
	with := func(name string, members ...string) {
		f := family{name: name}
		for _, member := range members {
			f.values = append(f.values, "{"+member+","+inner+"}")
		}
		f.values = append(f.values, "{"+inner+","+members[0]+"}")
		families = append(families, f)
	}
	with("an unknown key", `"unknown":1`, `"unknown":null`, `"unknown":-1.5E+3`, `"unknown":1e400`, `"unknown":true`, `"":1`, `"un\"kn\\own":1`, `"é":1`)
	with("an unknown key that is repeated", `"unknown":1,"unknown":2`)
	with("an unknown key that is malformed", `"un\qknown":1`, "\"un\nknown\":1")
	with("an unknown key that is not valid UTF-8", "\"\xff\":1", `"\ud800":1`)
	for _, key := range nearKeys {
		with("the name of a field that does not have it as its key", quote(key)+":1", quote(key)+`:"a"`, quote(key)+":true", quote(key)+":{}")
	}
	words := family{"a misspelt true, false or null", []string{"nul", "tru", "trux", "falsey", "undefined"}}
	for _, f := range slices.Concat(stringFamilies(), []family{malformedNumbers(), malformedStructure(), nested(), words}) {
		for i, value := range f.values {
			f.values[i] = `"unknown":` + value
		}
		with(f.name+Skipped, f.values...)
	}
	return families
}
