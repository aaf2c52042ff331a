package shape

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"testing"
)

type (
	left struct {
		Both, Tagged, Deep int
		*Loop
	}
	right struct {
		Both  int
		Other int `json:"Tagged"`
	}
	Loop struct {
		*Loop
		Inner int
	}
	Count int
	outer struct {
		left
		right
		Count
		Deep    int
		Named   right `json:"named"`
		Skipped int   `json:"-"`
		Options int   `json:",string"`
		_       int
	}
)

func TestKeysAreThoseOfEncodingJSON(t *testing.T) {
	encoded, err := json.Marshal(outer{left: left{Loop: &Loop{}}})
	if err != nil {
		t.Fatal(err)
	}
	var want []string
	dec := json.NewDecoder(bytes.NewReader(encoded))
	for _, err = dec.Token(); err == nil && dec.More(); err = dec.Decode(new(any)) {
		key, _ := dec.Token()
		want = append(want, key.(string))
	}

	var got []string
	for _, f := range Of(reflect.TypeFor[*outer]())[0].Fields {
		got = append(got, f.Key)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRecursiveTypesEnd(t *testing.T) {
	type tree map[string][]tree
	if got, want := Of(reflect.TypeFor[tree]()), (Shape{{Kind: Map, Key: 1, Elem: 2}, {Kind: Leaf, Scalar: String}, {Kind: List, Elem: 0}}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
