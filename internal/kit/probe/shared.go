package probe

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"reflect"

	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
)

// An Audit is what the probes of one type need to know about the rest of its module.
type Audit struct {
	// Separate are the structs that have probes of their own.
	Separate shape.Separate
	// Known has the classes of leaves whose shared probes the host has already. A leaf of
	// such a class gets only its first probe, which is marked as [Probe.Abridged].
	Known map[string]bool
}

// SharedRandomCount is the number of random values that an audit tries on each class of places.
const SharedRandomCount = 12

// share marks the probes of one place as [Shared] with the other places of its class.
func share(probes []Probe, class string) {
	counts := map[family.Family]int{}
	for i, p := range probes {
		probes[i].Shared = Shared{Class: class, Index: counts[p.Family]}
		counts[p.Family]++
	}
}

// RandomFor returns a source that gives the same values for all places of a class.
func RandomFor(class string, seed uint64) *rand.Rand {
	hash := fnv.New64()
	hash.Write([]byte(class))
	return rand.New(rand.NewPCG(seed, hash.Sum64()))
}

// addSharedLeafProbes adds the first unusual value, which every place gets. Then it adds the
// others and a few random ones as shared probes, unless the host has those.
func (g *generator) addSharedLeafProbes(at leaf, class string, sets []literalSet) {
	if len(sets) == 0 {
		return
	}
	if reflect.PointerTo(at.typ).NumMethod() > 0 {
		class = at.typ.PkgPath() + " " + class // two packages may have one name
	}
	class = at.sharedClass(class)

	g.addUnusual(at.place, sets[0], sets[0].values[0])
	if g.audit.Known[class] {
		g.probes[len(g.probes)-1].Abridged = class
		return
	}
	g.audit.Known[class] = true

	first := len(g.probes)
	sets[0].values = sets[0].values[1:]
	for _, set := range sets {
		for _, text := range set.values {
			g.addUnusual(at.place, set, text)
		}
	}
	random := RandomFor(class, g.seed)
	for range SharedRandomCount {
		code, text := randomConstant(random, at.typ)
		if code != "" {
			g.add(at.probeAmongZeros(code, Literal{Constant, text}))
		}
	}
	share(g.probes[first:], class)
}

// MovedTo returns a leaf's probe for the place that another leaf's probe tests.
func (p Probe) MovedTo(other Probe) Probe {
	p.Path = other.Path
	p.Background = other.Background
	p.Edits = []Edit{{Steps: other.Edits[0].Steps, Value: p.Edits[0].Value}}
	return p
}

// sharedClass returns the [Shared.Class] of a place, given the class of its type.
func (at place) sharedClass(typeClass string) string {
	return fmt.Sprintln(typeClass, at.usage, at.position, at.marshaler)
}

// positionOf says where a field stands in its struct. Libraries have separate code for
// the first field, for the last, and for a struct that has only one.
func positionOf(f reflect.StructField, t reflect.Type) string {
	switch index := f.Index[0]; {
	case t.NumField() == 1:
		return "only"
	case index == 0:
		return "first"
	case index == t.NumField()-1:
		return "last"
	}
	return "middle"
}
