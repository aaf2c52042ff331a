package dump

import (
	"reflect"
	"slices"
	"strings"
)

// An entry is a key of a map, as the kind and the payload of its node, with a copy of its value.
type entry struct {
	kind    Kind
	payload string
	value   reflect.Value
}

// mapping dumps a map, with its entries sorted by key.
func (d *Dumper) mapping(v reflect.Value) {
	info := d.info(v.Type())
	// The entries of all open maps are in one stack, so that a map allocates nothing.
	first := len(d.entries)
	key := info.keys.take()
	var iterator reflect.MapIter
	iterator.Reset(v)
	for iterator.Next() {
		key.SetIterKey(&iterator)
		e := d.entryFor(key)
		e.value = info.values.take()
		e.value.SetIterValue(&iterator)
		d.entries = append(d.entries, e)
	}
	info.keys.giveBack(key)

	entries := d.entries[first:]
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.payload, b.payload) })
	if len(entries) > 1 {
		d.maps[v.Type()]++
	}
	start := d.open(Map)
	for _, e := range entries {
		d.leaf(e.kind, e.payload)
		d.value(e.value)
		info.values.giveBack(e.value)
	}
	d.out.close(start)
	clear(d.entries[first:])
	d.entries = d.entries[:first]
}

// entryFor returns the entry for a key, without its value.
func (d *Dumper) entryFor(key reflect.Value) entry {
	if key.Kind() == reflect.String {
		return entry{kind: String, payload: key.String()}
	}
	// Any other key gets a dumper of its own. Keys are met in random order,
	// which must not affect how shared memory is numbered.
	apart := Dumper{types: d.types, maps: d.maps, memory: &memory{earlier: d.memory}}
	apart.value(key)
	node := apart.out.bytes()
	return entry{kind: node.Kind(), payload: node.Text()}
}

// variables hands out variables of one type for the copies of a map's keys or values, and uses them again.
type variables struct {
	typ   reflect.Type
	spare []reflect.Value
}

func (s *variables) take() reflect.Value {
	if len(s.spare) == 0 {
		return reflect.New(s.typ).Elem()
	}
	v := s.spare[len(s.spare)-1]
	s.spare = s.spare[:len(s.spare)-1]
	return v
}

// giveBack clears the variable, so that it keeps no part of the dumped value alive.
func (s *variables) giveBack(v reflect.Value) {
	const mostSpare = 1024
	if len(s.spare) < mostSpare {
		v.SetZero()
		s.spare = append(s.spare, v)
	}
}
