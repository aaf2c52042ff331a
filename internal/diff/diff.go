// Package diff finds where two results differ, and gives each difference a cause.
//
// [JSON] compares what two libraries encoded. [Values] compares what they decoded,
// as dumps: the byte form in which a worker sends a Go value to the host. In both,
// want is the baseline's result and got is the candidate's.
//
// Both walk the two results side by side, skip every part whose bytes are equal, and
// descend to the innermost part that differs. There they record a [Difference], with
// a cause code and short excerpts. Differences with the same cause at the same
// [Place.Pattern] are recorded once, so that a list of a thousand wrong elements gives
// one difference and not a thousand.
package diff

import (
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/pointer"
)

// A Difference is one place where a candidate's result is not the baseline's.
type Difference struct {
	Place
	Cause cause.Cause
	// Want and Got are excerpts of the two results at that place.
	Want, Got string
}

// BytesOnly reports whether both sides wrote the same JSON, only in other bytes.
func (d Difference) BytesOnly() bool { return d.Cause.Code.KeepsMeaning() }

// A Place is a position in a value.
type Place struct {
	// Path is its JSON Pointer, such as /items/3/name.
	Path string
	// Pattern is the path with * for each index, and for each key that is known to
	// be a map's: /items/*/name. All elements of a list share one pattern.
	Pattern string
}

// Field returns the place of a struct's field, or of an object's member, within p.
func (p Place) Field(key string) Place {
	return Place{Path: pointer.Append(p.Path, key), Pattern: pointer.Append(p.Pattern, key)}
}

// Element returns the place of a list's element, or of a map's entry, within p.
func (p Place) Element(key string) Place {
	return Place{Path: pointer.Append(p.Path, key), Pattern: p.Pattern + "/*"}
}

// Absent is the excerpt for a key that only the other side has.
const Absent = "absent"

// A collector gathers differences. It keeps only the first with each cause and pattern.
type collector struct {
	found []Difference
	seen  map[causeAndPattern]bool
}

type causeAndPattern struct {
	cause   cause.Cause
	pattern string
}

// add records a difference. want and got may be long, and are cut to excerpts.
func (c *collector) add(at Place, why cause.Cause, want, got string) {
	key := causeAndPattern{why, at.Pattern}
	if c.seen[key] {
		return
	}
	if c.seen == nil {
		c.seen = map[causeAndPattern]bool{}
	}
	c.seen[key] = true

	wantExcerpt, gotExcerpt := Excerpts(want, got)
	c.found = append(c.found, Difference{Place: at, Cause: why, Want: wantExcerpt, Got: gotExcerpt})
}
