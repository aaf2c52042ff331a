package discover

import (
	"go/types"
	"slices"
)

// hasMethod reports whether a field of type t has one of the methods, by value or through its address.
func hasMethod(t types.Type, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		found, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
		_, isMethod := found.(*types.Func)
		return isMethod
	})
}

// encodesItself reports whether t has a marshaler. json.Number has one from Go 1.27 on, and acts like that before.
func encodesItself(t types.Type) bool {
	return hasMethod(t, "MarshalJSON", "MarshalJSONTo", "MarshalText", "AppendText") || isNamed(t, "encoding/json.Number")
}

func decodesItself(t types.Type) bool {
	return hasMethod(t, "UnmarshalJSON", "UnmarshalJSONFrom", "UnmarshalText")
}

// hasIsZero reports whether omitzero may ask a method about a field of type t.
func hasIsZero(t types.Type) bool { return hasMethod(t, "IsZero") }

// basicInfo returns the properties of the basic type under t, and none for another type.
func basicInfo(t types.Type) types.BasicInfo {
	basic, ok := t.Underlying().(*types.Basic)
	if !ok {
		return 0
	}
	return basic.Info()
}

func isBoolOrNumber(t types.Type) bool {
	return basicInfo(t)&(types.IsBoolean|types.IsInteger|types.IsFloat) != 0
}

func isString(t types.Type) bool { return basicInfo(t)&types.IsString != 0 }

func isPointerOrInterface(t types.Type) bool {
	return isType[*types.Pointer](t.Underlying()) || types.IsInterface(t)
}

// isNeverOmitted reports whether omitempty means nothing to encoding/json on a field of type t.
func isNeverOmitted(t types.Type) bool {
	array, isArray := t.Underlying().(*types.Array)
	return isArray && array.Len() > 0 || isType[*types.Struct](t.Underlying())
}

// canEncodeEmpty reports whether encoding/json may write null, "", {} or [] for a value of t.
// Those are what omitempty leaves out in json/v2.
func (m *Module) canEncodeEmpty(t types.Type) bool {
	if encodesItself(t) {
		return !isNamed(t, "time.Time", "encoding/json.Number", "math/big.Int", "math/big.Float", "math/big.Rat")
	}
	switch underlying := t.Underlying().(type) {
	case *types.Array:
		return underlying.Len() == 0
	case *types.Struct:
		return !slices.ContainsFunc(m.keyedFieldsOf(underlying).visible, fieldPath.isAlwaysWritten)
	}
	return !isBoolOrNumber(t)
}

// isAlwaysWritten reports whether encoding/json writes the field whatever its value.
func (p fieldPath) isAlwaysWritten() bool {
	isBehindPointer := slices.ContainsFunc(p[:len(p)-1], func(embedded structField) bool {
		return isType[*types.Pointer](embedded.variable.Type().Underlying())
	})
	options := p.last().options()
	omitsEmpty := slices.Contains(options, omitEmpty) && !isNeverOmitted(p.last().variable.Type())
	return !isBehindPointer && !omitsEmpty && !slices.Contains(options, omitZero)
}

// v2OmitsOtherValues reports whether omitempty may leave out a value of t in json/v2 that it keeps in
// encoding/json, or keep an empty string that a marshaler writes as something else.
func (m *Module) v2OmitsOtherValues(t types.Type) bool {
	pointer, isPointer := t.Underlying().(*types.Pointer)
	switch {
	case isPointer:
		return m.canEncodeEmpty(pointer.Elem())
	case types.IsInterface(t) || isNeverOmitted(t):
		return m.canEncodeEmpty(t)
	}
	return encodesItself(t) && (isString(t) || m.canEncodeEmpty(t))
}

// onlyV2HeedsString reports whether encoding/json ignores the option string on a field
// of type t, while json/v2 refuses or applies it.
func onlyV2HeedsString(t types.Type) bool {
	value := pointee(t)
	if isBoolOrNumber(value) || isString(value) {
		// Whether the option applies through one named pointer depends on the toolchain.
		pointer, isPointer := t.Underlying().(*types.Pointer)
		return isPointer && isType[*types.Pointer](pointer.Elem().Underlying())
	}
	if isNamed(value, "time.Time") || types.IsInterface(value) {
		return true
	}
	mayReadOption := hasMethod(value, "MarshalJSONTo", "UnmarshalJSONFrom")
	return !mayReadOption && (!encodesItself(value) || !decodesItself(value))
}
