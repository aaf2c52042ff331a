package ethrpc

import (
	"bytes"
	"encoding/json"
	"math"
	"reflect"
	"strings"
	"testing"
)

type scalar interface {
	json.Marshaler
	json.Unmarshaler
}

type example struct {
	value scalar
	json  string
}

func quoted(digits string) string { return `"0x` + digits + `"` }

func examples() []example {
	return []example{
		{new(Uint64), `"0x0"`},
		{new(Uint64(0x1a2)), `"0x1a2"`},
		{new(Uint64(math.MaxUint64)), `"0xffffffffffffffff"`},
		{&Quantity{}, `"0x0"`},
		{&Quantity{31: 0x10}, `"0x10"`},
		{&Quantity{29: 1}, `"0x10000"`},
		{&Quantity{0: 0x0f, 31: 1}, quoted("f" + strings.Repeat("0", 61) + "1")},
		{new(Quantity(bytes.Repeat([]byte{0xff}, 32))), quoted(strings.Repeat("f", 64))},
		{&Nonce{7: 0x42}, `"0x0000000000000042"`},
		{&Address{0xab}, quoted("ab" + strings.Repeat("00", 19))},
		{&Hash{1}, quoted("01" + strings.Repeat("00", 31))},
		{&Bloom{255: 1}, quoted(strings.Repeat("00", 255) + "01")},
		{&Bytes{}, `"0x"`},
		{&Bytes{0, 0xfe}, `"0x00fe"`},
	}
}

func TestScalarsRoundTrip(t *testing.T) {
	// All examples of a type are decoded into one variable, twice over, so that any
	// bytes left from an earlier value would show.
	targets := map[reflect.Type]scalar{}
	for _, e := range append(examples(), examples()...) {
		if got, err := e.value.MarshalJSON(); err != nil || string(got) != e.json {
			t.Errorf("%T encodes as %s, %v; want %s", e.value, got, err, e.json)
		}
		typ := reflect.TypeOf(e.value).Elem()
		if targets[typ] == nil {
			targets[typ] = reflect.New(typ).Interface().(scalar)
		}
		if err := targets[typ].UnmarshalJSON([]byte(e.json)); err != nil || !reflect.DeepEqual(targets[typ], e.value) {
			t.Errorf("%s decodes as %v, %v; want %v", e.json, targets[typ], err, e.value)
		}
	}
}

func TestNullLeavesAScalarAlone(t *testing.T) {
	for _, e := range examples() {
		if err := e.value.UnmarshalJSON([]byte("null")); err != nil {
			t.Errorf("%T: %v", e.value, err)
		}
		if got, _ := e.value.MarshalJSON(); string(got) != e.json {
			t.Errorf("null changed %s to %s", e.json, got)
		}
	}
}

func TestBadScalarsAreRefused(t *testing.T) {
	bad := []example{
		{new(Uint64), `"0x"`},
		{new(Uint64), `"0x01"`},
		{new(Uint64), `"0x10000000000000000"`},
		{new(Quantity), `"0x"`},
		{new(Quantity), `"0x00"`},
		{new(Quantity), quoted("1" + strings.Repeat("0", 64))},
		{new(Nonce), `"0x000000000000004g"`},
		{new(Address), quoted(strings.Repeat("00", 19))},
		{new(Hash), quoted(strings.Repeat("00", 33))},
		{new(Bloom), `"0x"`},
		{new(Bytes), `"0x123"`},
	}
	for _, e := range examples() {
		for _, input := range []string{``, `"`, `""`, `"0x`, `"0x12`, `12`, `"12"`, `"0X12"`, `"0xg"`, `"0x1g"`, `"0x-1"`, `[]`} {
			bad = append(bad, example{e.value, input})
		}
	}
	for _, e := range bad {
		want := "invalid " + reflect.TypeOf(e.value).Elem().Name()
		if err := e.value.UnmarshalJSON([]byte(e.json)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", e.json, err, want)
		}
	}
}

// A marshaler that allocated more would be unfair to the libraries that have no hook.
func TestScalarsAllocateOnlyTheirResult(t *testing.T) {
	for _, e := range examples() {
		if n := testing.AllocsPerRun(10, func() { _, _ = e.value.MarshalJSON() }); n > 1 {
			t.Errorf("encoding %s takes %v allocations", e.json, n)
		}
		allowed := 0.0
		if _, ok := e.value.(*Bytes); ok {
			allowed = 1
		}
		data := []byte(e.json)
		if n := testing.AllocsPerRun(10, func() { _ = e.value.UnmarshalJSON(data) }); n > allowed {
			t.Errorf("decoding %s takes %v allocations", e.json, n)
		}
	}
}
