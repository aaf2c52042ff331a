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

// valuesOfEveryKind returns values of all JSON kinds. For most types, most of them are wrong.
func valuesOfEveryKind() []string {
	return []string{"true", "1", `"x"`, `"1"`, `"true"`, `"null"`, `""`, "[]", "[1]", "{}", `{"x":1}`}
}

// addFullSet adds every probe that applies to a place of type t.
func (m mutator) addFullSet(t shape.Type) {
	if t.Scalar != shape.Any && t.Scalar != shape.Raw {
		m.addValues(family.WrongKind.Plain(), valuesOfEveryKind()...)
	}
	m.addValues(family.MisspeltLiteral.Plain(), "nul", "nulll", "Null", "nuxl", "tru", "True", "trux", "fals", "falsey")
	m.addValues(family.WhiteSpace.Plain(), " \t\r\n"+m.ordinary+" \t\r\n", " null ")
	scalarSets := scalarTexts(t, m.options, m.ordinary)
	for _, set := range slices.Concat(scalarSets, m.containerTexts(t)) {
		m.addValues(set.family, set.texts...)
	}
	if len(scalarSets) > 0 && !isQuoted(t, m.options) {
		m.g.scalars = append(m.g.scalars, m)
	}

	alternatives := m.alternativeValues(t)
	m.addOverwrites(t, alternatives)
	if m.key != nil {
		m.addRepeatedKeys(alternatives)
		if *m.key != "" && !m.isMapValue {
			m.addSimilarKeys(alternatives[0])
		}
	}
}

// addOverwrites adds the probes that decode into a place that already holds a value.
func (m mutator) addOverwrites(t shape.Type, alternatives []string) {
	ordinary := m.document(m.ordinary)
	m.addIntoFilled(family.Null, ordinary, m.document("null"))
	for _, alternative := range alternatives {
		m.addIntoFilled(family.NewValue, ordinary, m.document(alternative))
	}
	if t.Scalar == shape.Any {
		m.addIntoInterfacePointer()
	}
	if t.Kind == shape.List {
		longer := arrayOf(m.firstElement(), 3)
		m.addIntoFilled(family.ShorterArray, m.document(longer), ordinary)
	}
}

// addIntoInterfacePointer adds probes that decode into an interface that holds a pointer,
// which encoding/json follows. They borrow the edit of the value probe that stores the pointer.
func (m mutator) addIntoInterfacePointer() {
	for _, p := range m.g.Values {
		if p.Path == m.path && len(p.Edits) == 1 && p.Edits[0].Value.Text == kit.PointerToInt {
			for _, value := range []string{"8", "null", `"x"`} {
				m.add(Probe{Family: family.InterfacePointer.Plain(), Edits: p.Edits, Input: m.document(value)})
			}
			return
		}
	}
}

// addIntoImplementations adds probes that decode into an interface with methods, while it holds
// a pointer to one of the user's types. encoding/json refuses anything else there but null.
func (m mutator) addIntoImplementations() {
	for _, p := range m.g.Values {
		if p.Path != m.path || p.Family != family.InterfaceImplementation.Plain() {
			continue
		}
		for _, value := range []string{"{}", "null"} {
			m.add(Probe{Family: family.InterfaceImplementation.As(family.IntoFilled), Edits: p.Edits, Input: m.document(value)})
		}
	}
}

// alternativeValues returns at least one more valid value for the place. Decoded over the
// ordinary value, they show what a library merges and what it replaces.
func (m mutator) alternativeValues(t shape.Type) []string {
	isObject := m.ordinary[0] == '{'
	madeUp := madeUpLeaf(t, m.options, secondChoice)
	switch {
	case isObject && t.Kind == shape.Map:
		value := m.g.ordinaryValue(t.Elem, "", nil)
		key, _ := m.g.mapKey(t, nil)
		return []string{
			"{}",
			`{"2":` + value + "}",
			"{" + quote(key) + ":" + emptied(value) + "}",
			"{" + quote(key) + ":null}",
		}
	case isObject && madeUp != "null":
		return []string{"{}", madeUp}
	case isObject:
		return []string{"{}"}
	case m.ordinary[0] == '[':
		return []string{"[]", "[null]", "[" + emptied(m.firstElement()) + "]"}
	case madeUp != "null":
		return []string{madeUp}
	}
	return []string{m.ordinary}
}

// firstElement returns the first element of the ordinary value, or null if it has none.
func (m mutator) firstElement() string {
	if v := asValue(m.ordinary); v.Kind() == rawjson.Array {
		for item := range v.Items() {
			return string(item.Raw)
		}
	}
	return "null"
}

// emptied returns {} for an object and [] for an array. It returns other values unchanged.
func emptied(value string) string {
	switch value[0] {
	case '{':
		return "{}"
	case '[':
		return "[]"
	}
	return value
}

// addRepeatedKeys adds the probes in which the key appears twice.
func (m mutator) addRepeatedKeys(alternatives []string) {
	first := m.member(m.ordinary)
	for _, second := range slices.Concat([]string{m.ordinary}, alternatives, []string{"null"}) {
		m.addMembers(family.RepeatedKey.Plain(), first+","+m.member(second))
	}
}

// addSimilarKeys adds the probes with keys that a library may or may not match to the field.
func (m mutator) addSimilarKeys(alternative string) {
	key := *m.key
	exact := m.member(m.ordinary)
	otherCase := quote(swapCase(key)) + ":" + alternative
	m.addMembers(family.KeyRepeatedInOtherCase.Plain(), exact+","+otherCase, otherCase+","+exact)
	m.addKeys(family.KeyInOtherCase.Plain(), strings.ToUpper(key), strings.ToLower(key), swapCase(key[:1])+key[1:])

	// Under Unicode case folding, the Kelvin sign equals k, and the long s equals s.
	folded := strings.NewReplacer("k", "\u212a", "K", "\u212a", "s", "ſ", "S", "ſ").Replace(key)
	m.addKeys(family.KeyUnicodeFolded.Plain(), folded)

	withoutSeparators := strings.NewReplacer("_", "", "-", "").Replace(key)
	m.addKeys(
		family.NearlyAKey.Plain(), key+"x", key[:len(key)-1], key+key, key[:1]+"_"+key[1:], withoutSeparators,
		" "+key, key+"\x00",
	)

	if key[0] <= unicode.MaxASCII {
		escapedFirst := fmt.Sprintf(`\u%04x`, key[0])
		restWithClosingQuote := quote(key[1:])[1:]
		m.addMembers(family.EscapedKey.Plain(), `"`+escapedFirst+restWithClosingQuote+":"+m.ordinary)
		m.addMembers(family.NearlyAKey.Plain(), `"`+escapedFirst+`":`+m.ordinary)
	}
}

// swapCase turns upper case into lower case, and lower case into upper case.
func swapCase(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsUpper(r) {
			return unicode.ToLower(r)
		}
		return unicode.ToUpper(r)
	}, text)
}
