package discover

import (
	"go/types"
	"slices"

	"github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

// maxImplementations is the most types that are tried for one interface.
const maxImplementations = 64

// addImplementations adds the types for each interface that is new, also for those within these types.
func (s *relatedSearch) addImplementations() {
	for ; s.searched < len(s.within.interfaces); s.searched++ {
		iface := s.within.interfaces[s.searched]
		all := s.implementationsOf(iface)
		added := 0
		for _, t := range all[:min(len(all), maxImplementations)] {
			if related := s.relate(t, result.Place{}); related != nil {
				related.Implements = true
				added++
			}
		}
		if added < len(all) || added == 0 && !probesHaveValueFor(iface) {
			s.incomplete = append(s.incomplete, s.module.shortName(iface))
		}
	}
}

func probesHaveValueFor(iface types.Type) bool {
	methods := slices.Collect(iface.Underlying().(*types.Interface).Methods())
	return probe.HasValueWith(lists.Map(methods, (*types.Func).Name))
}

// implementationsOf returns the user's types that an interface within the target is meant for.
// Half of a module may implement an interface that is not the user's, such as fmt.Stringer.
// For that, only the packages count that the target is built from.
func (s *relatedSearch) implementationsOf(iface types.Type) []types.Type {
	isOwnInterface := s.module.declarations.of(iface) != nil
	var linked, apart []types.Type
	for _, t := range s.module.implementationsOf(iface) {
		switch {
		case s.isBuiltFrom(s.module.declarations.of(t).pkg):
			linked = append(linked, t)
		case isOwnInterface:
			apart = append(apart, t)
		}
	}
	return append(linked, apart...)
}

// implementationsOf returns the user's types that implement an interface, by value or by pointer.
// For a generic type they are the instances that the code has.
func (m *Module) implementationsOf(iface types.Type) []types.Type {
	found, known := m.implementations[keyOf(iface)]
	if known {
		return found
	}
	methods := iface.Underlying().(*types.Interface)
	for _, d := range m.declarations.all {
		if d.definition == nil || d.function != "" || types.IsInterface(d.typ) {
			continue
		}
		for _, t := range m.generics.instances(d.typ) {
			if types.Implements(types.NewPointer(t), methods) {
				found = append(found, t)
			}
		}
	}
	m.implementations[keyOf(iface)] = found
	return found
}
