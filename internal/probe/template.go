package probe

import (
	"strings"

	"github.com/marshalbench/marshalbench/internal/rawjson"
)

// A template is a document with a hole in it. In an object, the hole takes a whole member:
// the key as well as the value.
type template struct{ before, after string }

// fill returns the document with text in the hole.
func (t template) fill(text string) string { return t.before + text + t.after }

// nest returns the template that has before and after in t's hole, and its own hole between them.
func (t template) nest(before, after string) template {
	return template{before: t.before + before, after: after + t.after}
}

// withoutMember returns the document with nothing in the hole, which must be in an object.
// The comma between the hole and a neighbour is removed too.
func (t template) withoutMember() string {
	if strings.HasSuffix(t.before, "{") {
		return t.before + strings.TrimPrefix(t.after, ",")
	}
	return strings.TrimSuffix(t.before, ",") + t.after
}

// Every place has three templates, which differ in how many of its neighbours they include.
// A custom unmarshaler may refuse an object without them, for example because one of them
// names a type.
const (
	noNeighbours = iota
	scalarNeighbours
	allNeighbours
	templateCount
)

// neighboursOf returns the members before and after a key in an object, for each of the
// three templates. Without a custom unmarshaler that might need them, a few scalars suffice.
func neighboursOf(parent rawjson.Value, key string, inUnmarshaler bool) [templateCount]template {
	remaining := 4
	if inUnmarshaler {
		remaining = 64
	}
	var neighbours [templateCount]template
	afterKey := false
	for otherKey, value := range parent.Members() {
		if otherKey.Text() == key {
			afterKey = true
			continue
		}
		if remaining == 0 {
			break
		}
		remaining--

		isScalar := value.Kind() != rawjson.Object && value.Kind() != rawjson.Array
		if !isScalar && !inUnmarshaler {
			continue
		}
		member := string(otherKey.Raw) + ":" + trim(value)
		neighbours[allNeighbours] = neighbours[allNeighbours].withNeighbour(member, afterKey)
		if isScalar {
			neighbours[scalarNeighbours] = neighbours[scalarNeighbours].withNeighbour(member, afterKey)
		}
	}
	return neighbours
}

// withNeighbour appends a member to those before the hole, or to those after it.
func (t template) withNeighbour(member string, afterHole bool) template {
	if afterHole {
		t.after += "," + member
	} else {
		t.before += member + ","
	}
	return t
}
