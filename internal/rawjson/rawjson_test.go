package rawjson

import (
	"encoding/json"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

// FuzzParse checks that Parse accepts the same texts as encoding/json, and that the
// methods of Value find the same content in them.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		`{"a":[1,-0.5e+3,true,null,{"b":"\"}\\"}], "c" : { } }`, `[ ]`, `"\ud83d\ude00\u00e9\/"`, " 12 ",
		` [ {"a":[[1],{}],"b":["` + strings.Repeat("]", leastIndexed) + `",[2]],"c":[3]} , [4] ]`,
		`[1,]`, `{"a"}`, `01`, `-`, `1.`,
		`"\x"`, `"\u12"`, "\"\n\"", `nul`, `[1 2]`, "\x00",
		strings.Repeat("[", MaxDepth+1) + strings.Repeat("]", MaxDepth+1),
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		v, err := Parse(data)
		if (err == nil) != json.Valid(data) {
			t.Fatalf("Parse: %v, but json.Valid is %t", err, json.Valid(data))
		}
		if err != nil {
			return
		}
		var index Index
		indexed, _ := index.Parse(data)
		compareItems(t, &index, indexed)

		var want any
		dec := json.NewDecoder(strings.NewReader(string(data)))
		dec.UseNumber()
		if err := dec.Decode(&want); err != nil {
			t.Fatal(err)
		}
		wellFormed := true
		if got := decode(t, data, v, &wellFormed); wellFormed && !reflect.DeepEqual(got, want) {
			t.Errorf("got %#v, want %#v", got, want)
		}
	})
}

// compareItems checks that an index changes nothing about the items of v, at any depth.
func compareItems(t *testing.T, index *Index, v Value) {
	items := index.AppendItems(nil, v)
	if !reflect.DeepEqual(items, slices.Collect(v.Items())) {
		t.Fatalf("with an index, %s has the items %v", v.Raw, items)
	}
	for _, item := range items {
		compareItems(t, index, item)
	}
}

// decode builds what encoding/json would from v, which is a part of data. It clears
// wellFormed if a string is not valid UTF-8, since encoding/json repairs those.
func decode(t *testing.T, data []byte, v Value, wellFormed *bool) any {
	if string(data[v.Offset:v.End()]) != string(v.Raw) {
		t.Errorf("%s is not at offset %d", v.Raw, v.Offset)
	}
	switch v.Kind() {
	case Object:
		object := map[string]any{}
		for key, value := range v.Members() {
			object[decode(t, data, key, wellFormed).(string)] = decode(t, data, value, wellFormed)
		}
		return object
	case Array:
		array := []any{}
		for item := range v.Items() {
			array = append(array, decode(t, data, item, wellFormed))
		}
		return array
	case String:
		*wellFormed = *wellFormed && utf8.ValidString(v.Text())
		return v.Text()
	case Number:
		return json.Number(v.Raw)
	case Bool:
		return !v.IsEmpty()
	default:
		return nil
	}
}

func TestTextRepairsNothing(t *testing.T) {
	for raw, want := range map[string]string{
		"\"a\xffb\"":           "a\xffb",
		`"\ud800"`:             "\xed\xa0\x80",
		`"\ud800\u0041"`:       "\xed\xa0\x80A",
		`"\ufffd\ud83d\ude00"`: "\ufffd😀",
	} {
		if got := (Value{Raw: []byte(raw)}).Text(); got != want {
			t.Errorf("Text(%s) = %q, want %q", raw, got, want)
		}
	}
}

func TestExactIsEqualForEqualNumbersOnly(t *testing.T) {
	// Few distinct digits make equal numbers common.
	number := rapid.StringMatching(`(0|1[01]{0,2})(\.[01]{1,3})?([eE][+-]?0?[0-3])?`)
	rapid.Check(t, func(t *rapid.T) {
		a, b := number.Draw(t, "a"), number.Draw(t, "b")
		x, _ := new(big.Rat).SetString(a)
		y, _ := new(big.Rat).SetString(b)
		got := Value{Raw: []byte(a)}.Exact() == Value{Raw: []byte(b)}.Exact()
		if want := x.Cmp(y) == 0; got != want {
			t.Fatalf("equal: %t, want %t", got, want)
		}
	})
}

func ExampleValue_Exact() {
	for _, n := range []string{"1500", "1.50e3", "-0.0", "1e99999999999999999999"} {
		fmt.Println(Value{Raw: []byte(n)}.Exact())
	}
	// Output:
	// 15e2
	// 15e2
	// -0
	// 1e99999999999999999999
}
