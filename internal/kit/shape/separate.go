package shape

import "reflect"

// Separate is a set of struct types that are probed as targets of their own. In an
// audit those are all the module's structs. Where another target contains one, its
// shape and its probes end there, so that the work grows with the number of fields
// and not with the number of ways to reach them.
//
// It is nil for a target that is checked by itself.
type Separate map[reflect.Type]bool

// Of is like the function [Of]. It lists the fields of the separate types that t
// itself contains, and none for those that lie further in.
func (s Separate) Of(t reflect.Type) Shape {
	b := builder{index: map[reflect.Type]int{}, separate: s}
	b.add(t)
	// The range is evaluated once, so it does not cover the types that these add.
	for _, contained := range b.unexplored {
		described := b.describe(contained) // which may grow b.shape
		described.Separate = true
		b.shape[b.index[contained]] = described
	}
	return b.shape
}
