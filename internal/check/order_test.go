package check

import (
	"maps"
	"testing"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/dump"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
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
	var c runningCandidate
	want := observed(sorted, sorted)
	for _, step := range []struct {
		name   string
		got    observation
		causes map[string]cause.Code
	}{
		{"a fixed order", observed(mapOff, mapOff), map[string]cause.Code{"/L/1": cause.KeyOrder}},
		{"two orders", observed(sorted, sorted, mapOff), map[string]cause.Code{"/L/1": cause.KeyOrderVaries}},
		{"one order after that", observed(mapOff, mapOff), map[string]cause.Code{"/L/1": cause.KeyOrderVaries}},
		{"by value alone", observed(mapOff, sorted), map[string]cause.Code{"/L/1": cause.KeyOrderVaries}},
		{"a struct", observed(structOff, structOff), map[string]cause.Code{"/S": cause.KeyOrder}},
	} {
		found := compareEncoding(want, step.got)
		c.markUnsortedMaps(want, found)
		causes := map[string]cause.Code{}
		for _, d := range found {
			causes[d.Path] = d.Cause.Code
		}
		if !maps.Equal(causes, step.causes) {
			t.Errorf("%s: got %v, want %v", step.name, causes, step.causes)
		}
	}
}
