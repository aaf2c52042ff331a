package probe

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// A mutator adds the probes for one place in one of its templates. Each probe puts something
// else where the ordinary value stands.
type mutator struct {
	place
	g        *generator
	template template
	ordinary string
	// background is the number of the probe that has the ordinary value.
	background int
	// sharing is set while it adds the probes that an audit shares.
	sharing *sharing
}

// newMutator adds the probe with the ordinary value, and returns a mutator whose probes have
// that one as their background.
func (g *generator) newMutator(at place, t template, ordinary string) mutator {
	m := mutator{place: at, g: g, template: t, ordinary: ordinary}
	m.background = m.store(Probe{
		Family: family.OrdinaryValue.Plain(),
		Input:  m.document(ordinary),
		Fills:  ordinary != "null",
	})
	return m
}

// document returns the document that has a value at the place.
func (m mutator) document(value string) []byte { return []byte(m.template.fill(m.member(value))) }

// add adds a document probe to the plan, unless it is shared and not needed here.
func (m mutator) add(p Probe) {
	next, isNeeded := m.next(p.Family)
	if isNeeded {
		p.Shared = next.Shared
		m.store(p)
	}
}

// store completes a document probe and adds it to the plan. It returns the probe's number, or
// 0 if the plan has the same probe already.
func (m mutator) store(p Probe) int {
	p.Path = m.path
	p.Background = m.background
	p.CallClass = m.callClass
	p.Repeated = m.isRepeated && m.background != 0
	p.Compound = p.Base != nil || p.Family == family.RepeatedKey.Plain() || p.Family == family.WhiteSpace.Plain()
	scalar := m.g.typeOf(m.typ).Scalar
	p.InAny = scalar == shape.Any || scalar == shape.Number
	if m.packClass != "" && isValidJSON(p.Input) {
		p.Class = m.packClass
	}

	// The same input in two families would give two findings for one difference. But a
	// background probe is needed in any case, and edits make a probe a different one.
	texts := probeTexts{base: string(p.Base), input: string(p.Input)}
	isBackground := m.background == 0
	if m.g.added[texts] && !isBackground && p.Edits == nil {
		return 0
	}
	m.g.added[texts] = true
	m.g.plan.Documents = append(m.g.plan.Documents, p)
	number := len(m.g.plan.Documents)

	if m.needsDecoding() && p.Base == nil && p.Edits == nil && isValidJSON(p.Input) {
		m.g.addDecodedValue(p, number)
	}
	return number
}

// needsDecoding reports whether the values to encode at the place have to come from decoding.
// Edits cannot set the unexported state of a type with a custom unmarshaler, and a message that is the target gets none.
func (m mutator) needsDecoding() bool {
	return m.inUnmarshaler || m.g.typeOf(m.typ).Scalar == shape.Text || m.g.Shape[rootType].Protojson
}

func isValidJSON(text []byte) bool {
	_, err := rawjson.Parse(text)
	return err == nil
}

// addDecodedValue adds a value probe that encodes what a document probe decodes to.
func (g *generator) addDecodedValue(document Probe, documentNumber int) {
	value := Probe{
		Family:     document.Family,
		Path:       document.Path,
		Base:       document.Input,
		Fills:      document.Fills,
		Random:     document.Random,
		Rare:       document.Rare,
		Repeated:   document.Repeated,
		Shared:     document.Shared,
		Background: g.valueProbeFor[document.Background],
	}
	value.Family.Decoded = true
	g.plan.Values = append(g.plan.Values, value)
	g.valueProbeFor[documentNumber] = len(g.plan.Values)
}

// addValues adds a probe for each text, which replaces the ordinary value.
func (m mutator) addValues(f family.Family, values ...string) {
	for _, value := range values {
		p, isNeeded := m.next(f)
		if isNeeded {
			p.Input = m.document(value)
			m.store(p)
		}
	}
}

// addMembers adds a probe for each text, which replaces both the key and the value.
func (m mutator) addMembers(f family.Family, members ...string) {
	for _, member := range members {
		m.add(Probe{Family: f, Input: []byte(m.template.fill(member))})
	}
}

// addKeys adds a probe for each key that differs from the real one, with the ordinary value.
func (m mutator) addKeys(f family.Family, keys ...string) {
	for _, key := range slices.Compact(keys) {
		if key != *m.key {
			m.addMembers(f, quote(key)+":"+m.ordinary)
		}
	}
}

// addIntoFilled adds a probe that decodes input into a value that already holds base.
func (m mutator) addIntoFilled(code family.Code, base, input []byte) {
	m.add(Probe{Family: code.As(family.IntoFilled), Base: base, Input: input})
}
