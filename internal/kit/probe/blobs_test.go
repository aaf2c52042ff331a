package probe_test

import (
	"reflect"
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
)

// fullProbe sets every field that a worker needs.
func fullProbe() probe.Probe {
	return probe.Probe{
		Family: family.Family{Code: family.LongString, Variant: family.Quoted, Decoded: true},
		Base:   []byte(`{}`), Input: []byte("[\xff"), Ordered: true,
		Growth: probe.Growth{Before: "[", Unit: probe.Counter + ",", After: "0]"},
		Call: call.Call{
			Option: call.SetIndent, Layout: call.Tabs, Script: call.Repeat(200, call.Token, call.More),
			IO: call.Split, At: 1000, Appends: true,
		},
		Edits: []probe.Edit{
			{Value: probe.Literal{Kind: probe.Zero}},
			{
				Steps: []probe.Step{{Kind: probe.Field, Text: "Größe"}, {Kind: probe.Deref}},
				Value: probe.Literal{Kind: probe.Constant, Text: "1"},
			},
		},
	}
}

func TestProbeSurvivesItsBlobs(t *testing.T) {
	for _, want := range []probe.Probe{{}, fullProbe()} {
		blobs := want.Blobs()
		got, err := probe.FromBlobs(blobs[:])
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v; want %+v", got, err, want)
		}
	}
}

// A field that is added to one of these types must be added to the recipe too.
func TestFullProbeSetsEveryFieldOfItsParts(t *testing.T) {
	p := fullProbe()
	for _, part := range []any{p.Family, p.Growth, p.Call, p.Call.Script, p.Edits[1], p.Edits[1].Steps[0], p.Edits[1].Value} {
		for field, value := range reflect.ValueOf(part).Fields() {
			if value.IsZero() {
				t.Errorf("%T.%s is not set", part, field.Name)
			}
		}
	}
}

func TestCutOffRecipeIsAnError(t *testing.T) {
	recipe := fullProbe().Blobs()[0]
	for length := range recipe {
		if _, err := probe.FromBlobs([][]byte{recipe[:length], nil, nil}); err == nil {
			t.Errorf("no error for the first %d of %d bytes", length, len(recipe))
		}
	}
}
