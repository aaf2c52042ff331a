package wording

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/kit/codec/goccy"
	"github.com/marshalbench/marshalbench/internal/kit/codec/jettison"
	"github.com/marshalbench/marshalbench/internal/kit/codec/jsoniter"
	"github.com/marshalbench/marshalbench/internal/kit/codec/jsonv2"
	"github.com/marshalbench/marshalbench/internal/kit/codec/segmentio"
	"github.com/marshalbench/marshalbench/internal/kit/codec/sonic"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A proof shows with the real library that following a fix removes a difference.
type proof struct {
	id          string
	cause       cause.Cause
	declaration cause.Declaration
	// call shows the difference.
	call codecCall
	// advice is the part of the fix that is followed, either with a changed codec or with an edited call.
	advice  string
	changed *codec.Codec
	edited  *codecCall
	// changesJSON is set if the edit changes encoding/json's result too, as the fix must then say.
	changesJSON bool
}

// A codecCall uses a codec, and describes the outcome.
type codecCall struct {
	op  result.Op
	run func(codec.Codec) string
}

const refused = "an error"

// encode returns the call that encodes v. It does so many times, to show an order that varies.
func encode(v any) codecCall {
	return codecCall{wire.Encode, func(c codec.Codec) string {
		var outputs []string
		for range 100 {
			data, err := c.Marshal(v)
			if err != nil {
				return refused
			}
			outputs = append(outputs, string(data))
		}
		return strings.Join(slices.Compact(outputs), " ")
	}}
}

// decode returns the call that decodes a document into a copy of start.
func decode[T any](start T, document string) codecCall {
	return codecCall{wire.Decode, func(c codec.Codec) string {
		v := start
		if err := c.Unmarshal([]byte(document), &v); err != nil {
			return refused
		}
		return fmt.Sprintf("%#v", v)
	}}
}

// tagged returns a struct with one field, for tags that linters would not let pass.
func tagged(value any, tag string) any {
	field := reflect.StructField{Name: "F", Type: reflect.TypeOf(value), Tag: reflect.StructTag(`json:"` + tag + `"`)}
	v := reflect.New(reflect.StructOf([]reflect.StructField{field})).Elem()
	v.Field(0).Set(reflect.ValueOf(value))
	return v.Interface()
}

func causeGiven(code cause.Code, f family.Family) cause.Cause {
	return cause.Cause{Code: code, Details: cause.Details{Probe: f}}
}

func otherJSONType(want, got cause.JSONType) cause.Cause {
	return cause.Cause{Code: cause.OtherJSONType, Details: cause.Details{WantType: want, GotType: got}}
}

func (p proof) fix() string {
	d := againstStd(p.id, p.call.op, p.cause)
	d.Declaration = p.declaration
	return Fix(d)
}

// adapters returns the adapter of each library that has rules.
func adapters() map[string]func() codec.Library {
	return map[string]func() codec.Library{
		"jsonv2": jsonv2.Library, "goccy": goccy.Library, "sonic": sonic.Library,
		"jsoniter": jsoniter.Library, "segmentio": segmentio.Library, "jettison": jettison.Library,
	}
}

// codecOf returns a candidate as its worker runs it.
func codecOf(t *testing.T, id candidate.ID) codec.Codec {
	library := adapters()[id.Name]()
	if library.Unavailable != "" {
		t.Skip(library.Unavailable)
	}
	return library.MustCodec(id.Config)
}

func allProofs() []proof {
	return slices.Concat(jsonv2Proofs(), declarationProofs(), libraryProofs(), generalProofs())
}

func TestFixesRemoveTheirDifferences(t *testing.T) {
	std := codec.Codec{Marshal: json.Marshal, Unmarshal: json.Unmarshal}
	for _, p := range allProofs() {
		t.Run(p.id+" "+p.advice, func(t *testing.T) {
			if !strings.Contains(p.fix(), p.advice) {
				t.Errorf("the fix is %q", p.fix())
			}
			library := codecOf(t, candidate.Parse(p.id))
			want := p.call.run(std)
			if p.call.run(library) == want {
				t.Errorf("there is no difference to fix: both give %s", want)
			}

			fixedCall := p.call
			if p.changed != nil {
				library = *p.changed
			}
			if p.edited != nil {
				fixedCall = *p.edited
			}
			wantFixed := fixedCall.run(std)
			if (wantFixed != want) != p.changesJSON {
				t.Errorf("encoding/json gives %s before the edit, and %s after it", want, wantFixed)
			}
			if got := fixedCall.run(library); got != wantFixed {
				t.Errorf("after the fix it gives %s, want %s", got, wantFixed)
			}
		})
	}
}

func TestEveryRuleOfALibraryHasAProof(t *testing.T) {
	proofs := allProofs()
	for name := range adapters() {
		for _, r := range libraryRules(name) {
			proves := func(p proof) bool {
				id := candidate.Parse(p.id)
				return id.Name == name && r.appliesTo(id, p.call.op, p.cause) && p.fix() == Difference{Candidate: id}.advisedFix(r)
			}
			// The fix for json.Number is a newer Go, which has a test of its own.
			if !slices.ContainsFunc(proofs, proves) && !strings.Contains(r.fix, "json.Number") {
				t.Errorf("%s: nothing proves %+v", name, r)
			}
		}
	}
}

func TestEveryDeclarationHasWordsAndAProof(t *testing.T) {
	proofs := declarationProofs()
	for _, code := range constantsIn(t, "../cause/declaration.go", "Declaration") {
		d := cause.Declaration(code)
		if strings.HasSuffix(Refusal(d), ": "+code) {
			t.Errorf("%s has no clause", d)
		}
		if !slices.ContainsFunc(proofs, func(p proof) bool { return p.declaration == d }) {
			t.Errorf("%s has no proof", d)
		}
	}
}
