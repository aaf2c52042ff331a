package diff

import (
	"bytes"
	"encoding/json"
	"math"
	"math/big"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/marshalbench/marshalbench/internal/kit/dump"
)

// compareDumps dumps two values as a worker does, and compares the dumps.
func compareDumps[T any](want, got T) []Difference {
	var d dump.Dumper
	// The dumper reuses its buffer.
	wantDump := slices.Clone(d.Dump(&want))
	return Values(wantDump, d.Dump(&got))
}

type (
	Base   struct{ ID int }
	record struct {
		*Base
		Name   string           `json:"a/b"`
		Items  []int            `json:"items"`
		ByKey  map[int]*float64 `json:"by"`
		Any    any              `json:"any"`
		Raw    json.RawMessage  `json:"raw"`
		When   day              `json:"when"`
		hidden map[string]Base
	}
	day time.Time
)

func TestValuesThatAProgramCouldTellApart(t *testing.T) {
	one := new(1.0)
	noon := time.Date(2026, 1, 2, 12, 0, 0, 0, time.UTC)
	for name, test := range map[string]struct {
		want, got               record
		path, wantText, gotText string
	}{
		"embedded":      {record{Base: &Base{1}}, record{Base: &Base{2}}, "/ID", "1", "2"},
		"escaped key":   {record{Name: "é"}, record{Name: "\xc3"}, "/a~1b", "é", `\xc3`},
		"nil and empty": {record{Items: []int{}}, record{}, "/items", "[]", "nil"},
		"element":       {record{Items: []int{1, 2}}, record{Items: []int{1, 3}}, "/items/1", "2", "3"},
		"length":        {record{Items: []int{1, 2}}, record{Items: []int{1}}, "/items", "[1, 2]", "[1]"},
		"missing key": {
			record{ByKey: map[int]*float64{7: one}},
			record{ByKey: map[int]*float64{}},
			"/by/7", "1", Absent,
		},
		"shared": {
			record{ByKey: map[int]*float64{1: one, 2: new(1.0)}},
			record{ByKey: map[int]*float64{1: one, 2: one}},
			"/by/2", "1", "(memory shared with another value)",
		},
		"sign of zero": {record{Any: math.Copysign(0, -1)}, record{Any: 0.0}, "/any", "-0", "0"},
		"last bit": {
			record{Any: 0.3},
			record{Any: math.Nextafter(0.3, 1)},
			"/any", "0.3", "0.30000000000000004",
		},
		"dynamic type": {record{Any: 1.0}, record{Any: int64(1)}, "/any", "float64(1)", "int64(1)"},
		"Number":       {record{Any: "1"}, record{Any: json.Number("1")}, "/any", "string(1)", "Number(1)"},
		"raw null":     {record{Raw: json.RawMessage("null")}, record{}, "/raw", "null", "nil"},
		"zone": {
			record{When: day(noon)},
			record{When: day(noon.In(time.FixedZone("", 3600)))},
			"/when", "2026-01-02T12:00:00Z", "2026-01-02T13:00:00+01:00",
		},
		"unexported": {
			record{hidden: map[string]Base{"k": {1}}},
			record{hidden: map[string]Base{"k": {}}},
			"/hidden/k/ID", "1", "0",
		},
	} {
		found := compareDumps(test.want, test.got)
		if len(found) != 1 {
			t.Errorf("%s: got %+v, want one difference", name, found)
			continue
		}
		d := found[0]
		if d.Path != test.path || d.Want != test.wantText || d.Got != test.gotText {
			t.Errorf("%s: got %+v", name, d)
		}
	}
}

func TestValuesThatMeanTheSame(t *testing.T) {
	type ring struct{ next *ring }
	newRing := func() *ring {
		r := new(ring)
		r.next = r
		return r
	}
	now := time.Now()
	for name, pair := range map[string][2]any{
		"NaN":             {math.NaN(), math.NaN()},
		"capacity":        {make([]int, 1, 9), make([]int, 1)},
		"monotonic clock": {now, now.Round(0)},
		"big zero":        {new(big.Int), new(big.Int).Sub(big.NewInt(5), big.NewInt(5))},
		"cycle":           {newRing(), newRing()},
	} {
		if found := compareDumps(pair[0], pair[1]); found != nil {
			t.Errorf("%s: got %+v", name, found)
		}
	}
}

func TestValuesAgreeWithDeepEqual(t *testing.T) {
	type value struct {
		Flags []bool
		Table map[bool]*bool
		Pair  [2]*struct{ On bool }
	}
	rapid.Check(t, func(t *rapid.T) {
		want := rapid.Make[value]().Draw(t, "want")
		other := rapid.Make[value]().Draw(t, "other")
		field := rapid.IntRange(0, 2).Draw(t, "field")

		// got is want with one field taken from other, so that the two are often equal.
		got := want
		reflect.ValueOf(&got).Elem().Field(field).Set(reflect.ValueOf(other).Field(field))

		found := compareDumps(want, got)
		calledEqual := found == nil
		if calledEqual != reflect.DeepEqual(want, got) {
			t.Fatalf("got %+v", found)
		}
	})
}

func TestAnEditOfTagsLeavesADumpAsItIs(t *testing.T) {
	type labels []string
	var before struct {
		*sync.Mutex
		labels
		Count int `json:"count,omitempty"`
	}
	var after struct {
		*sync.Mutex `json:"-"`
		labels      `json:"-"`
		Count       int `json:"count,omitzero"`
	}
	var first, second dump.Dumper
	if !bytes.Equal(first.Dump(&before), second.Dump(&after)) {
		t.Errorf("the dumps differ: %q and %q", first.Dump(&before), second.Dump(&after))
	}
}
