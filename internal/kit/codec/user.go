package codec

import (
	"io"
	"reflect"
)

// OfUser returns the library for a user's codec, which ptr points at. The compiler has checked
// its two required methods. Those that it may have besides are named as in encoding/json.
func OfUser(ptr any, marshal func(any) ([]byte, error), unmarshal func([]byte, any) error) Library {
	user := reflect.ValueOf(ptr)
	if kind := user.Elem().Kind(); kind == reflect.Interface || kind == reflect.Pointer {
		user = user.Elem()
	}
	c := Codec{
		Marshal:    marshal,
		Unmarshal:  unmarshal,
		NewDecoder: constructor[io.Reader, Decoder](user, "NewDecoder"),
		NewEncoder: constructor[io.Writer, Encoder](user, "NewEncoder"),
	}
	setMethod(&c.MarshalIndent, user, "MarshalIndent")
	setMethod(&c.Valid, user, "Valid")
	setMethod(&c.Compact, user, "Compact")
	setMethod(&c.Indent, user, "Indent")
	setMethod(&c.HTMLEscape, user, "HTMLEscape")
	return Library{Configs: map[string]Codec{"": c}}
}

// setMethod sets a function to the user's method of a name, if there is one with its signature.
func setMethod[Func any](function *Func, user reflect.Value, name string) {
	method := user.MethodByName(name)
	if method.IsValid() {
		*function, _ = reflect.TypeAssert[Func](method)
	}
}

// constructor returns the user's method of a name, or nil unless that takes a Stream and returns
// a Coder. It is called by reflection, since each library has its own type for the result.
func constructor[Stream, Coder any](user reflect.Value, name string) func(Stream) Coder {
	method := user.MethodByName(name)
	if !method.IsValid() {
		return nil
	}
	signature := method.Type()
	takesStream := signature.NumIn() == 1 && signature.In(0) == reflect.TypeFor[Stream]()
	returnsCoder := signature.NumOut() == 1 && signature.Out(0).Implements(reflect.TypeFor[Coder]())
	if !takesStream || !returnsCoder {
		return nil
	}
	return func(stream Stream) Coder {
		coder, _ := reflect.TypeAssert[Coder](method.Call([]reflect.Value{reflect.ValueOf(stream)})[0])
		return coder
	}
}
