package probe

import (
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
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

// open adds the probe that the others in a slot are told from.
func (g *generator) open(s site, f frame, ordinary string) slot {
	at := slot{site: s, g: g, frame: f, ordinary: ordinary}
	at.background = at.add(Probe{Family: family.OrdinaryValue.Plain(), Input: at.document(ordinary), Fills: ordinary != "null"})
	return at
}

func (at slot) document(value string) []byte { return []byte(at.frame.around(at.member(value))) }

func (at slot) add(p Probe) int {
	p.Path, p.Background = at.path, at.background
	p.Compound = p.Base != nil || p.Family == family.RepeatedKey.Plain() || p.Family == family.WhiteSpace.Plain()
	if at.sort != "" {
		if _, err := rawjson.Parse(p.Input); err == nil {
			p.Sort = at.sort
		}
	}
	// One input in two families would make two findings. A slot's first is always needed.
	texts := [2]string{string(p.Base), string(p.Input)}
	if at.g.made[texts] && at.background != 0 && p.Edits == nil {
		return 0
	}
	at.g.made[texts] = true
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
	p.Family.Decoded = true
	g.plan.Values = append(g.plan.Values, Probe{
		Family: p.Family, Path: p.Path, Base: p.Input, Fills: p.Fills, Random: p.Random, Background: g.valueOf[p.Background],
	})
	g.valueOf[len(g.plan.Documents)+1] = len(g.plan.Values)
}

// try adds a probe for each value.
func (at slot) try(f family.Family, values ...string) {
	for _, value := range values {
		at.add(Probe{Family: f, Input: at.document(value)})
	}
}

// tryMembers adds a probe for each text that stands in place of the key and its value.
func (at slot) tryMembers(f family.Family, members ...string) {
	for _, member := range members {
		at.add(Probe{Family: f, Input: []byte(at.frame.around(member))})
	}
}

func (at slot) tryKeys(f family.Family, keys ...string) {
	for _, key := range slices.Compact(keys) {
		if key != *at.key {
			at.tryMembers(f, quote(key)+":"+at.ordinary)
		}
	}
}
