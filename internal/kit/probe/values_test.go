package probe

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
)

type part interface{ isPart() }

type bolt struct{ Size string }

type frame struct {
	Label string
	Parts []part
}

func (bolt) isPart()   {}
func (*frame) isPart() {}

type machine struct {
	Main       part
	Name, Note string
}

func parts() Implementations {
	return Implementations{reflect.TypeFor[bolt](), reflect.TypeFor[frame]()}
}

// encode returns what encoding/json makes of a probe's value.
func encode(t *testing.T, typ reflect.Type, p Probe) (string, error) {
	t.Helper()
	ptr := reflect.New(typ).Interface()
	if err := p.Build(ptr, parts()); err != nil {
		t.Fatal(err)
	}
	data, err := json.Marshal(ptr)
	return string(data), err
}

func TestInterfacesHoldEachImplementation(t *testing.T) {
	typ := reflect.TypeFor[machine]()
	var outputs []string
	for _, p := range Values(typ, parts(), nil, 1) {
		output, _ := encode(t, typ, p)
		outputs = append(outputs, output)
	}
	for _, held := range []string{`{"Size":"1"}`, `{"Label":"1","Parts":null}`, `{"Label":"","Parts":[{"Size":""}]}`} {
		if !slices.Contains(outputs, `{"Main":`+held+`,"Name":"","Note":""}`) {
			t.Errorf("no probe holds %s", held)
		}
	}
}

func TestImplementationsLeaveTheOtherProbesAsTheyAre(t *testing.T) {
	typ := reflect.TypeFor[machine]()
	with := slices.DeleteFunc(Values(typ, parts(), nil, 1), Probe.PassesInterface)
	if without := Values(typ, nil, nil, 1); !reflect.DeepEqual(with, without) {
		t.Errorf("got %d other probes, which are not the %d of a type without implementations", len(with), len(without))
	}
}

type (
	byPointer   struct{ Next *byPointer }
	bySlice     struct{ Kids []bySlice }
	byMap       struct{ Kids map[int]byMap }
	byInterface struct{ Value any }
	owner       struct{ Pets []pet }
	pet         struct{ Owner *owner }
	writesOwn   struct{ Next *writesOwn }
)

func (writesOwn) MarshalJSON() ([]byte, error) { return []byte("1"), nil }

func cyclesOf(typ reflect.Type, audit *Audit) []Probe {
	return slices.DeleteFunc(Values(typ, parts(), audit, 1), func(p Probe) bool { return p.Family.Code != family.Cycle })
}

func TestCyclesAreFoundAloneAndInAnAudit(t *testing.T) {
	for _, value := range []any{byPointer{}, bySlice{}, byMap{}, byInterface{}, owner{}, frame{}} {
		typ := reflect.TypeOf(value)
		separate := shape.Separate{typ: true, reflect.TypeFor[pet](): true}
		for _, audit := range []*Audit{nil, {Separate: separate, Known: map[string]bool{}}} {
			cycles := cyclesOf(typ, audit)
			if len(cycles) == 0 {
				t.Errorf("%s has no cycle (audit: %t)", typ, audit != nil)
			}
			for _, p := range cycles {
				_, err := encode(t, typ, p)
				if _, ok := errors.AsType[*json.UnsupportedValueError](err); !ok {
					t.Errorf("%s at %s: got the error %v, want one about a cycle", typ, p.Path, err)
				}
			}
		}
	}
}

func TestNoCycleLeadsThroughAMarshaler(t *testing.T) {
	if cycles := cyclesOf(reflect.TypeFor[writesOwn](), nil); len(cycles) > 0 {
		t.Errorf("got a cycle at %s", cycles[0].Path)
	}
}
