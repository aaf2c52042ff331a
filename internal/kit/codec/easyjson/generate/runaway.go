package generate

import (
	"reflect"
	"slices"
	"strings"

	"github.com/mailru/easyjson/gen"
)

// The generator writes a function for each struct, and writes out all other types
// where they are used. So it never ends on a type such as "type Dirs map[string]Dirs".
// The limit on its memory stops it, but that takes a second for each target that
// has the type in it, and a module may have hundreds.

// A runawayError names a type that has itself as an element, with no struct between.
type runawayError struct{ recursive reflect.Type }

func (e runawayError) Error() string {
	return "its generator runs away on the recursive type " + e.recursive.String()
}

// checkRecursion returns a [runawayError] if the generator is sure not to end on a type.
func checkRecursion(t reflect.Type) error {
	var outer []reflect.Type
	for hasElements(t) && !mayMarshalItself(t) {
		if slices.Contains(outer, t) {
			return runawayError{t}
		}
		outer = append(outer, t)
		t = t.Elem()
	}
	return nil
}

func hasElements(t reflect.Type) bool {
	return slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map}, t.Kind())
}

// mayMarshalItself reports whether the generator might call a type's methods, and not look into it.
func mayMarshalItself(t reflect.Type) bool {
	for _, format := range []string{"EasyJSON", "JSON", "Text"} {
		_, encodes := reflect.PointerTo(t).MethodByName("Marshal" + format)
		_, decodes := reflect.PointerTo(t).MethodByName("Unmarshal" + format)
		if encodes || decodes {
			return true
		}
	}
	return false
}

// A runawayGuard names fields as the generator does by default. It is asked just before
// a field's code is written, and panics with a [runawayError] if that would never end.
type runawayGuard struct{ gen.DefaultFieldNamer }

// GetJSONFieldName implements [gen.FieldNamer].
func (g runawayGuard) GetJSONFieldName(t reflect.Type, field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	if name != "-" {
		if err := checkRecursion(field.Type); err != nil {
			panic(err)
		}
	}
	return g.DefaultFieldNamer.GetJSONFieldName(t, field)
}

// catchRunaway returns the error of run, or that of a [runawayGuard] within it.
func catchRunaway(run func() error) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case runawayError:
			err = cause
		default:
			panic(cause)
		}
	}()
	return run()
}
