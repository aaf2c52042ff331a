package shape

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
)

// jsoniter has a RawMessage and a Number of its own. They have no marshalers, so encoding/json
// takes them for a []byte and a string. This file lets a worker give them their meaning all the same.

// IsRawMessage reports whether t is the RawMessage of encoding/json or of jsoniter.
func IsRawMessage(t reflect.Type) bool {
	return t == reflect.TypeFor[json.RawMessage]() || isJsoniterType(t) && t.Name() == "RawMessage"
}

// IsNumber reports whether t is the Number of encoding/json or of jsoniter.
func IsNumber(t reflect.Type) bool {
	return t == reflect.TypeFor[json.Number]() || isJsoniterType(t) && t.Name() == "Number"
}

func isJsoniterType(t reflect.Type) bool {
	return t.PkgPath() == "github.com/json-iterator/go" && (t.Name() == "RawMessage" || t.Name() == "Number")
}

// HoldsJsoniterTypes reports whether jsoniter's RawMessage or Number is within t.
func HoldsJsoniterTypes(t reflect.Type) bool {
	seen := map[reflect.Type]bool{}
	var holds func(t reflect.Type) bool
	holds = func(t reflect.Type) bool {
		if seen[t] {
			return false
		}
		seen[t] = true
		switch {
		case isJsoniterType(t):
			return true
		case t.Kind() == reflect.Struct:
			return slices.ContainsFunc(slices.Collect(t.Fields()), func(f reflect.StructField) bool { return holds(f.Type) })
		case slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map}, t.Kind()):
			return holds(t.Elem())
		}
		return false
	}
	return holds(t)
}

// ToStandard returns a document for t in the form from which encoding/json builds the
// value that it stands for: with a raw message in base64, and a number in quotes.
func ToStandard(document []byte, t reflect.Type) []byte {
	return convert(document, t, func(value []byte, t reflect.Type) []byte {
		switch {
		case IsRawMessage(t):
			value, _ = json.Marshal(value) // any bytes can be written
		case json.Unmarshal(value, new(json.Number)) == nil && value[0] != '"' && string(value) != "null":
			value = slices.Concat([]byte(`"`), value, []byte(`"`))
		}
		return value
	})
}

// FromStandard is the reverse of [ToStandard], for a document that encoding/json has written.
func FromStandard(document []byte, t reflect.Type) []byte {
	return convert(document, t, func(value []byte, t reflect.Type) []byte {
		var raw []byte
		var number json.Number
		switch {
		case IsRawMessage(t) && json.Unmarshal(value, &raw) == nil && json.Valid(raw):
			return raw
		case IsNumber(t) && string(value) == `""`:
			return []byte("0")
		case IsNumber(t) && json.Unmarshal(value, &number) == nil && number != "":
			return []byte(number)
		}
		return value
	})
}

// convert returns a value of the type t, with each part that has one of jsoniter's types changed.
// What is not JSON, or does not fit the type, stays as it is.
func convert(value []byte, t reflect.Type, change func([]byte, reflect.Type) []byte) []byte {
	if t.Kind() == reflect.Pointer && string(value) == "null" {
		return value
	}
	t = indirect(t)
	if isJsoniterType(t) && json.Valid(value) {
		return change(bytes.TrimSpace(value), t)
	}
	if MarshalsItself(t) {
		return value
	}

	decoder := json.NewDecoder(bytes.NewReader(value))
	opening, err := decoder.Token()
	isObject := opening == json.Delim('{') && (t.Kind() == reflect.Struct || t.Kind() == reflect.Map)
	isArray := opening == json.Delim('[') && (t.Kind() == reflect.Slice || t.Kind() == reflect.Array)
	if err != nil || !isObject && !isArray {
		return value
	}
	var converted []byte
	copied := 0
	for decoder.More() {
		var key json.Token
		if isObject {
			key, err = decoder.Token()
		}
		var part json.RawMessage
		if err != nil || decoder.Decode(&part) != nil {
			return value
		}
		if partType := typeAt(t, key); partType != nil {
			end := int(decoder.InputOffset())
			converted = append(converted, value[copied:end-len(part)]...)
			converted = append(converted, convert(part, partType, change)...)
			copied = end
		}
	}
	return append(converted, value[copied:]...)
}

// typeAt returns the type of a container's elements, or of a struct's field with a key. It is nil if there is none.
func typeAt(t reflect.Type, key json.Token) reflect.Type {
	if t.Kind() != reflect.Struct {
		return t.Elem()
	}
	fields := fieldsOf(t)
	name, _ := key.(string)
	i := slices.IndexFunc(fields, func(f field) bool { return f.Key == name })
	if i < 0 {
		i = slices.IndexFunc(fields, func(f field) bool { return strings.EqualFold(f.Key, name) })
	}
	if i < 0 {
		return nil
	}
	return fields[i].typ
}
