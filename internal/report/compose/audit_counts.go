package compose

import (
	"fmt"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// A placeKey tells places apart, whatever is known about a cause there.
type placeKey struct{ typeName, field string }

// A placeSet has each place once, however many causes it has.
type placeSet map[placeKey]bool

func (s placeSet) add(places []result.Place) {
	for _, p := range places {
		s[placeKey{p.Type, p.Field}] = true
	}
}

// count returns the number of types, and what to call the places: fields, types, or places if there are both.
func (s placeSet) count() (types int, noun string) {
	names := map[string]bool{}
	wholeTypes := 0
	for p := range s {
		names[p.typeName] = true
		if p.field == "" {
			wholeTypes++
		}
	}
	switch wholeTypes {
	case 0:
		return len(names), "field"
	case len(s):
		return len(names), "type"
	}
	return len(names), "place"
}

// countCauses returns a text such as "2 causes, 5 fields". A cause that any type can
// meet has no complete list of places, so the count is then a lower bound.
func countCauses(causes []result.AuditCause) string {
	places := placeSet{}
	anyType := false
	for _, c := range causes {
		if c.AnyType {
			anyType = true
		} else {
			places.add(openPlaces(c))
		}
	}
	text := units.Count(len(causes), "cause")
	_, noun := places.count()
	switch {
	case anyType && len(places) == 0:
		return text + ", any type"
	case anyType:
		return fmt.Sprintf("%s, %d+ %ss", text, len(places), noun)
	case len(places) == 0:
		return text
	}
	return text + ", " + units.Count(len(places), noun)
}

// recordedTypes counts the types in which recorded documents show any of the causes.
func recordedTypes(causes []result.AuditCause) int {
	names := map[string]bool{}
	for _, c := range causes {
		for _, p := range openPlaces(c) {
			if p.Recorded {
				names[p.Type] = true
			}
		}
	}
	return len(names)
}

// extentOf returns a text such as "200 fields in 96 types, 3 shown by your tests".
func extentOf(c result.AuditCause) string {
	open := openPlaces(c)
	places := placeSet{}
	places.add(open)
	types, noun := places.count()

	var parts []string
	switch {
	case c.AnyType:
		parts = append(parts, "can occur with any type")
	case len(places) > 1 && noun != "type":
		parts = append(parts, units.Count(len(places), noun)+" in "+units.Count(types, "type"))
	case len(places) > 0:
		parts = append(parts, units.Count(len(places), noun))
	}
	recorded := len(lists.Filter(open, func(p result.Place) bool { return p.Recorded }))
	if recorded > 0 && recorded < len(open) && !c.AnyType {
		parts = append(parts, fmt.Sprintf("%d shown by your tests", recorded))
	}
	accepted := len(c.Places) - len(open)
	if accepted > 0 {
		parts = append(parts, fmt.Sprintf("%d more accepted", accepted))
	}
	return strings.Join(parts, ", ")
}
