package probe

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// A slot is a site in one frame, with an ordinary value that the baseline takes there.
type slot struct {
	site
	g          *generator
	frame      frame
	ordinary   string
	background int
}

// probeSite gives every site a few probes, and the first of each sort all.
func (g *generator) probeSite(s site) {
	t := g.typeOf(s.typ)
	ordinary := g.fill(s.typ, s.options, s.examples, nil)
	if t.Kind == shape.Struct && !t.Custom && len(ordinary) > 200 {
		ordinary = g.firstField(t, s.examples)
	}
	first := alone
	for s.hidden && first < frameCount && !g.Accepts(s.frames[first].around(s.member(ordinary))) {
		first++
	}
	// If the baseline takes none, all that is left to compare is who refuses.
	at := g.open(s, s.frames[first%frameCount], ordinary)

	at.try("null", "null")
	if s.key != nil && !s.mapValue {
		at.tryKeys(recased, swapCase(*s.key))
	}
	if !g.quota.Grants(sortOf(s, t)) {
		if families := scalarFamilies(t, s.options, ordinary); len(families) > 0 {
			at.try(families[0].name, families[0].values[0])
		}
		return
	}

	at.all(t)
	if beside := s.frames[withScalars]; first == alone && beside != at.frame {
		at = g.open(s, beside, ordinary)
		at.try("null", "null")
		at.try(wrongKind, wrongKinds()...)
	}
	if s.key != nil {
		// A neighbour's comma goes with the member.
		without := strings.TrimSuffix(at.frame.before, ",") + at.frame.after
		if strings.HasSuffix(at.frame.before, "{") {
			without = at.frame.before + strings.TrimPrefix(at.frame.after, ",")
		}
		at.add(Probe{Family: "a missing key", Input: []byte(without)})
		at.add(Probe{Family: "a missing key" + intoFilled, Base: at.document(ordinary), Input: []byte(without)})
	}
}

// sortOf tells apart what a library is likely to have different code for.
func sortOf(s site, t shape.Type) string {
	sort := fmt.Sprint(t.Kind, t.Scalar, t.Bits, t.Len != nil, s.options, s.key != nil, s.mapValue, s.root, s.hidden)
	if t.Custom || t.Scalar == shape.Text {
		sort += t.Name
	}
	if t.Custom && len(s.examples) > 0 {
		sort += string(s.examples[0].Kind())
	}
	if t.Kind == shape.Struct {
		// Libraries pick a way to match keys by how many there are.
		sort += fmt.Sprint(len(t.Fields) > 8, len(t.Fields) > 16, len(t.NearKeys) > 0)
	}
	return sort
}

// firstField returns a short object for a large struct.
func (g *generator) firstField(t shape.Type, examples []rawjson.Value) string {
	keys, byKey := children(examples, false)
	for _, f := range t.Fields {
		if value := g.fill(f.Type, f.Options, examplesOf(f, keys, byKey), nil); value != "null" && len(value) < 100 {
			return "{" + quote(f.Key) + ":" + value + "}"
		}
	}
	return "{}"
}

// open adds the probe that the others in a slot are told from.
func (g *generator) open(s site, f frame, ordinary string) slot {
	at := slot{site: s, g: g, frame: f, ordinary: ordinary}
	at.background = at.add(Probe{Family: "an ordinary value", Input: at.document(ordinary), Fills: ordinary != "null"})
	return at
}

func (at slot) document(value string) []byte { return []byte(at.frame.around(at.member(value))) }

func (at slot) add(p Probe) int {
	p.Path, p.Background = at.path, at.background
	// What an unmarshaler keeps to itself can be set only by decoding.
	if t := at.g.typeOf(at.typ); (at.hidden || t.Scalar == shape.Text) && p.Base == nil && p.Edits == nil {
		if _, err := rawjson.Parse(p.Input); err == nil {
			at.g.addValue(p)
		}
	}
	return at.g.add(p)
}

// addValue adds the value that a document decodes to, under the same background.
func (g *generator) addValue(p Probe) {
	if g.valueOf == nil {
		g.valueOf = map[int]int{}
	}
	g.plan.Values = append(g.plan.Values, Probe{
		Family: "what is decoded from " + p.Family, Path: p.Path, Base: p.Input, Fills: p.Fills, Random: p.Random, Background: g.valueOf[p.Background],
	})
	g.valueOf[len(g.plan.Documents)+1] = len(g.plan.Values)
}

// try adds a probe for each value.
func (at slot) try(family string, values ...string) {
	for _, value := range values {
		at.add(Probe{Family: family, Input: at.document(value)})
	}
}

// tryMembers adds a probe for each text that stands in place of the key and its value.
func (at slot) tryMembers(family string, members ...string) {
	for _, member := range members {
		at.add(Probe{Family: family, Input: []byte(at.frame.around(member))})
	}
}

func (at slot) tryKeys(family string, keys ...string) {
	for _, key := range slices.Compact(keys) {
		if key != *at.key {
			at.tryMembers(family, quote(key)+":"+at.ordinary)
		}
	}
}

const (
	recased    = "a key in another case"
	wrongKind  = "a value of the wrong kind"
	repeated   = "a repeated key"
	intoFilled = ", decoded into a value that is already filled"
)

func wrongKinds() []string {
	return []string{"true", "1", `"x"`, `"1"`, `"true"`, `"null"`, `""`, "[]", "[1]", "{}", `{"x":1}`}
}

func (at slot) all(t shape.Type) {
	if t.Scalar != shape.Any && t.Scalar != shape.Raw {
		at.try(wrongKind, wrongKinds()...)
	}
	at.try("a misspelt true, false or null", "nul", "nulll", "Null", "nuxl", "tru", "True", "trux", "fals", "falsey")
	at.try("white space around a value", " \t\r\n"+at.ordinary+" \t\r\n", " null ")
	families := scalarFamilies(t, at.options, at.ordinary)
	for _, f := range slices.Concat(families, at.containerFamilies(t)) {
		at.try(f.name, f.values...)
	}
	if len(families) > 0 && !isQuoted(t, at.options) {
		at.g.scalars = append(at.g.scalars, at)
	}

	base, others := at.document(at.ordinary), at.others(t)
	at.add(Probe{Family: "null" + intoFilled, Base: base, Input: at.document("null")})
	for _, other := range others {
		at.add(Probe{Family: "another value" + intoFilled, Base: base, Input: at.document(other)})
	}
	if t.Kind == shape.List {
		longer := "[" + strings.Repeat(at.element()+",", 2) + at.element() + "]"
		at.add(Probe{Family: "a shorter array" + intoFilled, Base: at.document(longer), Input: base})
	}
	if at.key != nil {
		at.keys(others)
	}
}

// others returns valid values that overlap with the ordinary one in part, to
// show what is merged and what is replaced.
func (at slot) others(t shape.Type) []string {
	switch at.ordinary[0] {
	case '{':
		others := []string{"{}", madeUp(t, at.options, 1)}
		if t.Kind == shape.Map {
			value := at.g.fill(t.Elem, "", nil, nil)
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
	at.tryMembers(repeated, member+","+member)
	for _, other := range append(others, "null") {
		at.tryMembers(repeated, member+","+at.member(other))
	}
	if key == "" || at.mapValue {
		return
	}
	at.tryMembers("a key that is repeated in another case", member+","+quote(swapCase(key))+":"+others[0], quote(swapCase(key))+":"+others[0]+","+member)
	at.tryKeys(recased, strings.ToUpper(key), strings.ToLower(key), swapCase(key[:1])+key[1:])
	// The Kelvin sign and the long s fold to k and s.
	at.tryKeys("a key that is the same only under Unicode case folding", strings.NewReplacer("k", "\u212a", "K", "\u212a", "s", "ſ", "S", "ſ").Replace(key))
	at.tryKeys("a key that is nearly a field's", key+"x", key[:len(key)-1], key+key, key[:1]+"_"+key[1:], strings.NewReplacer("_", "", "-", "").Replace(key), " "+key, key+"\x00")
	if key[0] < 0x80 {
		at.tryMembers("a key with an escape", fmt.Sprintf(`"\u%04x%s:%s`, key[0], quote(key[1:])[1:], at.ordinary))
		at.tryMembers("a key that is nearly a field's", fmt.Sprintf(`"\u%04x":%s`, key[0], at.ordinary))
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
