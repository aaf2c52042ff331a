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
	_, err = dec.Token() // the opening brace
	for err == nil && dec.More() {
		key, _ := dec.Token()
		want = append(want, key.(string))
		err = dec.Decode(new(any))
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
	want := Shape{{Kind: Map, Key: 1, Elem: 2}, {Kind: Leaf, Scalar: String}, {Kind: List, Elem: 0}}
	if got := Of(reflect.TypeFor[tree]()); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFollow(t *testing.T) {
	type item struct {
		Path string `json:"a/b"`
	}
	s := Of(reflect.TypeFor[struct{ Items map[string][]item }]())
	for _, test := range []struct{ path, key, pattern string }{
		{"", "", ""},
		{"/Items", "Items", "/Items"},
		{"/Items/x/0", "", "/Items/*/*"},
		{"/Items/x/0/a~1b", "a/b", "/Items/*/*/a~1b"},
		{"/Items/x/0/a~1b/1", "", "/Items/*/*/a~1b/1"},
		{"/other/0", "", "/other/0"},
	} {
		field, pattern := s.Follow(test.path)
		key := ""
		if field != nil {
			key = field.Key
		}
		if key != test.key || pattern != test.pattern {
			t.Errorf("%q: got %q and %q, want %q and %q", test.path, key, pattern, test.key, test.pattern)
		}
	}
}
