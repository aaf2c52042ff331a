package recorder

import (
	"reflect"
	"strconv"
	"strings"
)

// A step is a key of an object or an index of an array.
type step struct {
	text string
	// unknown is set for a map's key that one of its methods spells.
	unknown bool
}

func stepFor(key reflect.Value) step {
	switch {
	case key.Kind() == reflect.String:
		return step{text: key.String()}
	case key.CanInt() && !isMarshaler(key.Type()):
		return step{text: strconv.FormatInt(key.Int(), 10)}
	case key.CanUint() && !isMarshaler(key.Type()):
		return step{text: strconv.FormatUint(key.Uint(), 10)}
	default:
		return step{unknown: true}
	}
}

// pointerTo returns a path as a JSON Pointer, or "" if a step is unknown.
func pointerTo(path []step) string {
	escaper := strings.NewReplacer("~", "~0", "/", "~1")
	var pointer strings.Builder
	for _, s := range path {
		if s.unknown {
			return ""
		}
		pointer.WriteString("/" + escaper.Replace(s.text))
	}
	return pointer.String()
}
