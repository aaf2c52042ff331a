package probe

import (
	"fmt"

	kit "github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
)

// addGrowing adds the probes in which the value at a place of type t grows. They cost far
// more than others, so only the first place of each kind gets them.
func (m mutator) addGrowing(t shape.Type) {
	const escapes = `a\"\n\u00e9`
	isUntyped := t.Scalar == shape.Any || t.Scalar == shape.Raw
	switch {
	case isUntyped:
		m.addGrowth(t, family.ManyEscapes.Plain(), `"`, escapes, `"`)
		m.addGrowth(t, family.ManyElements.Plain(), "[", `{"a":[1,"b"]},`, "1]")
		m.addGrowth(t, family.ManyKeys.Plain(), "{", `"key`+kit.Counter+`":"some text",`, `"k":1}`)
	case t.Scalar == shape.String && !isQuoted(t, m.options):
		m.addGrowth(t, family.LongString.Plain(), `"`, "texté ", `"`)
		m.addGrowth(t, family.ManyEscapes.Plain(), `"`, escapes, `"`)
	case t.Scalar == shape.Bytes:
		m.addGrowth(t, family.LongString.Plain(), `"`, "YWJj", `"`)
	case t.Kind == shape.List && t.Len == nil && m.ordinary[0] == '[':
		element := m.firstElement()
		m.addGrowth(t, family.ManyElements.Plain(), "[", element+",", element+"]")
	case t.Kind == shape.Map && (m.g.Shape[t.Key].Scalar == shape.String || m.g.Shape[t.Key].Bits >= 32):
		value := m.g.ordinaryValue(t.Elem, "", nil)
		m.addGrowth(t, family.ManyKeys.Plain(), "{", `"`+kit.Counter+`":`+value+",", `"0":`+value+"}")
	case t.Kind == shape.Struct && m.ordinary[0] == '{':
		rest := "," + m.ordinary[1:]
		if m.ordinary == "{}" {
			rest = "}"
		}
		m.addGrowth(t, family.ManyKeys.As(family.Skipped), "{", `"unknown`+kit.Counter+`":[1,"b"],`, `"unknown":1`+rest)
		m.addGrowth(t, family.ManyEscapes.As(family.Skipped), `{"unknown":"`, escapes, `"`+rest)
	}
}

// addGrowth adds a probe whose value at the place is before, any number of units, and after.
func (m mutator) addGrowth(t shape.Type, f family.Family, before, unit, after string) {
	class := fmt.Sprint("growing ", t.Kind, t.Scalar)
	if t.Kind == shape.List {
		class += string(m.g.Shape[t.Elem].Kind)
	}
	for _, earlier := range m.g.plan.Growing {
		if earlier.Family == f && earlier.Shared.Class == class {
			return
		}
	}
	growth := kit.Growth{Before: m.template.before + m.member(before), Unit: unit, After: after + m.template.after}
	if !m.inUnmarshaler || m.g.Accepts(string(growth.Document(1))) {
		m.g.plan.Growing = append(m.g.plan.Growing, Probe{Family: f, Path: m.path, Growth: growth, Shared: kit.Shared{Class: class}})
	}
}

// addGrowingStream adds the probe for a stream of ever more documents.
func (g *generator) addGrowingStream(document string) {
	// With the shortest document, a small stream has thousands of values.
	if shortest := emptied(document); g.Accepts(shortest) {
		document = shortest
	}
	g.plan.Growing = append(g.plan.Growing, Probe{
		Family: family.ManyValues.Plain(),
		Growth: kit.Growth{Unit: document + "\n"},
		Call:   call.Call{Script: decoding(1)},
		Shared: kit.Shared{Class: AnyType},
	})
}
