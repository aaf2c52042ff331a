package probe

import (
	"encoding/json"
	"errors"
	"math"
	"math/big"
	"net/netip"
	"reflect"
	"slices"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
)

// PointerToInt is the source of the expression that puts a pointer into an interface.
// The host looks for it, to make probes that decode into such an interface.
const PointerToInt = "new(7)"

// arrayOfOnePointer is the source of the only rare value in the family interface-other-type.
const arrayOfOnePointer = "[1]*int{new(7)}"

// An expression is a value with the Go source that makes it.
type expression struct {
	family family.Code
	source string
	value  any
}

// expressionsFor returns the expressions that can be assigned to a type, each as a set of its own.
func expressionsFor(t reflect.Type) []literalSet {
	var sets []literalSet
	for _, e := range expressions() {
		if reflect.TypeOf(e.value).AssignableTo(t) {
			sets = append(sets, literalSet{e.family, Expression, []string{e.source}})
		}
	}
	return sets
}

// HasValueWith reports whether probes have a value of their own, such as a time or an error,
// for an interface whose methods have these names.
func HasValueWith(methods []string) bool {
	return slices.ContainsFunc(expressions(), func(e expression) bool {
		lacks := func(name string) bool {
			_, has := reflect.TypeOf(e.value).MethodByName(name)
			return !has
		}
		return !slices.ContainsFunc(methods, lacks)
	})
}

// expressions lists the values that cannot be written as constants. It makes them anew
// on every call, since a library may change a value that it is given.
func expressions() []expression {
	return []expression{
		{family.NonFiniteFloat, "math.NaN()", math.NaN()},
		{family.NonFiniteFloat, "math.Inf(1)", math.Inf(1)},
		{family.NonFiniteFloat, "math.Inf(-1)", math.Inf(-1)},
		{family.NegativeZero, "math.Copysign(0, -1)", math.Copysign(0, -1)},

		{
			family.TimeZoneOrFraction,
			"time.Date(2026, 3, 5, 10, 20, 30, 0, time.UTC)",
			time.Date(2026, 3, 5, 10, 20, 30, 0, time.UTC),
		},
		{
			family.TimeZoneOrFraction,
			"time.Date(1969, 3, 5, 10, 20, 30, 120000, time.UTC)",
			time.Date(1969, 3, 5, 10, 20, 30, 120000, time.UTC),
		},
		{
			family.TimeZoneOrFraction,
			`time.Date(2026, 3, 5, 1, 2, 3, 123456789, time.FixedZone("", -12600))`,
			time.Date(2026, 3, 5, 1, 2, 3, 123456789, time.FixedZone("", -12600)),
		},
		{family.ZeroTimeInZone, `time.Time{}.In(time.FixedZone("", 3600))`, time.Time{}.In(time.FixedZone("", 3600))},
		{
			family.UnwritableTime,
			"time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC)",
			time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC),
		},
		{family.UnwritableTime, "time.Date(-1, 1, 1, 0, 0, 0, 0, time.UTC)", time.Date(-1, 1, 1, 0, 0, 0, 0, time.UTC)},
		{
			family.UnwritableTime,
			`time.Date(2026, 1, 1, 0, 0, 0, 0, time.FixedZone("", 90000))`,
			time.Date(2026, 1, 1, 0, 0, 0, 0, time.FixedZone("", 90000)),
		},

		{family.InterfaceEmpty, `""`, ""},
		{family.InterfaceEmpty, "false", false},
		{family.InterfaceEmpty, "0", 0},
		{family.InterfaceEmpty, "[]any{}", []any{}},
		{family.InterfaceEmpty, "map[string]any{}", map[string]any{}},
		{family.InterfaceEmpty, "struct{}{}", struct{}{}},
		{family.InterfaceTypedNil, "(*int)(nil)", (*int)(nil)},
		{family.InterfaceTypedNil, "(*time.Time)(nil)", (*time.Time)(nil)},
		{family.InterfaceTypedNil, "[]any(nil)", []any(nil)},
		{family.InterfaceTypedNil, "map[string]any(nil)", map[string]any(nil)},
		{family.HTMLCharacters, `"<&>"`, "<&>"},
		{family.InvalidUTF8, `"caf\xc3"`, "caf\xc3"},
		{family.LongFloat, "[]any{0.123456789, nil}", []any{0.123456789, nil}},
		{family.LongFloat, "float32(0.1)", float32(0.1)},
		{family.LargeFloat, "[]any{1e21}", []any{1e21}},
		{family.SmallFloat, "[]any{1e-7}", []any{1e-7}},
		{family.InterfaceOtherType, "uint64(math.MaxUint64)", uint64(math.MaxUint64)},
		{family.InterfaceOtherType, PointerToInt, new(7)},
		{family.InterfaceOtherType, "new(any)", new(any)},
		{family.InterfaceOtherType, `json.Number("1.50")`, json.Number("1.50")},
		{family.InterfaceOtherType, "json.RawMessage(`[1]`)", json.RawMessage(`[1]`)},
		{family.InterfaceOtherType, `[]byte("hi")`, []byte("hi")},
		{family.InterfaceOtherType, "map[int]bool{-1: true}", map[int]bool{-1: true}},
		{family.InterfaceOtherType, "struct{ P *int }{}", struct{ P *int }{}},
		{family.InterfaceOtherType, arrayOfOnePointer, [1]*int{new(7)}},
		{family.InterfaceTextMarshaler, "netip.IPv6Loopback()", netip.IPv6Loopback()},
		{family.InterfaceMarshalerPointer, "big.NewInt(7)", big.NewInt(7)},
		{family.InterfaceMarshalerValue, "*big.NewInt(7)", *big.NewInt(7)},
		{family.InterfaceTypedNil, "(*big.Int)(nil)", (*big.Int)(nil)},
		{family.InterfaceByteArray, "[2]byte{1, 2}", [2]byte{1, 2}},
		{family.InterfaceDuration, "time.Second", time.Second},
		{family.InterfaceError, `errors.New("failed")`, errors.New("failed")},
		{family.InterfaceUnwritable, "make(chan int)", make(chan int)},
		{family.InterfaceUnwritable, "complex(1, 2)", complex(1, 2)},
		{family.InterfaceMapKeys, `map[any]any{"a": 1}`, map[any]any{"a": 1}},
	}
}
