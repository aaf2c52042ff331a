package caller

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// Identify returns what a program can tell about a library's error without reading its text.
func Identify(err error, c codec.Codec) wire.Identity {
	for _, sentinel := range []struct {
		name string
		err  error
	}{
		{wire.EOF, io.EOF},
		{wire.UnexpectedEOF, io.ErrUnexpectedEOF},
		{wire.StreamError, streamError{}},
	} {
		if errors.Is(err, sentinel.err) {
			isWrapped := reflect.TypeOf(err) != reflect.TypeOf(sentinel.err)
			return wire.Identity{Name: sentinel.name, Wrapped: isWrapped}
		}
	}
	for depth, link := range chainOf(err) {
		isOwn := hasTypeOfAny(link, c.ErrorTypes)
		isStandard := hasTypeOfAny(link, standardErrors())
		if isOwn || isStandard {
			value := reflect.ValueOf(link).Elem()
			return wire.Identity{
				Name: value.Type().Name(), Type: typeOf(link), Fields: fieldsOf(value), Wrapped: depth > 0, OwnType: !isStandard,
			}
		}
	}
	return wire.Identity{Type: typeOf(err)}
}

// typeOf returns [wire.Identity.Type] for an error.
func typeOf(err error) string {
	if err == nil {
		return ""
	}
	t := reflect.TypeOf(err)
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t.PkgPath() + "." + t.Name()
}

// standardErrors returns a nil pointer of each error type that encoding/json returns.
func standardErrors() []error {
	return []error{
		(*json.SyntaxError)(nil), (*json.UnmarshalTypeError)(nil), (*json.InvalidUnmarshalError)(nil),
		(*json.MarshalerError)(nil), (*json.UnsupportedTypeError)(nil), (*json.UnsupportedValueError)(nil),
	}
}

func hasTypeOfAny(err error, others []error) bool {
	return slices.ContainsFunc(others, func(other error) bool { return reflect.TypeOf(other) == reflect.TypeOf(err) })
}

// chainOf returns an error and all that it wraps, the outermost first.
func chainOf(err error) []error {
	if err == nil {
		return nil
	}
	chain := append([]error{err}, chainOf(errors.Unwrap(err))...)
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, inner := range joined.Unwrap() {
			chain = append(chain, chainOf(inner)...)
		}
	}
	return chain
}

// fieldsOf returns [wire.Identity.Fields] for an error's struct.
func fieldsOf(value reflect.Value) string {
	var lines strings.Builder
	for _, name := range []string{"Field", "Struct", "Value", "Type", "Str", "Offset"} {
		field := value.FieldByName(name)
		// The field Value of an UnsupportedValueError is a reflect.Value, which Str describes.
		if field.IsValid() && field.Kind() != reflect.Struct {
			fmt.Fprintf(&lines, "%s=%q\n", name, fmt.Sprint(field.Interface()))
		}
	}
	return lines.String()
}

// PassedOn returns [wire.Identity.PassedOn] for a library's error. standard is the error
// that encoding/json returns for the same call in the same process, or nil.
func PassedOn(err, standard error) string {
	// encoding/json returns an unmarshaler's error as it is, and wraps that of a marshaler.
	if wrapper, ok := errors.AsType[*json.MarshalerError](standard); ok {
		standard = wrapper.Err
	}
	if hasTypeOfAny(standard, standardErrors()) {
		return ""
	}
	var found []string
	for _, link := range chainOf(standard) {
		typeName := reflect.TypeOf(link).String()
		isOnlyText := strings.HasPrefix(typeName, "*errors.") || strings.HasPrefix(typeName, "*fmt.")
		switch {
		case hasTypeOfAny(link, standardErrors()):
			// An unmarshaler has called encoding/json, and [Identify] covers that error.
			return strings.Join(found, "\n")
		case !isOnlyText && hasTypeOfAny(link, chainOf(err)):
			found = append(found, typeName)
		case isOnlyText && errors.Is(err, link):
			found = append(found, wire.Sentinel)
		}
	}
	return strings.Join(found, "\n")
}
