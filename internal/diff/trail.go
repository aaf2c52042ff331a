package diff

import (
	"strconv"

	"github.com/marshalbench/marshalbench/internal/kit/pointer"
)

// A trail is the [Place] of a walk that goes down into a value and up again. Its
// steps allocate nothing, which matters where every element of a long list differs.
type trail struct {
	path, pattern []byte
}

// A trailMark is a point of a trail to go back to.
type trailMark struct{ path, pattern int }

// enterField is like [Place.Field]. It returns the point before the step.
func (t *trail) enterField(key []byte) trailMark {
	before := trailMark{len(t.path), len(t.pattern)}
	step := pointer.Escape(string(key))
	t.path = append(append(t.path, '/'), step...)
	t.pattern = append(append(t.pattern, '/'), step...)
	return before
}

// enterElement is like [Place.Element]. It returns the point before the step.
func (t *trail) enterElement(index int) trailMark {
	before := trailMark{len(t.path), len(t.pattern)}
	t.path = strconv.AppendInt(append(t.path, '/'), int64(index), 10)
	t.pattern = append(t.pattern, "/*"...)
	return before
}

func (t *trail) backTo(mark trailMark) {
	t.path = t.path[:mark.path]
	t.pattern = t.pattern[:mark.pattern]
}

func (t *trail) place() Place { return Place{Path: string(t.path), Pattern: string(t.pattern)} }
