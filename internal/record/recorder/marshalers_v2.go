//go:build goexperiment.jsonv2

package recorder

import (
	"encoding"
	"encoding/json/jsontext"
	"reflect"
)

// isMarshaler reports whether encoding/json leaves the encoding of a type to one of its
// methods. Where it is built on json/v2, it knows two more of them.
func isMarshaler(t reflect.Type) bool {
	return t.Implements(reflect.TypeFor[interface{ MarshalJSON() ([]byte, error) }]()) ||
		t.Implements(reflect.TypeFor[interface{ MarshalJSONTo(*jsontext.Encoder) error }]()) ||
		t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) ||
		t.Implements(reflect.TypeFor[encoding.TextAppender]())
}
