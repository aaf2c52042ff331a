package probe

import (
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/pointer"
	kit "github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// A frame is a document with a hole in it.
type frame struct{ before, after string }

func (f frame) around(text string) string { return f.before + text + f.after }

func (f frame) inside(before, after string) frame { return frame{f.before + before, after + f.after} }

// The frames of a site, from the smallest. An unmarshaler may need a site's
// neighbours: the scalars, one of which may name a type, or all.
const (
	alone = iota
	withScalars
	withAll
	frameCount
)

// A site is a place in a document.
type site struct {
	typ      int
	options  string
	path     string
	examples []rawjson.Value
	// frames have a hole for the value, and for a member's key too.
	frames [frameCount]frame
	// key is the member's key, if it is one.
	key                     *string
	root, mapValue, pointer bool
	// hidden is set at or beneath an unmarshaler.
	hidden bool
	// sort is set if it may share its probes with others.
	sort string
}

// member returns the site's key with a value, as it goes into a frame.
func (s site) member(value string) string {
	if s.key == nil {
		return value
	}
	return quote(*s.key) + ":" + value
}

func (g *generator) walk(s site) {
	const mostHidden, mostSites = 120, 3000
	t := g.typeOf(s.typ)
	s.hidden = s.hidden || t.Custom
	if s.typ == unknown {
		// Without a type, keys that are called the same are taken to be alike.
		sort := fmt.Sprint(s.member(""), s.examples[0].Kind())
		if g.hidden[sort] || len(g.hidden) == mostHidden {
			return
		}
		g.hidden[sort] = true
	} else if s.key != nil && !s.mapValue {
		g.plan.Fields = append(g.plan.Fields, s.path)
	}
	if len(g.plan.Fields) <= mostSites {
		g.probeSite(s)
	}
	// Only a struct is not entered again once it has been left.
	if s.typ != unknown && g.visits[s.typ] == kit.MaxVisits {
		return
	}
	if g.visits[s.typ]++; t.Kind != shape.Struct {
		defer func() { g.visits[s.typ]-- }()
	}
	g.descend(s, t)
}

func (g *generator) descend(s site, t shape.Type) {
	keys, byKey := children(s.examples, t.Kind == shape.Map)
	isArray := len(s.examples) > 0 && s.examples[0].Kind() == rawjson.Array
	switch {
	case t.Kind == shape.List && (!t.Custom || isArray):
		g.walk(s.element(t.Elem, byKey[""]))
	case t.Custom && isArray:
		if len(byKey[""]) > 0 {
			g.walk(s.element(unknown, byKey[""]))
		}
	case t.Kind == shape.Map:
		if key, ok := g.keyOf(t, keys); ok {
			inner := s.child(key, t.Elem, byKey[""], nil)
			inner.mapValue = true
			g.walk(inner)
		}
	case t.Kind == shape.Struct || t.Custom:
		g.members(s, t, keys, byKey)
	}
}

// members walks a struct's fields. Behind an unmarshaler they are only a hint,
// and the keys in the examples are what counts.
func (g *generator) members(s site, t shape.Type, keys []string, byKey map[string][]rawjson.Value) {
	var parent *rawjson.Value
	if len(s.examples) > 0 {
		parent = &s.examples[0]
	}
	fields := t.Fields
	if t.Custom && !slices.ContainsFunc(fields, func(f shape.Field) bool { return examplesOf(f, keys, byKey) != nil }) {
		fields = nil
	}
	for _, f := range fields {
		inner := s.child(f.Key, f.Type, examplesOf(f, keys, byKey), parent)
		inner.options, inner.pointer = f.Options, f.Pointer
		g.walk(inner)
	}
	for _, key := range keys {
		if t.Custom && len(byKey[key]) > 0 && !slices.ContainsFunc(fields, func(f shape.Field) bool { return f.Key == key }) {
			g.walk(s.child(key, unknown, byKey[key], parent))
		}
	}
}

func (s site) element(typ int, examples []rawjson.Value) site {
	inner := site{typ: typ, path: s.path + "/0", examples: examples, hidden: s.hidden}
	for i, f := range s.frames {
		inner.frames[i] = f.inside(s.member("["), "]")
	}
	return inner
}

// child returns the site of a key, among its neighbours in parent, if there is one.
func (s site) child(key string, typ int, examples []rawjson.Value, parent *rawjson.Value) site {
	inner := site{typ: typ, path: pointer.Append(s.path, key), examples: examples, key: &key, hidden: s.hidden}
	var neighbours [frameCount]frame
	if parent != nil {
		neighbours = neighboursOf(*parent, key, s.hidden)
	}
	for i, f := range s.frames {
		inner.frames[i] = f.inside(s.member("{")+neighbours[i].before, neighbours[i].after+"}")
	}
	return inner
}

func neighboursOf(parent rawjson.Value, key string, hidden bool) (neighbours [frameCount]frame) {
	// Where no unmarshaler can need them, a few are as good as all.
	most := 4
	if hidden {
		most = 64
	}
	passed := false
	for k, v := range parent.Members() {
		if k.Text() == key {
			passed = true
			continue
		}
		if most--; most < 0 {
			break
		}
		scalar := v.Kind() != rawjson.Object && v.Kind() != rawjson.Array
		if !scalar && !hidden {
			continue
		}
		member := string(k.Raw) + ":" + trim(v)
		for i := withScalars; i < frameCount; i++ {
			switch {
			case i == withScalars && !scalar:
			case passed:
				neighbours[i].after += "," + member
			default:
				neighbours[i].before += member + ","
			}
		}
	}
	return neighbours
}
