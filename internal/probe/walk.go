package probe

import (
	"fmt"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/pointer"
	kit "github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// Types are given by their index in the target's shape.
const (
	rootType = 0
	// unknownType stands for the type of a value that only a custom unmarshaler knows.
	unknownType = -1
)

const (
	// maxProbedFields is the number of fields after which places get no more document probes.
	maxProbedFields = 3000
	// maxUntypedPlaces is the most places of unknown type that get probes.
	maxUntypedPlaces = 120
)

// A place is a position in a document, such as a field or the first element of an array.
type place struct {
	// typ is the index of its type in the shape, or unknownType.
	typ int
	// options are the tag options, if the place is a struct field.
	options string
	// path is its JSON Pointer.
	path string
	// examples are values that the samples have here.
	examples  []rawjson.Value
	templates [templateCount]template
	// key is nil unless the place is a member of an object.
	key *string

	isRoot, isMapValue, isPointer bool
	// inUnmarshaler is set if a custom unmarshaler reads the place, or a value around it.
	inUnmarshaler bool
	// unmarshaler names the nearest type with such an unmarshaler, followed by the keys from there.
	unmarshaler string
	// packClass is the place's class if its probes may be packed with others, and else empty.
	packClass string
	// callClass is its [Probe.CallClass], and isRepeated is set if an earlier place has that too.
	callClass  string
	isRepeated bool
}

// member returns the text for a template's hole: the value, after the key if there is one.
func (at place) member(value string) string {
	if at.key == nil {
		return value
	}
	return quote(*at.key) + ":" + value
}

// element returns the place of the first element in the array at this place.
func (at place) element(typ int, examples []rawjson.Value) place {
	inner := place{typ: typ, path: at.path + "/0", examples: examples}
	inner.inUnmarshaler = at.inUnmarshaler
	inner.unmarshaler = at.unmarshaler
	for i, outer := range at.templates {
		inner.templates[i] = outer.nest(at.member("["), "]")
	}
	return inner
}

// child returns the place of a key in the object at this place. Its neighbours are taken
// from parent, an example of that object, unless parent is nil.
func (at place) child(key string, typ int, examples []rawjson.Value, parent *rawjson.Value) place {
	inner := place{
		typ:           typ,
		path:          pointer.Append(at.path, key),
		examples:      examples,
		key:           &key,
		inUnmarshaler: at.inUnmarshaler,
	}
	if at.unmarshaler != "" {
		inner.unmarshaler = pointer.Append(at.unmarshaler, key)
	}
	var neighbours [templateCount]template
	if parent != nil {
		neighbours = neighboursOf(*parent, key, at.inUnmarshaler)
	}
	for i, outer := range at.templates {
		inner.templates[i] = outer.nest(at.member("{")+neighbours[i].before, neighbours[i].after+"}")
	}
	return inner
}

// typeOf looks up a type. An unknown type is treated as a leaf with a custom unmarshaler.
func (g *generator) typeOf(typ int) shape.Type {
	if typ == unknownType {
		return shape.Type{Kind: shape.Leaf, Custom: true}
	}
	return g.Shape[typ]
}

// walk adds the probes for a place, and for all places within it.
func (g *generator) walk(at place) {
	t := g.typeOf(at.typ)
	at.inUnmarshaler = at.inUnmarshaler || t.Custom
	if t.Custom && at.typ != unknownType {
		at.unmarshaler = t.Package + " " + t.Name
	}
	if at.typ == unknownType {
		// Without a type, places with the same key and JSON kind are taken to be alike.
		class := fmt.Sprint(at.member(""), at.examples[0].Kind())
		if g.untypedSeen[class] || len(g.untypedSeen) == maxUntypedPlaces {
			return
		}
		g.untypedSeen[class] = true
	} else if at.key != nil && !at.isMapValue {
		g.plan.Fields = append(g.plan.Fields, at.path)
	}
	if len(g.plan.Fields) <= maxProbedFields {
		g.probePlace(at)
	}

	// In an audit, a type that contains itself is like one that contains another target.
	isOtherTarget := t.Separate || g.Needs != nil && at.typ == rootType && !at.isRoot
	if isOtherTarget || at.typ != unknownType && g.visits[at.typ] == kit.MaxVisits {
		return
	}
	g.visits[at.typ]++
	g.walkParts(at, t)
	// Visits to a struct count for the whole walk, and others only while they last.
	if t.Kind != shape.Struct {
		g.visits[at.typ]--
	}
}

// walkParts walks the element, the entry or the members of a place. A custom unmarshaler
// may read any kind of JSON, whatever its Go type, so there the examples decide.
func (g *generator) walkParts(at place, t shape.Type) {
	children := childrenOf(at.examples, t)
	exampleIsArray := len(at.examples) > 0 && at.examples[0].Kind() == rawjson.Array
	switch {
	case t.Kind == shape.List && (!t.Custom || exampleIsArray):
		g.walk(at.element(t.Elem, children.elements()))
	case t.Custom && exampleIsArray:
		if len(children.elements()) > 0 {
			g.walk(at.element(unknownType, children.elements()))
		}
	case t.Kind == shape.Map:
		if key, ok := g.mapKey(t, children.keys); ok {
			inner := at.child(key, t.Elem, children.elements(), nil)
			inner.isMapValue = true
			g.walk(inner)
		}
	case t.Kind == shape.Struct || t.Custom:
		g.walkMembers(at, t, children)
	}
}

// walkMembers walks the fields of a struct. If the type has a custom unmarshaler, its fields
// are walked only if the examples have one of them, and the examples' other keys are walked too.
func (g *generator) walkMembers(at place, t shape.Type, children childExamples) {
	var parent *rawjson.Value
	if len(at.examples) > 0 {
		parent = &at.examples[0]
	}
	fields := t.Fields
	hasExamples := func(f shape.Field) bool { return children.ofField(f) != nil }
	if t.Custom && !slices.ContainsFunc(fields, hasExamples) {
		fields = nil
	}
	for _, f := range fields {
		inner := at.child(f.Key, f.Type, children.ofField(f), parent)
		inner.options = f.Options
		inner.isPointer = f.Pointer
		g.walk(inner)
	}

	if !t.Custom {
		return
	}
	for _, key := range children.keys {
		isField := slices.ContainsFunc(fields, func(f shape.Field) bool { return f.Key == key })
		if examples := children.byKey[key]; len(examples) > 0 && !isField {
			g.walk(at.child(key, unknownType, examples, parent))
		}
	}
}
