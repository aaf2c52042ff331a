package worker

import (
	"reflect"

	"github.com/marshalbench/marshalbench/internal/kit/probe"
)

// A Related is a type that reflection cannot find from a target: one that an interface may
// hold, or that a marshaler hands to JSON. A request may name it as its target.
type Related struct {
	ID  string
	New func() any
	// Implements is set if probes may put the type into the target's interfaces.
	Implements bool
}

// findTarget returns the target with an ID. Failing that, it makes a target of a related type.
func findTarget(targets []Target, id string) (_ Target, ok bool) {
	for _, target := range targets {
		if target.ID == id {
			return target, true
		}
	}
	for _, target := range targets {
		for _, related := range target.Related {
			if related.ID == id {
				return Target{ID: id, New: related.New, Library: target.Library, Related: target.Related}, true
			}
		}
	}
	return Target{}, false
}

// implementations returns the types that probes may put into the target's interfaces.
func (t Target) implementations() probe.Implementations {
	var types probe.Implementations
	for _, related := range t.Related {
		if related.Implements {
			types = append(types, reflect.TypeOf(related.New()).Elem())
		}
	}
	return types
}
