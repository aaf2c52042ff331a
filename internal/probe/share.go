package probe

import (
	"fmt"
	"strings"

	kit "github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
)

// A sharing numbers the probes that one place shares with the others of its class.
type sharing struct {
	class  string
	counts map[family.Family]int
}

// newSharing returns nil unless the plan is for an audit.
func (g *generator) newSharing(class string) *sharing {
	if g.Needs == nil {
		return nil
	}
	return &sharing{class: class, counts: map[family.Family]int{}}
}

// next returns a place's next probe of a family, still without its input. It reports false
// if the probe is shared, and nobody needs it here.
func (m mutator) next(f family.Family) (_ Probe, isNeeded bool) {
	p := Probe{Family: f}
	if m.sharing == nil {
		return p, true
	}
	p.Shared = kit.Shared{Class: m.sharing.class, Index: m.sharing.counts[f]}
	m.sharing.counts[f]++
	// Where a value probe is made from the document, either of the two may be needed.
	return p, m.needsDecoding() || m.g.Needs(p)
}

// sharedClass returns the class within which a place shares its probes. It is narrower than
// the class for the quota, since it has to hold across all types of a module.
func sharedClass(at place, t shape.Type, class string) string {
	const plainKey = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"
	hasUnusualKey := at.key != nil && strings.Trim(*at.key, plainKey) != ""
	length := -1
	if t.Len != nil {
		length = *t.Len
	}
	name := ""
	if t.HasMarshalers {
		name = t.Package + " " + t.Name
	}
	return fmt.Sprintln(class, name, length, hasUnusualKey, at.unmarshaler)
}

// addSharedRandomScalars adds the same few random values at every place of a class.
func (m mutator) addSharedRandomScalars(t shape.Type) {
	if m.sharing == nil || isQuoted(t, m.options) {
		return
	}
	random := kit.RandomFor(m.sharing.class, m.g.Seed)
	for range kit.SharedRandomCount {
		m.addRandomScalar(random)
	}
}

// addHiddenKeys gives a target every key that it must ignore although it has such a field.
// No other struct has the same ones, so these probes are not shared.
func (m mutator) addHiddenKeys(t shape.Type) {
	if m.sharing == nil || !m.isRoot || m.ordinary[0] != '{' {
		return
	}
	m.sharing = nil
	for _, key := range t.NearKeys[:t.HiddenKeys] {
		for _, member := range fieldNameAsKey(key).texts {
			m.addValues(family.FieldNameAsKey.Plain(), "{"+member+"}")
		}
	}
}
