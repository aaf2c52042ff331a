package probe

import (
	"fmt"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// probeSite gives every site a few probes, and the first of each sort all.
func (g *generator) probeSite(s site) {
	t := g.typeOf(s.typ)
	ordinary := g.fill(s.typ, s.options, s.examples)
	if t.Kind == shape.Struct && !t.Custom && len(ordinary) > 200 {
		ordinary = g.firstField(t, s.examples)
	}
	if ordinary == "null" && (t.Custom || t.Scalar == shape.Text) {
		ordinary = g.guess(s)
	}
	first := alone
	for s.hidden && first < frameCount && !g.Accepts(s.frames[first].around(s.member(ordinary))) {
		first++
	}
	sort := g.sortOf(s, t)
	granted := g.quota.Grants(sort)
	if !granted && !s.hidden {
		s.sort = sort
	}
	// If the baseline takes none, all that is left to compare is who refuses.
	at := g.open(s, s.frames[first%frameCount], ordinary)

	at.try(family.Null.Plain(), "null")
	if s.key != nil && !s.mapValue {
		at.tryKeys(family.KeyInOtherCase.Plain(), swapCase(*s.key))
	}
	if !granted {
		if families := scalarFamilies(t, s.options, ordinary); len(families) > 0 {
			at.try(families[0].family, families[0].values[0])
		}
		return
	}

	at.all(t)
	if beside := s.frames[withScalars]; first == alone && beside != at.frame {
		at = g.open(s, beside, ordinary)
		at.try(family.Null.Plain(), "null")
		at.try(family.WrongKind.Plain(), wrongKinds()...)
	}
	if s.key != nil {
		// A neighbour's comma goes with the member.
		without := strings.TrimSuffix(at.frame.before, ",") + at.frame.after
		if strings.HasSuffix(at.frame.before, "{") {
			without = at.frame.before + strings.TrimPrefix(at.frame.after, ",")
		}
		at.add(Probe{Family: family.MissingKey.Plain(), Input: []byte(without)})
		at.add(Probe{Family: family.MissingKey.As(family.IntoFilled), Base: at.document(ordinary), Input: []byte(without)})
	}
}

// guess looks for a value that an unmarshaler takes, where no sample has one.
func (g *generator) guess(s site) string {
	for _, value := range []string{"7", `"7"`, `"a"`, `"2026-03-05T10:20:30Z"`, `"2026-03-05"`, `"1s"`, `"127.0.0.1"`, "true", "{}", "[]", `""`} {
		if g.Accepts(s.frames[withScalars].around(s.member(value))) {
			return value
		}
	}
	return "null"
}

// sortOf tells apart what a library is likely to have different code for.
func (g *generator) sortOf(s site, t shape.Type) string {
	sort := fmt.Sprint(t.Kind, t.Scalar, t.Bits, t.Len != nil, s.options, s.key != nil, s.mapValue, s.root, s.hidden, s.pointer)
	if t.Kind == shape.Map {
		sort += fmt.Sprint(g.Shape[t.Key].Scalar, g.Shape[t.Key].Bits)
	}
	if t.Kind == shape.Map || t.Kind == shape.List {
		sort += fmt.Sprint(g.Shape[t.Elem].Kind, g.Shape[t.Elem].Scalar)
	}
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
		if value := g.fill(f.Type, f.Options, examplesOf(f, keys, byKey)); value != "null" && len(value) < 100 {
			return "{" + quote(f.Key) + ":" + value + "}"
		}
	}
	return "{}"
}
