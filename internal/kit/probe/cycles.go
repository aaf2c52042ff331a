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
func (g *generator) addCycle(t reflect.Type, at place) {
	// encoding/json itself does not notice a cycle that leads through a marshaler.
	if g.hasCycleBy[t.Kind()] || slices.ContainsFunc(at.outerTypes, shape.HasMarshalers) {
		return
	}
	for steps, outer := range at.outerTypes {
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
