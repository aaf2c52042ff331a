package probe

import (
	"encoding/json"
	"errors"
	"math"
	"math/big"
	"net/netip"
	"reflect"
	"time"
)

// PointerToInt is the expression that is also decoded into.
const PointerToInt = "new(7)"

// An expression is a value with the Go source that makes it.
type expression struct {
	family, source string
	value          any
}

// expressionsFor returns the expressions of a type, or all for an interface.
func expressionsFor(t reflect.Type) []family {
	var families []family
	for _, e := range expressions() {
		if reflect.TypeOf(e.value).AssignableTo(t) {
			families = append(families, family{e.family, Expression, []string{e.source}})
		}
	}
	return families
}

// expressions returns fresh values, since a library may change what it is given.
func expressions() []expression {
	const (
		empty, typedNil, other = "an interface that holds an empty value", "an interface that holds a typed nil", "an interface that holds a type that decoding never gives"
		unwritable, notFinite  = "an interface that holds what JSON has no form for", "a float that is NaN or infinite"
		zone, year             = "a time with a zone or a fraction", "a time that RFC 3339 has no form for"
	)
	return []expression{
		{notFinite, "math.NaN()", math.NaN()},
		{notFinite, "math.Inf(1)", math.Inf(1)},
		{notFinite, "math.Inf(-1)", math.Inf(-1)},
		{"negative zero", "math.Copysign(0, -1)", math.Copysign(0, -1)},

		{zone, "time.Date(2026, 3, 5, 10, 20, 30, 0, time.UTC)", time.Date(2026, 3, 5, 10, 20, 30, 0, time.UTC)},
		{zone, "time.Date(1969, 3, 5, 10, 20, 30, 120000, time.UTC)", time.Date(1969, 3, 5, 10, 20, 30, 120000, time.UTC)},
		{zone, `time.Date(2026, 3, 5, 1, 2, 3, 123456789, time.FixedZone("", -12600))`, time.Date(2026, 3, 5, 1, 2, 3, 123456789, time.FixedZone("", -12600))},
		{"a zero time in another zone", `time.Time{}.In(time.FixedZone("", 3600))`, time.Time{}.In(time.FixedZone("", 3600))},
		{year, "time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC)", time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC)},
		{year, "time.Date(-1, 1, 1, 0, 0, 0, 0, time.UTC)", time.Date(-1, 1, 1, 0, 0, 0, 0, time.UTC)},
		{year, `time.Date(2026, 1, 1, 0, 0, 0, 0, time.FixedZone("", 90000))`, time.Date(2026, 1, 1, 0, 0, 0, 0, time.FixedZone("", 90000))},

		{empty, `""`, ""},
		{empty, "false", false},
		{empty, "0", 0},
		{empty, "[]any{}", []any{}},
		{empty, "map[string]any{}", map[string]any{}},
		{empty, "struct{}{}", struct{}{}},
		{typedNil, "(*int)(nil)", (*int)(nil)},
		{typedNil, "(*time.Time)(nil)", (*time.Time)(nil)},
		{typedNil, "[]any(nil)", []any(nil)},
		{typedNil, "map[string]any(nil)", map[string]any(nil)},
		{"a string with <, > or &", `"<&>"`, "<&>"},
		{"a string that is not valid UTF-8", `"caf\xc3"`, "caf\xc3"},
		{anyFloat, "[]any{0.123456789, nil}", []any{0.123456789, nil}},
		{anyFloat, "float32(0.1)", float32(0.1)},
		{"a very large float", "[]any{1e21}", []any{1e21}},
		{"a very small float", "[]any{1e-7}", []any{1e-7}},
		{other, "uint64(math.MaxUint64)", uint64(math.MaxUint64)},
		{other, PointerToInt, new(7)},
		{other, "new(any)", new(any)},
		{other, `json.Number("1.50")`, json.Number("1.50")},
		{other, "json.RawMessage(`[1]`)", json.RawMessage(`[1]`)},
		{other, `[]byte("hi")`, []byte("hi")},
		{other, "map[int]bool{-1: true}", map[int]bool{-1: true}},
		{other, "struct{ P *int }{}", struct{ P *int }{}},
		{other, "[1]*int{new(7)}", [1]*int{new(7)}},
		{"an interface that holds a text marshaler", "netip.IPv6Loopback()", netip.IPv6Loopback()},
		{"an interface that holds a marshaler by pointer", "big.NewInt(7)", big.NewInt(7)},
		{"an interface that holds a value whose pointer is a marshaler", "*big.NewInt(7)", *big.NewInt(7)},
		{typedNil, "(*big.Int)(nil)", (*big.Int)(nil)},
		{"an interface that holds a byte array", "[2]byte{1, 2}", [2]byte{1, 2}},
		{"an interface that holds a duration", "time.Second", time.Second},
		{"an interface that holds an error", `errors.New("failed")`, errors.New("failed")},
		{unwritable, "make(chan int)", make(chan int)},
		{unwritable, "complex(1, 2)", complex(1, 2)},
		{"an interface that holds a map with keys of another kind", `map[any]any{"a": 1}`, map[any]any{"a": 1}},
	}
}
