package compose

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// longestTypeName is the number of characters after which a type's name is cut.
const longestTypeName = 80

// importPath matches an import path within a type's name, up to its last element.
var importPath = regexp.MustCompile(`[\w.~/-]+/`)

// withoutImportPaths turns example.com/shop/api.Page[example.com/shop/api.Order] into api.Page[api.Order].
func withoutImportPaths(name string) string {
	return cutEnd(importPath.ReplaceAllString(name, ""), longestTypeName)
}

// moduleNames names the types and the places of a module.
type moduleNames struct {
	// workloads has each type's workload, by the type's name. It may be nil.
	workloads map[string]*result.Workload
}

// typeName returns a type's name as Go code has it. Only a checked type's workload knows the package's name.
func (n moduleNames) typeName(fullName string) string {
	if w := n.workloads[fullName]; w != nil {
		return cutEnd(w.Name, longestTypeName)
	}
	return withoutImportPaths(fullName)
}

// listTypes names the first few types.
func (n moduleNames) listTypes(names []string, most int) string {
	return units.List(lists.Map(names, n.typeName), most)
}

// fieldName returns a text such as Order.Note. It keeps the package's name only where no file tells it.
func (n moduleNames) fieldName(p result.Place) string {
	name := n.typeName(p.Type)
	local, isInPackage := strings.CutPrefix(p.Type, p.Package+".")
	if isInPackage && p.File != "" {
		name = withoutImportPaths(local)
	}
	if p.Field != "" {
		name += "." + p.Field
	}
	return name
}

// placeName returns a text such as "api/order.go:12 Order.Note".
func (n moduleNames) placeName(p result.Place) string {
	return strings.TrimSpace(position(p.File, p.Line) + " " + n.fieldName(p))
}

// position returns file:line, or as much of it as is known.
func position(file string, line int) string {
	if file == "" || line == 0 {
		return file
	}
	return fmt.Sprintf("%s:%d", file, line)
}

// openPlaces returns the places of a cause that the user has still to review, or all if none is left.
func openPlaces(c result.AuditCause) []result.Place {
	if c.Accepted || !slices.ContainsFunc(c.Places, func(p result.Place) bool { return p.Accepted }) {
		return c.Places
	}
	return lists.Filter(c.Places, func(p result.Place) bool { return !p.Accepted })
}

// firstPlaces names as many places as fit on a line, but at least one, and counts the others.
func (n moduleNames) firstPlaces(places []result.Place) string {
	const room = 75
	text := ""
	for i, p := range places {
		if i == 0 {
			text = n.placeName(p)
			continue
		}
		longer := text + ", " + n.placeName(p)
		if len(longer) > room {
			return fmt.Sprintf("%s and %d more", text, len(places)-i)
		}
		text = longer
	}
	return text
}

// indexPlaces lists the places of all causes once, and returns the index of each. Those
// that recorded documents show come first, and accepted ones last.
func (a audit) indexPlaces(causes []result.AuditCause) (outline.Places, map[result.Place]int) {
	indexes := map[result.Place]int{}
	for _, c := range causes {
		for _, p := range c.Places {
			indexes[p] = 0
		}
	}
	sorted := slices.SortedFunc(maps.Keys(indexes), func(x, y result.Place) int {
		return cmp.Or(
			trueFirst(!x.Accepted, !y.Accepted), trueFirst(x.Recorded, y.Recorded),
			cmp.Compare(x.File, y.File), cmp.Compare(x.Line, y.Line),
			cmp.Compare(x.Type, y.Type), cmp.Compare(x.Field, y.Field), cmp.Compare(x.Package, y.Package),
		)
	})
	var all outline.Places
	for i, p := range sorted {
		indexes[p] = i
		text := a.placeName(p)
		if p.Recorded {
			text += ", on your data"
		}
		if p.Accepted {
			text += ", accepted"
		}
		all = append(all, outline.Place{Text: text, Package: p.Package})
	}
	return all, indexes
}
