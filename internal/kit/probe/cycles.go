package probe

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
)

// addCycle adds a probe in which a place of type t refers to a value that it is inside of, if
// it can. A library that overflows its stack ends the worker, so there is only one such probe
// for each kind of reference: a pointer, a slice, a map and an interface.
//
// The value that it refers to is fewer than ownSteps steps from the root.
func (g *generator) addCycle(t reflect.Type, at place, ownSteps int) {
	// encoding/json itself does not notice a cycle that leads through a marshaler.
	if g.hasCycleBy[t.Kind()] || slices.ContainsFunc(at.outerTypes, shape.HasMarshalers) {
		return
	}
	for steps, outer := range at.outerTypes[:ownSteps] {
		if outer.Kind() != reflect.Map && outer.Kind() != reflect.Slice {
			outer = reflect.PointerTo(outer)
		}
		if !outer.AssignableTo(t) {
			continue
		}
		p := at.probeAmongZeros(family.Cycle, Literal{Cycle, strconv.Itoa(steps)})
		p.Class = "" // it is not packed
		if g.audit != nil {
			p.Shared.Class = "cycle " + t.Kind().String()
		}
		g.add(p)
		g.hasCycleBy[t.Kind()] = true
		return
	}
}

// maxCycleSteps bounds the search for a cycle through other targets, which may be a whole module.
const maxCycleSteps = 12

// addCyclesThrough adds the cycles that lead through another target of an audit, and back to
// this one. The walk ends at such a place, so neither target would have them otherwise.
func (g *generator) addCyclesThrough(other reflect.Type, start place) {
	ownSteps := len(start.steps)
	entered := map[reflect.Type]bool{}
	var search func(t reflect.Type, at place)
	search = func(t reflect.Type, at place) {
		// An interface could hold any target, and the one that declares it has that cycle.
		if t.Kind() == reflect.Interface || len(at.steps) > ownSteps+maxCycleSteps {
			return
		}
		g.addCycle(t, at, ownSteps)
		if entered[t] {
			return
		}
		entered[t] = true
		switch t.Kind() {
		case reflect.Struct:
			for f := range t.Fields() {
				label := shape.LabelOf(f)
				if f.IsExported() && !label.Hidden {
					search(f.Type, at.field(t, f.Name, label))
				}
			}
		case reflect.Pointer:
			search(t.Elem(), at.step(t, Deref, "", ""))
		case reflect.Slice:
			search(t.Elem(), at.step(t, SliceFirst, "", "0"))
		case reflect.Map:
			search(t.Elem(), at.entry(t))
		default:
		}
	}
	search(other, start)
}
