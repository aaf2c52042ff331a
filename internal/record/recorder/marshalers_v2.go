//go:build goexperiment.jsonv2

package recorder

import (
	"encoding"
	"encoding/json/v2"
	"reflect"
)

// isMarshaler reports whether encoding/json leaves the encoding of a type to one of its
// methods. Where it is built on json/v2, it knows two more of them.
func isMarshaler(t reflect.Type) bool {
	return t.Implements(reflect.TypeFor[json.Marshaler]()) ||
		t.Implements(reflect.TypeFor[json.MarshalerTo]()) ||
		t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) ||
		t.Implements(reflect.TypeFor[encoding.TextAppender]())
}
