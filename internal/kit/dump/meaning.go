package dump

import (
	"maps"
	"math"
	"math/big"
	"net/netip"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"time"
	"unsafe"
)

// meaningOf returns how to show an addressable struct whose insides can differ
// while its meaning is the same, or nil if t is not such a type.
func meaningOf(t reflect.Type) func(reflect.Value) string {
	for _, meaning := range []func(reflect.Value) string{
		meaningAs(t, func(t *time.Time) string { return t.Format("2006-01-02T15:04:05.999999999") + zone(*t) }),
		meaningAs(t, (*time.Location).String),
		meaningAs(t, (*big.Int).String),
		meaningAs(t, (*big.Rat).String),
		meaningAs(t, func(f *big.Float) string { return f.Text('g', -1) + " in " + strconv.Itoa(int(f.Prec())) + " bits" }),
		meaningAs(t, (*netip.Addr).String),
	} {
		if meaning != nil {
			return meaning
		}
	}
	return nil
}

// meaningAs applies to T and to types that are declared as "type U T".
func meaningAs[T any](t reflect.Type, show func(*T) string) func(reflect.Value) string {
	if !t.ConvertibleTo(reflect.TypeFor[T]()) {
		return nil
	}
	return func(v reflect.Value) string { return show((*T)(v.Addr().UnsafePointer())) }
}

// contentOf returns how to get at what an addressable atomic.Pointer or sync.Map
// holds, or nil for other types.
func contentOf(t reflect.Type) func(reflect.Value) reflect.Value {
	switch {
	case t.PkgPath() == "sync/atomic" && strings.HasPrefix(t.Name(), "Pointer["):
		// Its first field is a [0]*T, and its last the pointer.
		return func(v reflect.Value) reflect.Value {
			return reflect.NewAt(t.Field(0).Type.Elem(), unsafe.Pointer(v.Field(t.NumField()-1).UnsafeAddr())).Elem()
		}
	case t == reflect.TypeFor[sync.Map]():
		return func(v reflect.Value) reflect.Value {
			return reflect.ValueOf(maps.Collect((*sync.Map)(v.Addr().UnsafePointer()).Range))
		}
	}
	return nil
}

func zone(t time.Time) string {
	if _, offset := t.Zone(); offset%60 != 0 {
		return t.Format("-07:00:00")
	}
	return t.Format("Z07:00")
}

// appendFloat appends the shortest text that reads back as f.
func appendFloat(text []byte, f float64, bits int) []byte {
	if abs := math.Abs(f); abs != 0 && (abs < 1e-6 || abs >= 1e21) {
		return strconv.AppendFloat(text, f, 'e', -1, bits)
	}
	return strconv.AppendFloat(text, f, 'f', -1, bits)
}

// typeName names a type without its package, so that a library's own Number
// stands for that of encoding/json.
func typeName(t reflect.Type) string {
	switch {
	case t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		// json.RawMessage has another name from Go 1.27 on.
		return "[]byte"
	case t.Name() != "":
		return t.Name()
	case t.Kind() == reflect.Pointer:
		return "*" + typeName(t.Elem())
	case t.Kind() == reflect.Slice:
		return "[]" + typeName(t.Elem())
	case t.Kind() == reflect.Map:
		return "map[" + typeName(t.Key()) + "]" + typeName(t.Elem())
	case t.Kind() == reflect.Interface:
		return "any"
	}
	return t.Kind().String()
}
