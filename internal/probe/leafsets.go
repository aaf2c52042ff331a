package probe

import (
	"slices"
)

// LeafSets keeps the shared value probes of each class of leaves in a module. A worker sends
// each set only once, since nearly all of it is left out for the later places anyway.
// The zero LeafSets is ready to use.
type LeafSets struct {
	byClass map[string][]Probe
	classes [][]byte
}

// Classes returns the classes whose sets are kept.
func (s *LeafSets) Classes() [][]byte { return s.classes }

// Complete takes a worker's value probes, and keeps the new sets among them. It returns
// them with the needed probes of the sets that the worker has left out.
func (s *LeafSets) Complete(values []Probe, needs func(Probe) bool) []Probe {
	s.keep(values)
	var restored []Probe
	for _, first := range values {
		for _, p := range s.byClass[first.Abridged] {
			if needs(p) {
				restored = append(restored, p.MovedTo(first))
			}
		}
	}
	// Random probes stay last. No probe has one as its background, so their numbers may change.
	firstRandom := slices.IndexFunc(values, func(p Probe) bool { return p.Random })
	if firstRandom < 0 {
		firstRandom = len(values)
	}
	return slices.Insert(values, firstRandom, restored...)
}

func (s *LeafSets) keep(values []Probe) {
	fresh := map[string][]Probe{}
	for _, p := range values {
		class := p.Shared.Class
		if class != "" && s.byClass[class] == nil {
			fresh[class] = append(fresh[class], p)
		}
	}
	if s.byClass == nil {
		s.byClass = map[string][]Probe{}
	}
	for class, set := range fresh {
		s.byClass[class] = set
		s.classes = append(s.classes, []byte(class))
	}
}
