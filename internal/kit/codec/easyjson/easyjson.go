// Package easyjson adapts github.com/mailru/easyjson.
//
// Its methods are generated for a twin of the target, declared as "type Twin
// Target", and only in easyjson's own worker. No other candidate can run them.
package easyjson

import (
	"errors"
	"reflect"

	"github.com/mailru/easyjson"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

// Library returns easyjson for the type that newTwin returns a pointer to.
// unmarshal calls easyjson.Unmarshal on that type by name, as its users do: a
// call through an interface would cost easyjson an allocation for its lexer.
func Library(newTwin func() any, unmarshal func([]byte, any) error) codec.Library {
	twin := reflect.TypeOf(newTwin())
	return codec.Library{Configs: map[string]codec.Codec{"": {
		Marshal:   func(v any) ([]byte, error) { return easyjson.Marshal(v.(easyjson.Marshaler)) },
		Unmarshal: unmarshal,

		GeneratesMethods: true,

		Form: &codec.Form{
			New: func(any) func() any { return newTwin },
			From: func(target any) (any, error) {
				v := reflect.ValueOf(target)
				for v.Elem().Kind() == reflect.Pointer {
					v = v.Elem()
					if v.IsNil() {
						return nil, errors.New("a nil pointer has no generated methods")
					}
				}
				return v.Convert(twin).Interface(), nil
			},
			To: func(native, target any) error {
				v := reflect.ValueOf(target).Elem()
				for v.Kind() == reflect.Pointer {
					v.Set(reflect.New(v.Type().Elem()))
					v = v.Elem()
				}
				v.Set(reflect.ValueOf(native).Elem().Convert(v.Type()))
				return nil
			},
		},
	}}}
}
