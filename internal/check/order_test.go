package check

import (
	"maps"
	"testing"

	"github.com/marshalbench/marshalbench/internal/diff"
	"github.com/marshalbench/marshalbench/internal/kit/dump"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

func TestMapsOutOfOrderAreChanceOnceAnOrderHasVaried(t *testing.T) {
	value := struct {
		L []any
		S struct{ A, B int }
	}{L: []any{nil, map[string]int{"a": 1, "b": 2}}}
	const (
		sorted    = `{"L":[null,{"a":1,"b":2}],"S":{"A":0,"B":0}}`
		mapOff    = `{"L":[null,{"b":2,"a":1}],"S":{"A":0,"B":0}}`
		structOff = `{"L":[null,{"a":1,"b":2}],"S":{"B":0,"A":0}}`
	)
	observed := func(byValue string, byPointer ...string) observation {
		o := observation{{Step: wire.Source, Data: new(dump.Dumper).Dump(&value)}, {Step: wire.ByValue, Data: []byte(byValue)}}
		for _, output := range byPointer {
			o = append(o, wire.Outcome{Step: wire.ByPointer, Data: []byte(output)})
		}
		return o
	}
	var e entrant
	want := observed(sorted, sorted)
	for _, step := range []struct {
		name   string
		got    observation
		causes map[string]string
	}{
		{"a fixed order", observed(mapOff, mapOff), map[string]string{"/L/1": diff.Reordered}},
		{"two orders", observed(sorted, sorted, mapOff), map[string]string{"/L/1": result.VaryingOrder}},
		{"one order after that", observed(mapOff, mapOff), map[string]string{"/L/1": result.VaryingOrder}},
		{"by value alone", observed(mapOff, sorted), map[string]string{"/L/1": result.VaryingOrder}},
		{"a struct", observed(structOff, structOff), map[string]string{"/S": diff.Reordered}},
	} {
		found, causes := compareEncoding(want, step.got), map[string]string{}
		e.blameChance(want, found)
		for _, d := range found {
			causes[d.Path] = d.Cause
		}
		if !maps.Equal(causes, step.causes) {
			t.Errorf("%s: got %v, want %v", step.name, causes, step.causes)
		}
	}
}
