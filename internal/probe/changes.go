package probe

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	kit "github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/rawjson"
)

func wrongKinds() []string {
	return []string{"true", "1", `"x"`, `"1"`, `"true"`, `"null"`, `""`, "[]", "[1]", "{}", `{"x":1}`}
}

func (at slot) all(t shape.Type) {
	if t.Scalar != shape.Any && t.Scalar != shape.Raw {
		at.try(family.WrongKind.Plain(), wrongKinds()...)
	}
	at.try(family.MisspeltLiteral.Plain(), "nul", "nulll", "Null", "nuxl", "tru", "True", "trux", "fals", "falsey")
	at.try(family.WhiteSpace.Plain(), " \t\r\n"+at.ordinary+" \t\r\n", " null ")
	families := scalarFamilies(t, at.options, at.ordinary)
	for _, f := range slices.Concat(families, at.containerFamilies(t)) {
		at.try(f.family, f.values...)
	}
	if len(families) > 0 && !isQuoted(t, at.options) {
		at.g.scalars = append(at.g.scalars, at)
	}

	base, others := at.document(at.ordinary), at.others(t)
	at.add(Probe{Family: family.Null.As(family.IntoFilled), Base: base, Input: at.document("null")})
	for _, other := range others {
		at.add(Probe{Family: family.NewValue.As(family.IntoFilled), Base: base, Input: at.document(other)})
	}
	if t.Scalar == shape.Any {
		at.intoPointer()
	}
	if t.Kind == shape.List {
		longer := "[" + strings.Repeat(at.element()+",", 2) + at.element() + "]"
		at.add(Probe{Family: family.ShorterArray.As(family.IntoFilled), Base: at.document(longer), Input: base})
	}
	if at.key != nil {
		at.keys(others)
	}
}

// intoPointer decodes into an interface that holds a pointer, which encoding/json follows.
func (at slot) intoPointer() {
	for _, p := range at.g.Values {
		if p.Path == at.path && len(p.Edits) == 1 && p.Edits[0].Value.Text == kit.PointerToInt {
			for _, value := range []string{"8", "null", `"x"`} {
				at.add(Probe{Family: family.InterfacePointer.Plain(), Edits: p.Edits, Input: at.document(value)})
			}
			return
		}
	}
}

// others returns valid values that overlap with the ordinary one in part, to
// show what is merged and what is replaced.
func (at slot) others(t shape.Type) []string {
	switch at.ordinary[0] {
	case '{':
		others := []string{"{}", madeUp(t, at.options, 1)}
		if t.Kind == shape.Map {
			value := at.g.fill(t.Elem, "", nil)
			key, _ := at.g.keyOf(t, nil)
			others[1] = `{"2":` + value + "}"
			others = append(others, "{"+quote(key)+":"+emptied(value)+"}", "{"+quote(key)+":null}")
		}
		return slices.DeleteFunc(others, func(other string) bool { return other == "null" })
	case '[':
		return []string{"[]", "[null]", "[" + emptied(at.element()) + "]"}
	}
	if other := madeUp(t, at.options, 1); other != "null" {
		return []string{other}
	}
	return []string{at.ordinary}
}

// element returns the first element of the ordinary value, if that is an array.
func (at slot) element() string {
	if v := (rawjson.Value{Raw: []byte(at.ordinary)}); v.Kind() == rawjson.Array {
		for item := range v.Items() {
			return string(item.Raw)
		}
	}
	return "null"
}

func emptied(value string) string {
	if value[0] == '{' || value[0] == '[' {
		return value[:1] + value[len(value)-1:]
	}
	return value
}

func (at slot) keys(others []string) {
	key := *at.key
	member := at.member(at.ordinary)
	at.tryMembers(family.RepeatedKey.Plain(), member+","+member)
	for _, other := range append(others, "null") {
		at.tryMembers(family.RepeatedKey.Plain(), member+","+at.member(other))
	}
	if key == "" || at.mapValue {
		return
	}
	at.tryMembers(family.KeyRepeatedInOtherCase.Plain(), member+","+quote(swapCase(key))+":"+others[0], quote(swapCase(key))+":"+others[0]+","+member)
	at.tryKeys(family.KeyInOtherCase.Plain(), strings.ToUpper(key), strings.ToLower(key), swapCase(key[:1])+key[1:])
	// The Kelvin sign and the long s fold to k and s.
	at.tryKeys(family.KeyUnicodeFolded.Plain(), strings.NewReplacer("k", "\u212a", "K", "\u212a", "s", "ſ", "S", "ſ").Replace(key))
	at.tryKeys(family.NearlyAKey.Plain(), key+"x", key[:len(key)-1], key+key, key[:1]+"_"+key[1:], strings.NewReplacer("_", "", "-", "").Replace(key), " "+key, key+"\x00")
	if key[0] < 0x80 {
		at.tryMembers(family.EscapedKey.Plain(), fmt.Sprintf(`"\u%04x%s:%s`, key[0], quote(key[1:])[1:], at.ordinary))
		at.tryMembers(family.NearlyAKey.Plain(), fmt.Sprintf(`"\u%04x":%s`, key[0], at.ordinary))
	}
}

func swapCase(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsUpper(r) {
			return unicode.ToLower(r)
		}
		return unicode.ToUpper(r)
	}, text)
}
