package probe

import (
	"reflect"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
)

// Implementations are the user's types that probes may put into an interface which has methods.
// Reflection cannot list a package's types, so the host finds them in the code.
type Implementations []reflect.Type

// of returns the types that an interface can hold, among the known ones and their pointers.
// Steps refer to a type by its name, so of two with the same name only the first is returned.
func (known Implementations) of(iface reflect.Type) []reflect.Type {
	var found []reflect.Type
	for _, t := range known {
		for _, form := range []reflect.Type{t, reflect.PointerTo(t)} {
			hasSameName := func(other reflect.Type) bool { return other.String() == form.String() }
			if form.Implements(iface) && !slices.ContainsFunc(found, hasSameName) {
				found = append(found, form)
			}
		}
	}
	return found
}

// find returns the type that an interface can hold, and whose name is that in a [Held] step.
func (known Implementations) find(name string, iface reflect.Type) (_ reflect.Type, ok bool) {
	for _, t := range known.of(iface) {
		if t.String() == name {
			return t, true
		}
	}
	return nil, false
}

// PassesInterface reports whether any of the probe's edits needs [Implementations].
func (p Probe) PassesInterface() bool {
	return slices.ContainsFunc(p.Edits, func(edit Edit) bool { return passesInterface(edit.Steps) })
}

func passesInterface(steps []Step) bool {
	return slices.ContainsFunc(steps, func(step Step) bool { return step.Kind == Held })
}

// addImplementations adds the probes in which an interface holds the known types. They come after the
// walk of the target and have a quota of their own, so that they take no probes from its fields.
//
// A syntax tree may have one interface in hundreds of places, and dozens of types for it. So only
// the first place of each class gets all types, and their parts are walked only at the very first.
func (g *generator) addImplementations() {
	g.quota = Quota{}
	seenClasses := map[string]bool{}
	seenTypes := map[reflect.Type]bool{}
	// Walking an implementation may add more places.
	for len(g.interfaces) > 0 {
		at := g.interfaces[0]
		g.interfaces = g.interfaces[1:]
		implementations := g.known.of(at.typ)
		if seenClasses[at.class] {
			implementations = implementations[:min(len(implementations), 1)]
		}
		for _, t := range implementations {
			g.addHeld(at, t, !seenTypes[at.typ])
		}
		seenClasses[at.class] = true
		seenTypes[at.typ] = true
	}
}

// addHeld adds the probes in which an interface holds a type, and perhaps those for its parts.
func (g *generator) addHeld(iface leaf, t reflect.Type, withParts bool) {
	held := iface.step(iface.typ, Held, t.String(), "")
	if t.Kind() == reflect.Pointer {
		g.add(held.probeAmongZeros(family.InterfaceTypedNil, Literal{Kind: Zero}))
		held = held.step(t, Deref, "", "")
		t = t.Elem()
	}
	p := held.probeAmongZeros(family.InterfaceImplementation, Literal{Kind: Zero})
	p.Fills = true
	held.background = g.add(p)
	held.isHeld = true
	// A struct with methods on its value is held by pointer too, and need not be walked twice.
	if withParts && g.visits[t] == 0 {
		g.walk(t, held)
	}
}
