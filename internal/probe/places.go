package probe

import (
	"fmt"

	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// probePlace adds the probes for one place. Every place gets a few: its ordinary value, null,
// its key in the other case, and one unusual value. The quota decides who gets the full set.
func (g *generator) probePlace(at place) {
	t := g.typeOf(at.typ)
	ordinary := g.ordinaryValueAt(at, t)
	smallest, accepted := g.smallestTemplate(at, ordinary)
	class := g.classOf(at, t)
	inAudit := g.Needs != nil
	at.callClass = g.callClassOf(at, t)
	at.isRepeated = !inAudit && g.callClasses[at.callClass]
	g.callClasses[at.callClass] = true
	fullSet := inAudit || g.quota.AllowFullSet(class)
	if !fullSet && !at.inUnmarshaler {
		at.packClass = class
	}

	m := g.newMutator(at, at.templates[smallest], ordinary)
	m.addValues(family.Null.Plain(), "null")
	m.addGrowing(t)
	if t.Kind == shape.Leaf && t.Scalar == "" {
		m.addIntoImplementations()
	}
	if at.key != nil && !at.isMapValue {
		m.addKeys(family.KeyInOtherCase.Plain(), swapCase(*at.key))
	}
	if !fullSet || inAudit {
		if sets := scalarTexts(t, at.options, ordinary); len(sets) > 0 {
			m.addValues(sets[0].family, sets[0].texts[0])
		}
	}
	if !fullSet {
		return
	}
	sharing := g.newSharing(sharedClass(at, t, class))
	m.sharing = sharing
	m.addHiddenKeys(t)
	m.addFullSet(t)
	m.addSharedRandomScalars(t)

	// So far the place may have stood alone. A wrong value can also affect its neighbours.
	withNeighbours := at.templates[scalarNeighbours]
	if accepted && smallest == noNeighbours && withNeighbours != m.template {
		m = g.newMutator(at, withNeighbours, ordinary)
		m.sharing = sharing
		m.addValues(family.Null.Plain(), "null")
		m.addValues(family.WrongKind.Plain(), valuesOfEveryKind()...)
	}
	if at.key != nil {
		without := m.template.withoutMember()
		m.add(Probe{Family: family.MissingKey.Plain(), Input: []byte(without)})
		m.addIntoFilled(family.MissingKey, m.document(ordinary), []byte(without))
	}
}

// smallestTemplate returns the index of the smallest template in which the baseline accepts
// the ordinary value. If it accepts none, the probes use the template without neighbours,
// and can still show which libraries refuse them.
func (g *generator) smallestTemplate(at place, ordinary string) (index int, accepted bool) {
	if !at.inUnmarshaler {
		return noNeighbours, true
	}
	for i, t := range at.templates {
		if g.Accepts(t.fill(at.member(ordinary))) {
			return i, true
		}
	}
	return noNeighbours, false
}

// ordinaryValueAt returns the valid value that the probes of a place start from.
func (g *generator) ordinaryValueAt(at place, t shape.Type) string {
	const maxStructBytes = 200
	value := g.ordinaryValue(at.typ, at.options, at.examples)
	if t.Kind == shape.Struct && !t.Custom && len(value) > maxStructBytes {
		value = g.objectWithOneField(t, at.examples)
	}
	if value == "null" && (t.Custom || t.Scalar == shape.Text) {
		value = g.guessValue(at)
	}
	return value
}

// objectWithOneField returns an object with only the first field of a struct that has a short value.
func (g *generator) objectWithOneField(t shape.Type, examples []rawjson.Value) string {
	const shortBytes = 100
	children := childrenOf(examples, t)
	for _, f := range t.Fields {
		value := g.ordinaryValue(f.Type, f.Options, children.ofField(f))
		if value != "null" && len(value) < shortBytes {
			return "{" + quote(f.Key) + ":" + value + "}"
		}
	}
	return "{}"
}

// guessValue looks for a value that a custom unmarshaler accepts, at a place for which the
// samples have none. It returns null if no guess is accepted.
func (g *generator) guessValue(at place) string {
	guesses := []string{
		"7", `"7"`, `"a"`, `"2026-03-05T10:20:30Z"`, `"2026-03-05"`, `"1s"`, `"127.0.0.1"`, "true", "{}", "[]", `""`,
	}
	for _, value := range guesses {
		if g.Accepts(at.templates[scalarNeighbours].fill(at.member(value))) {
			return value
		}
	}
	return "null"
}

// classOf returns a text that is equal for places for which a library probably runs the same code.
func (g *generator) classOf(at place, t shape.Type) string {
	class := fmt.Sprint(
		t.Kind, t.Scalar, t.Bits, t.Len != nil,
		at.options, at.key != nil, at.isMapValue, at.isRoot, at.inUnmarshaler, at.isPointer,
	)
	if t.Kind == shape.Map {
		class += fmt.Sprint(g.Shape[t.Key].Scalar, g.Shape[t.Key].Bits)
	}
	if t.Kind == shape.Map || t.Kind == shape.List {
		class += fmt.Sprint(g.Shape[t.Elem].Kind, g.Shape[t.Elem].Scalar)
	}
	if t.Custom || t.Scalar == shape.Text {
		class += t.Name
	}
	if t.Custom && len(at.examples) > 0 {
		class += string(at.examples[0].Kind())
	}
	if t.Kind == shape.Struct {
		// Libraries choose how to match keys by the number of fields.
		class += fmt.Sprint(len(t.Fields) > 8, len(t.Fields) > 16, len(t.NearKeys) > 0)
	}
	return class
}

// callClassOf is like classOf, but leaves out what has no bearing on how a value is read from a stream.
func (g *generator) callClassOf(at place, t shape.Type) string {
	quoted := isQuoted(t, at.options)
	at.options = ""
	if at.isMapValue {
		at.key = nil
		at.isMapValue = false
	}
	return fmt.Sprint(g.classOf(at, t), quoted)
}
