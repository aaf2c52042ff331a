package recorder

import "reflect"

// isFilled reports whether a pointer leads to a struct in which a field that JSON can set
// already has a value, as when defaults are set before decoding. It reads no other field,
// since another goroutine may be using those.
func isFilled(destination any) bool {
	value := reflect.ValueOf(destination).Elem()
	if value.Kind() != reflect.Struct {
		return false
	}
	for i := range value.NumField() {
		field := value.Type().Field(i)
		if field.IsExported() && field.Tag.Get("json") != "-" && !value.Field(i).IsZero() {
			return true
		}
	}
	return false
}
