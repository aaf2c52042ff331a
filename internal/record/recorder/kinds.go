package recorder

import "reflect"

// survivesDecoding reports whether a value in an empty interface comes back
// from its JSON as much the same, apart from the values that it holds in turn.
func survivesDecoding(v reflect.Value) bool {
	t := v.Type()
	switch t.Kind() {
	case reflect.Map:
		return t.ConvertibleTo(reflect.TypeFor[map[string]any]()) && !v.IsNil() && !isMarshaler(t)
	case reflect.Slice:
		return t.Elem() == reflect.TypeFor[any]() && !v.IsNil() && !isMarshaler(t)
	default:
		return isScalar(t) && t.PkgPath() == ""
	}
}

// isScalar reports whether t is a boolean, a number or a string.
func isScalar(t reflect.Type) bool {
	return reflect.Bool <= t.Kind() && t.Kind() <= reflect.Float64 || t.Kind() == reflect.String
}

// canHold returns false for the common types that plainly have no interface in them.
func canHold(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return !isScalar(t.Elem())
	default:
		return t.Kind() == reflect.Struct
	}
}
