package probe

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	kit "github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/rawjson"
	"github.com/marshalbench/marshalbench/internal/sample"
)

// An opaque has an unmarshaler that accepts anything, so the places within it are known
// only from the samples.
type opaque struct{}

func (*opaque) UnmarshalJSON([]byte) error { return nil }

type target struct {
	Name   string           `json:"name"`
	Rows   []map[string]int `json:"rows"`
	Custom opaque           `json:"custom"`
}

func planFor[T any](seed uint64, documents ...string) Plan {
	sources := Sources{
		Shape: shape.Of(reflect.TypeFor[T]()), Values: kit.Values(reflect.TypeFor[T](), nil, nil, seed), Seed: seed,
		Accepts: func(document string) bool { return json.Unmarshal([]byte(document), new(T)) == nil },
	}
	for _, d := range documents {
		sources.Documents = append(sources.Documents, sample.Document{Data: []byte(d)})
	}
	return New(sources)
}

func sizeOf(plan Plan) (size int) {
	for _, p := range slices.Concat(plan.Documents, plan.Values) {
		size += len(p.Base) + len(p.Input)
	}
	return size
}

func TestCostDoesNotGrowWithTheSamples(t *testing.T) {
	document := func(n int) string {
		rows := "[" + strings.Repeat(`{"a":1},`, n) + `{"a":1}]`
		return `{"name":"` + strings.Repeat("x", n) + `","rows":` + rows + `,"custom":{"rows":` + rows + "}}"
	}
	small := planFor[target](1, document(20))
	large := planFor[target](1, slices.Repeat([]string{document(20_000)}, 1000)...)
	if len(large.Documents) > len(small.Documents)*11/10 || sizeOf(large) > sizeOf(small)*11/10 {
		t.Errorf(
			"%d probes of %d bytes grew to %d of %d", len(small.Documents), sizeOf(small), len(large.Documents),
			sizeOf(large),
		)
	}
}

func TestEveryClassOfPlaceGetsItsProbes(t *testing.T) {
	type wide struct {
		A, B    map[string]string
		C       map[uint8]int
		D, E, F string
		G       *string
	}
	// The sample is too long to be changed as a whole.
	long := `"` + strings.Repeat("x", 1000) + `"`
	plan := planFor[wide](1, `{"D":`+long+`,"E":`+long+`,"F":`+long+`,"G":`+long+`,"A":{"k":`+long+`}}`)
	for _, want := range []Probe{
		{Path: "/C", Family: family.IntegerAboveRange.As(family.MapKey)},
		{Path: "/G", Family: family.Null.As(family.IntoFilled)},
		{Family: family.TrailingText.Plain()},
	} {
		isWanted := func(p Probe) bool { return p.Path == want.Path && p.Family == want.Family }
		if !slices.ContainsFunc(plan.Documents, isWanted) {
			t.Errorf("no probe of %v at %q", want.Family, want.Path)
		}
	}
}

func TestOnlyTheSeedChangesThePlan(t *testing.T) {
	const document = `{"name":"a","rows":[{"a":1,"b":2}],"custom":{"c":[1]}}`
	if !reflect.DeepEqual(planFor[target](1, document), planFor[target](1, document)) {
		t.Error("one seed gave two plans")
	}
	if reflect.DeepEqual(planFor[target](1, document), planFor[target](2, document)) {
		t.Error("two seeds gave one plan")
	}
}

// FuzzPlan checks that for any sample, backgrounds come before their probes and ordinary
// values are valid JSON.
func FuzzPlan(f *testing.F) {
	seeds := []string{`{"":"","é":[[],{}],"a":{"a":"\\"}}`, `[]`, `[null]`, `""`, `null`, `{"a":null}`, `-0`}
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, document string) {
		v, err := rawjson.Parse([]byte(document))
		if err != nil {
			return
		}
		for i, p := range planFor[opaque](1, string(v.Raw)).Documents {
			if p.Background > i || p.Family == family.OrdinaryValue.Plain() && !json.Valid(p.Input) {
				t.Errorf("probe %d: %+v", i+1, p)
			}
		}
	})
}

// FuzzShrink checks that Shrink copes with any text, and keeps valid JSON valid.
func FuzzShrink(f *testing.F) {
	f.Add([]byte(`{"a":[1,2,{"b":"x,]"}],"c":tru}`))
	f.Add([]byte(`[,"\`))
	f.Fuzz(func(t *testing.T, input []byte) {
		small := Shrink(Probe{Input: input}, 50, func(Probe) bool { return true })
		if len(small.Input) > len(input) || json.Valid(input) && !json.Valid(small.Input) {
			t.Errorf("%q became %q", input, small.Input)
		}
	})
}

func TestShrinkKeepsOnlyWhatMatters(t *testing.T) {
	input := []byte(`{"a":1,"b":[1,2,{"c":"x,y","d":01},4],"e":{"f":2}}`)
	hasLeadingZero := func(p Probe) bool { return bytes.Contains(p.Input, []byte("01")) }
	got := Shrink(Probe{Input: input, Base: []byte("{}")}, 40, hasLeadingZero)
	if string(got.Input) != `{"b":[{"d":01}]}` || got.Base != nil {
		t.Errorf("got %s into %s", got.Input, got.Base)
	}
}

func TestAnUnknownKeyIsNotRepeatedInAStructWithoutFields(t *testing.T) {
	probes := 0
	for _, p := range planFor[struct{}](1).Documents {
		if p.Family.Code != family.UnknownKey && p.Family.Variant != family.Skipped {
			continue
		}
		probes++
		if bytes.Count(p.Input, []byte(`"unknown"`)) > 1 {
			t.Errorf("the probe of %v repeats its key: %s", p.Family, p.Input)
		}
	}
	if probes == 0 {
		t.Error("there is no probe with an unknown key")
	}
}
