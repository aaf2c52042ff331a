package wording

import (
	"encoding/json"
	"errors"
	"go/version"
	"runtime"
	"strings"
	"testing"
	"time"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

type record struct {
	Task string `json:"task"`
}

type pointerMarshaler struct{ N int }

func (*pointerMarshaler) MarshalJSON() ([]byte, error) { return []byte(`"custom"`), nil }

// passing returns the proof that json/v2 agrees once it gets the options that its fix names.
func passing(c cause.Cause, shownBy codecCall) proof {
	p := proof{id: "jsonv2", cause: c, call: shownBy}
	return p.withNamedOptions()
}

func (p proof) withNamedOptions() proof {
	var options []jsonv2.Options
	for name, option := range map[string]func(bool) jsonv2.Options{
		"json.Deterministic":                     jsonv2.Deterministic,
		"json.FormatNilMapAsNull":                jsonv2.FormatNilMapAsNull,
		"json.FormatNilSliceAsNull":              jsonv2.FormatNilSliceAsNull,
		"json.MatchCaseInsensitiveNames":         jsonv2.MatchCaseInsensitiveNames,
		"jsontext.AllowDuplicateNames":           jsontext.AllowDuplicateNames,
		"jsontext.AllowInvalidUTF8":              jsontext.AllowInvalidUTF8,
		"jsontext.EscapeForHTML":                 jsontext.EscapeForHTML,
		"jsontext.EscapeForJS":                   jsontext.EscapeForJS,
		"jsontext.PreserveRawStrings":            jsontext.PreserveRawStrings,
		"jsonv1.CallMethodsWithLegacySemantics":  jsonv1.CallMethodsWithLegacySemantics,
		"jsonv1.FormatByteArrayAsArray":          jsonv1.FormatByteArrayAsArray,
		"jsonv1.FormatBytesWithLegacySemantics":  jsonv1.FormatBytesWithLegacySemantics,
		"jsonv1.FormatDurationAsNano":            jsonv1.FormatDurationAsNano,
		"jsonv1.MatchCaseSensitiveDelimiter":     jsonv1.MatchCaseSensitiveDelimiter,
		"jsonv1.MergeWithLegacySemantics":        jsonv1.MergeWithLegacySemantics,
		"jsonv1.OmitEmptyWithLegacySemantics":    jsonv1.OmitEmptyWithLegacySemantics,
		"jsonv1.ParseBytesWithLooseRFC4648":      jsonv1.ParseBytesWithLooseRFC4648,
		"jsonv1.ParseTimeWithLooseRFC3339":       jsonv1.ParseTimeWithLooseRFC3339,
		"jsonv1.ReportErrorsWithLegacySemantics": jsonv1.ReportErrorsWithLegacySemantics,
		"jsonv1.StringifyWithLegacySemantics":    jsonv1.StringifyWithLegacySemantics,
		"jsonv1.UnmarshalArrayFromAnyLength":     jsonv1.UnmarshalArrayFromAnyLength,
	} {
		if strings.Contains(p.fix(), name+"(true)") {
			options = append(options, option(true))
		}
	}
	p.advice = p.fix()
	p.changed = &codec.Codec{
		Marshal:   func(v any) ([]byte, error) { return jsonv2.Marshal(v, options...) },
		Unmarshal: func(data []byte, v any) error { return jsonv2.Unmarshal(data, v, options...) },
	}
	return p
}

// retagging returns the proof that a candidate agrees once a field with the value has another tag.
func retagging(id string, code cause.Code, value any, before, after, advice string) proof {
	return proof{
		id: id, cause: cause.Of(code), call: encode(tagged(value, before)),
		advice: advice, edited: new(encode(tagged(value, after))),
	}
}

func jsonv2Proofs() []proof {
	type level byte
	type quotedInt struct {
		N int `json:"n,string"`
	}
	refuses := func(code family.Code) cause.Cause { return causeGiven(cause.Refuses, code.Plain()) }
	dropped := func(f family.Family) cause.Cause { return causeGiven(cause.ValueDropped, f) }
	byValue := cause.Cause{Code: cause.OtherJSONType, Details: cause.Details{ByValue: true}}
	return []proof{
		passing(cause.Of(cause.HTMLNotEscaped), encode("<&>")),
		passing(cause.Of(cause.KeyOrderVaries), encode(severalKeys())),
		passing(causeGiven(cause.StringEscaping, family.LineSeparator.Plain()), encode("\u2028")),
		passing(
			causeGiven(cause.StringEscaping, family.RawSpecialCharacters.Plain()),
			encode(json.RawMessage("\"\u2028\\u0041\\/\"")),
		),
		passing(byValue, encode(pointerMarshaler{})),

		passing(cause.Of(cause.KeyAdded), encode(tagged(0, "f,omitempty"))),
		passing(cause.Of(cause.KeyOmitted), encode(tagged(new(""), "f,omitempty"))),
		retagging("jsonv2", cause.KeyAdded, 0, "f,omitempty", "f,omitzero", "omitzero on bools and numbers"),
		retagging("jsonv2", cause.KeyAdded, false, "f,omitempty", "f,omitzero", "omitzero on bools and numbers"),
		retagging("jsonv2", cause.KeyOmitted, new(""), "f,omitempty", "f,omitzero", "omitzero on pointers"),
		retagging("jsonv2", cause.KeyOmitted, struct{}{}, "f,omitempty", "f", "remove it on structs"),
		{
			id: "jsonv2", cause: cause.Of(cause.KeyOmitted), advice: "omitzero on pointers and interfaces",
			call: encode(struct {
				F any `json:"f,omitempty"`
			}{""}),
			edited: new(encode(struct {
				F any `json:"f,omitzero"`
			}{""})),
		},

		passing(otherJSONType(cause.Null, cause.EmptyArray), encode([]int(nil))),
		passing(otherJSONType(cause.Null, cause.EmptyString), encode([]byte(nil))),
		passing(otherJSONType(cause.Null, cause.EmptyObject), encode(map[string]int(nil))),
		passing(otherJSONType(cause.Array, cause.String), encode([2]byte{1, 2})),
		passing(otherJSONType(cause.String, cause.Array), encode([]level{1, 2})),

		passing(cause.Of(cause.KeyCaseNotMatched), decode(record{}, `{"TASK":"a","t_ask":"b"}`)),
		passing(dropped(family.KeyInOtherCase.Plain()), decode(record{}, `{"Task":"a"}`)),
		passing(dropped(family.KeyUnicodeFolded.Plain()), decode(record{}, `{"taſk":"a"}`)),
		passing(dropped(family.KeyRepeatedInOtherCase.Plain()), decode(record{}, `{"task":"a","TASK":"b"}`)),
		passing(dropped(family.Null.As(family.IntoFilled)), decode(record{"a"}, `{"task":null}`)),

		passing(refuses(family.RepeatedKey), decode(record{}, `{"task":"a","task":"b"}`)),
		passing(refuses(family.UnknownKeyRepeated), decode(record{}, `{"x":1,"x":2}`)),
		passing(refuses(family.RawRepeatedKey), encode(json.RawMessage(`{"x":1,"x":2}`))),
		passing(refuses(family.InvalidUTF8), decode("", "\"caf\xe9\"")),
		passing(refuses(family.LoneSurrogate), decode("", `"\ud800"`)),
		passing(refuses(family.InvalidUTF8), encodeText("caf\xc3")),
		passing(refuses(family.UnknownKeyInvalidUTF8), decode(record{}, "{\"\xff\":1}")),
		passing(refuses(family.MalformedTime), decode(time.Time{}, `"2026-03-05T1:20:30Z"`)),
		passing(refuses(family.TimeOutOfRange), decode(time.Time{}, `"2026-03-05T10:20:30+24:00"`)),
		passing(refuses(family.EscapedBase64), decode([]byte(nil), `"YW\r\nJj"`)),
		passing(refuses(family.BytesAsArray), decode([]byte(nil), `[1,2]`)),
		passing(refuses(family.ArrayOfWrongLength), decode([2]int{}, `[1,2,3]`)),
		passing(refuses(family.InterfaceDuration), encode([]any{time.Second})),
		passing(refuses(family.InterfaceError), encode([]any{errors.New("failed")})),
		passing(causeGiven(cause.Refuses, family.MalformedNumber.As(family.Quoted)), decode(quotedInt{}, `{"n":"01"}`)),
		setting("jsonv2", cause.Of(cause.Refuses), encode(time.Second), "jsonv1.DefaultOptionsV1()", &codec.Codec{
			Marshal: func(v any) ([]byte, error) { return jsonv2.Marshal(v, jsonv1.DefaultOptionsV1()) },
		}),
	}
}

func TestJSONv2KnowsNumberFromGo127On(t *testing.T) {
	id := candidate.Parse("jsonv2/compat")
	if fix := Fix(againstStd(id.String(), wire.Encode, otherJSONType(cause.Number, cause.String))); !strings.Contains(fix, "Go 1.27") {
		t.Errorf("the fix is %q", fix)
	}
	want := "7"
	if version.Compare(runtime.Version(), "go1.27") < 0 {
		want = `"7"`
	}
	if got := encode(json.Number("7")).run(codecOf(t, id)); got != want {
		t.Errorf("%s: got %s, want %s", runtime.Version(), got, want)
	}
}
