package probe

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// The time for one probe grows with the size of the whole type, so the total would grow with
// the square of the number of fields. In a wide type, fields of one class therefore share a
// probe: {"A":null} and {"B":null} are packed into {"A":null,"B":null}.
const (
	// maxFieldsUnpacked is the most fields that a type can have without its probes being packed.
	maxFieldsUnpacked = 250
	// keptSeparate is how many probes of each kind are not packed, so that their findings name a field.
	keptSeparate = 2
	// maxPackSize is the most probes that are packed into one.
	maxPackSize = 32
)

// A probeKind is equal for probes that make the same change to places of one class.
type probeKind struct {
	family family.Family
	class  string
	filled bool
}

// A packKey is equal for probes that can be packed together.
type packKey struct {
	probeKind
	background int
	// odd alternates among the probes that need the fields around theirs to be filled. That
	// puts adjacent fields into different packs.
	odd bool
}

// pack merges the probes that make the same change to places of one class.
func pack(probes []Probe) []Probe {
	var packed []Probe
	newNumbers := make([]int, len(probes)+1) // by old number; 0 stays 0
	counts := map[probeKind]int{}
	openPacks := map[packKey]int{} // the number of the probe that takes more of its key
	for i, p := range probes {
		p.Background = newNumbers[p.Background]
		kind := probeKind{family: p.Family, class: p.Class, filled: p.Filled}
		counts[kind]++
		key := packKey{probeKind: kind, background: p.Background, odd: p.Filled && counts[kind]%2 == 1}

		if number, ok := openPacks[key]; ok && addToPack(&packed[number-1], p) {
			newNumbers[i+1] = number
			continue
		}
		packed = append(packed, p)
		newNumbers[i+1] = len(packed)
		if p.Class != "" && counts[kind] > keptSeparate {
			openPacks[key] = len(packed)
		}
	}
	return packed
}

// addToPack merges p into another probe. It reports false, and changes nothing, if that probe
// is full or their inputs cannot be merged.
func addToPack(into *Probe, p Probe) bool {
	if len(into.Packed) == maxPackSize {
		return false
	}
	if len(p.Input) > 0 {
		merged, ok := merge(rawjson.Value{Raw: into.Input}, rawjson.Value{Raw: p.Input})
		if !ok {
			return false
		}
		into.Input = []byte(merged)
	}
	if into.Packed == nil {
		into.Packed = []string{into.Path}
		into.Path = ""
	}
	into.Packed = append(into.Packed, p.Path)
	into.Edits = slices.Concat(into.Edits, p.Edits)
	return true
}

// merge combines two objects, or two arrays of one element each. It reports false for other values.
func merge(a, b rawjson.Value) (string, bool) {
	switch {
	case a.Kind() == rawjson.Object && b.Kind() == rawjson.Object:
		return mergeObjects(a, b)
	case a.Kind() == rawjson.Array && b.Kind() == rawjson.Array:
		itemsOfA := slices.Collect(a.Items())
		itemsOfB := slices.Collect(b.Items())
		if len(itemsOfA) != 1 || len(itemsOfB) != 1 {
			return "", false
		}
		element, ok := merge(itemsOfA[0], itemsOfB[0])
		return "[" + element + "]", ok
	}
	return "", false
}

// mergeObjects returns an object with the members of both. The values of a shared key are merged.
func mergeObjects(a, b rawjson.Value) (string, bool) {
	var keys, members []string
	var values []rawjson.Value
	for _, object := range []rawjson.Value{a, b} {
		for key, value := range object.Members() {
			i := slices.Index(keys, key.Text())
			if i < 0 {
				keys = append(keys, key.Text())
				values = append(values, value)
				members = append(members, string(key.Raw)+":"+string(value.Raw))
				continue
			}
			merged, ok := merge(values[i], value)
			if !ok {
				return "", false
			}
			members[i] = string(key.Raw) + ":" + merged
		}
	}
	return "{" + strings.Join(members, ",") + "}", true
}
