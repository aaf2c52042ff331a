package probe

import (
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// Every probe costs as much as the whole type, so on a wide one the cost would
// grow with the square of its fields. There, fields of one sort share a probe.
const (
	mostUnpacked = 250 // fields
	leftSingle   = 2   // of each sort and family, whose findings name their field
	packSize     = 32
)

// pack merges the probes that do the same to places of one sort.
func pack(probes []Probe) []Probe {
	type kind struct {
		family family.Family
		sort   string
		filled bool
	}
	type shelf struct {
		kind
		background int
		// odd keeps neighbours apart, so that each is tried beside filled ones.
		odd bool
	}
	var packed []Probe
	numbers := make([]int, len(probes)+1) // the new one for each old one
	seen, open := map[kind]int{}, map[shelf]int{}
	for i, p := range probes {
		p.Background = numbers[p.Background]
		k := kind{p.Family, p.Sort, p.Filled}
		seen[k]++
		s := shelf{k, p.Background, p.Filled && seen[k]%2 == 1}
		if n := open[s]; n > 0 && absorb(&packed[n-1], p) {
			numbers[i+1] = n
			continue
		}
		packed = append(packed, p)
		if numbers[i+1] = len(packed); p.Sort != "" && seen[k] > leftSingle {
			open[s] = len(packed)
		}
	}
	return packed
}

// absorb reports whether it could add p to a probe.
func absorb(into *Probe, p Probe) bool {
	if len(into.Packed) == packSize {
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
		into.Packed, into.Path = []string{into.Path}, ""
	}
	into.Packed, into.Edits = append(into.Packed, p.Path), slices.Concat(into.Edits, p.Edits)
	return true
}

// merge joins the members of two objects, also beneath keys and first elements that both have.
func merge(a, b rawjson.Value) (string, bool) {
	if a.Kind() != b.Kind() || a.Kind() != rawjson.Object && a.Kind() != rawjson.Array {
		return "", false
	}
	if a.Kind() == rawjson.Array {
		as, bs := slices.Collect(a.Items()), slices.Collect(b.Items())
		if len(as) != 1 || len(bs) != 1 {
			return "", false
		}
		element, ok := merge(as[0], bs[0])
		return "[" + element + "]", ok
	}
	var keys, members []string
	var values []rawjson.Value
	for _, object := range []rawjson.Value{a, b} {
		for key, value := range object.Members() {
			i := slices.Index(keys, key.Text())
			if i < 0 {
				keys, values, members = append(keys, key.Text()), append(values, value), append(members, string(key.Raw)+":"+string(value.Raw))
				continue
			}
			both, ok := merge(values[i], value)
			if members[i] = string(key.Raw) + ":" + both; !ok {
				return "", false
			}
		}
	}
	return "{" + strings.Join(members, ",") + "}", true
}
