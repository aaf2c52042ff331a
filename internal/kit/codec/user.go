package codec

import (
	"io"
	"reflect"
)

// OfUser returns the library for a user's codec, which ptr points at. The compiler has checked
// its two required methods. Those that it may have besides are named as in encoding/json.
func OfUser(ptr any, marshal func(any) ([]byte, error), unmarshal func([]byte, any) error) Library {
	user := reflect.ValueOf(ptr)
	switch variable := user.Elem(); variable.Kind() {
	case reflect.Interface:
		user = variable.Elem()
	case reflect.Pointer:
		user = variable
	default:
	}
	// Each name has to be a constant here. Otherwise the linker keeps all methods of all types.
	c := Codec{
		Marshal:    marshal,
		Unmarshal:  unmarshal,
		NewDecoder: constructor[io.Reader, Decoder](user.MethodByName("NewDecoder")),
		NewEncoder: constructor[io.Writer, Encoder](user.MethodByName("NewEncoder")),
	}
	setFunction(&c.MarshalIndent, user.MethodByName("MarshalIndent"))
	setFunction(&c.Valid, user.MethodByName("Valid"))
	setFunction(&c.Compact, user.MethodByName("Compact"))
	setFunction(&c.Indent, user.MethodByName("Indent"))
	setFunction(&c.HTMLEscape, user.MethodByName("HTMLEscape"))
	return Library{Configs: map[string]Codec{"": c}}
}

// setFunction sets a function to a method, if that exists and has the same signature.
func setFunction[Func any](function *Func, method reflect.Value) {
	if method.IsValid() {
		*function, _ = reflect.TypeAssert[Func](method)
	}
}

// constructor returns a method as a function, or nil unless it takes a Stream and returns a
// Coder. It is called by reflection, since each library has its own type for the result.
func constructor[Stream, Coder any](method reflect.Value) func(Stream) Coder {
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
