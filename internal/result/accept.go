package result

import (
	"slices"
	"strings"
)

// MaxPaths bounds the other places that one finding lists.
const MaxPaths = 200

// VaryingOrder is the explanation for maps that are not sorted.
const VaryingOrder = "writes keys in an order that varies between calls"

// Accept marks the findings that a reviewed result has too, for the same target
// and candidate: with the same cause, and in no new place.
func (r *Result) Accept(reviewed *Result) {
	for _, w := range r.Workloads {
		i := slices.IndexFunc(reviewed.Workloads, func(earlier Workload) bool { return earlier.Name == w.Name })
		if i < 0 {
			continue
		}
		for _, c := range w.Checks {
			earlier := reviewed.Workloads[i].Check(c.Candidate)
			if earlier == nil {
				continue
			}
			for j, f := range c.Findings {
				c.Findings[j].Accepted = f.Accepted || slices.ContainsFunc(earlier.Findings, f.isWithin)
			}
		}
	}
}

func (f Finding) isWithin(earlier Finding) bool {
	if f.Source != earlier.Source || f.Op != earlier.Op || f.Kind != earlier.Kind || f.Explanation != earlier.Explanation {
		return false
	}
	if f.Explanation == VaryingOrder {
		return true // where it shows is chance
	}
	known := earlier.places()
	return len(earlier.Paths) >= MaxPaths || !slices.ContainsFunc(f.places(), func(place string) bool { return !slices.Contains(known, place) })
}

// places returns the paths without their indexes, which change with the samples,
// and which redaction writes as *.
func (f Finding) places() []string {
	var places []string
	for _, path := range append([]string{f.Path}, f.Paths...) {
		steps := slices.DeleteFunc(strings.Split(path, "/"), func(step string) bool { return strings.Trim(step, "0123456789*") == "" })
		places = append(places, strings.Join(steps, "/"))
	}
	return places
}
