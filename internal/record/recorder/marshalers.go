//go:build !goexperiment.jsonv2

package recorder

import (
	"encoding"
	"reflect"
)

// isMarshaler reports whether encoding/json leaves the encoding of a type to one of its methods.
func isMarshaler(t reflect.Type) bool {
	return t.Implements(reflect.TypeFor[interface{ MarshalJSON() ([]byte, error) }]()) ||
		t.Implements(reflect.TypeFor[encoding.TextMarshaler]())
}
