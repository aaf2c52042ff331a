package recorder

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
)

const thisPackage = "github.com/marshalbench/marshalbench/internal/record/recorder."

type (
	box             struct{ V any }
	object          map[string]any
	level           int
	textKey         int
	custom          struct{ V any }
	customByPointer struct{ V any }
)

func (object) String() string                         { return "" }
func (textKey) MarshalText() ([]byte, error)          { panic("called") }
func (custom) MarshalJSON() ([]byte, error)           { panic("called") }
func (*customByPointer) MarshalJSON() ([]byte, error) { panic("called") }

func TestFindsValuesThatDoNotSurviveDecoding(t *testing.T) {
	var behindInterface any = &box{1}
	for _, c := range []struct {
		value any
		want  string
	}{
		{[]any{nil, true, "a", 1, 1.5, object{"a": []any{map[string]any{}}}}, ""},
		{&behindInterface, ""},
		{object{"a/b": &box{[]box{}}}, "/a~1b=box /a~1b/V=[]box"},
		{[]any{level(1), json.Number("1"), new(int), textKey(1)}, "/0= /1= /2= /3=textKey"},
		{[]any{[]any(nil), object(nil), (*box)(nil)}, "/0=[]interface {} /1=object /2=box"},
		{[]fmt.Stringer{object{}, nil}, "/0=object"},
		{map[int8]any{-1: box{}}, "/-1=box"},
		{map[textKey]any{1: box{}}, "=box"},
		{box{custom{box{}}}, "/V=custom"},
		// A method on the pointer counts only where the value has an address.
		{[]customByPointer{{box{}}}, ""},
		{map[string]customByPointer{"k": {box{}}}, "/k/V=box"},
		{struct {
			*box
			Skipped any `json:"-"`
			Named   any `json:"n,omitempty"`
			private any
		}{nil, box{}, box{}, box{}}, "/n=box"},
		{struct{ box }{box{box{}}}, "/V=box"},
	} {
		var got []string
		for _, held := range findHeld(c.value, "main") {
			got = append(got, held.Pointer+"="+strings.ReplaceAll(held.Type.Name, thisPackage, ""))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%#v: got %q, want %q", c.value, got, c.want)
		}
	}
}

func TestHeldIsBoundedAndPrefersNewTypes(t *testing.T) {
	held := findHeld(append(slices.Repeat([]any{box{}}, 1000), custom{}), "main")
	if len(held) != maxHeld+1 || held[maxHeld].Pointer != "/1000" {
		t.Errorf("got %+v", held)
	}
}

func TestHeldSaysIfAListedValueHoldsOneThatIsLeftOut(t *testing.T) {
	held := findHeld(append(slices.Repeat([]any{box{}}, maxHeld-1), box{box{}}), "main")
	if len(held) != maxHeld+1 || held[maxHeld].Pointer != "" {
		t.Errorf("got %+v", held)
	}
}

func TestHeldIsNotEmptyIfTheSearchGivesUp(t *testing.T) {
	cycle := []any{nil, nil}
	cycle[0] = cycle
	cycle[1] = cycle
	if len(findHeld(cycle, "main")) != 1 {
		t.Error("it claims that there is nothing")
	}
}

func TestFieldsAreThoseThatEncodingJSONWrites(t *testing.T) {
	type Left struct{ Both, Tagged, Deep, Left int }
	type Right struct {
		Both  int
		Other int `json:"Tagged"`
	}
	type Keyed struct{ Inner int }
	type Outer struct {
		Left
		Right
		*Outer
		Keyed `json:"keyed"`
		level
		Deep int
	}
	data, _ := json.Marshal(Outer{level: 1})
	var written map[string]any
	if err := json.Unmarshal(data, &written); err != nil {
		t.Fatal(err)
	}
	var keys []string
	for _, field := range jsonFields(reflect.TypeFor[Outer]()) {
		keys = append(keys, field.key)
	}
	slices.Sort(keys)
	if !slices.Equal(keys, slices.Sorted(maps.Keys(written))) {
		t.Errorf("got %v for %s", keys, data)
	}
}

func TestDescribeSpellsUnnamedTypesAsReflectDoes(t *testing.T) {
	for _, v := range []any{
		map[[2]int][]*string{}, struct{}{}, []error{}, []any{}, make(<-chan byte),
		func(int, ...string) (int, error) { return 0, nil },
		[]interface{ Len() int }{},
		struct {
			A int `json:"a"`
			error
		}{},
	} {
		got := describe(reflect.TypeOf(v), "main").Name
		want := strings.Replace(reflect.TypeOf(v).String(), "error = error", "error", 1)
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
