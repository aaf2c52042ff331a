package worker

import "reflect"

// largestSize returns the size of the largest type among t and those that JSON can reach from it.
func largestSize(t reflect.Type, seen map[reflect.Type]bool) int {
	if seen[t] {
		return 0
	}
	seen[t] = true
	size := int(t.Size())
	if t.Kind() == reflect.Array {
		const leastPerElement = 4 // a byte costs as much to dump or encode as a larger number
		size = max(size, leastPerElement*t.Len())
	}
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		size = max(size, largestSize(t.Elem(), seen))
	case reflect.Struct:
		for field := range t.Fields() {
			if field.IsExported() || field.Anonymous {
				size = max(size, largestSize(field.Type, seen))
			}
		}
	default:
	}
	return size
}
