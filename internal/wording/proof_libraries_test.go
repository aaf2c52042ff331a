package wording

import (
	"bytes"
	"encoding/json"
	"strings"
	"time"

	"github.com/bytedance/sonic"
	goccy "github.com/goccy/go-json"
	jsoniter "github.com/json-iterator/go"
	segmentio "github.com/segmentio/encoding/json"
	"github.com/wI2L/jettison"

	"github.com/marshalbench/marshalbench/internal/cause"
	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
)

func severalKeys() map[string]int { return map[string]int{"c": 1, "a": 2, "d": 3, "b": 4} }

// encodeText returns the call that encodes a string. It does not tell U+FFFD from its
// escape, since encoding/json writes the one or the other, depending on the version of Go.
func encodeText(text string) codecCall {
	exact := encode(text)
	return codecCall{exact.op, func(c codec.Codec) string { return strings.ReplaceAll(exact.run(c), `\ufffd`, "\ufffd") }}
}

// setting returns the proof that a candidate agrees once it is configured as the changed codec.
func setting(id string, c cause.Cause, shownBy codecCall, advice string, changed *codec.Codec) proof {
	return proof{id: id, cause: c, call: shownBy, advice: advice, changed: changed}
}

func sonicWith(config sonic.Config) *codec.Codec {
	api := config.Froze()
	return &codec.Codec{Marshal: api.Marshal, Unmarshal: api.Unmarshal}
}

func jsoniterWith(config jsoniter.Config) *codec.Codec {
	api := config.Froze()
	return &codec.Codec{Marshal: api.Marshal, Unmarshal: api.Unmarshal}
}

func goccyWith(options ...goccy.EncodeOptionFunc) *codec.Codec {
	return &codec.Codec{Marshal: func(v any) ([]byte, error) { return goccy.MarshalWithOption(v, options...) }}
}

func segmentioFastWith(flag segmentio.AppendFlags) *codec.Codec {
	flags := segmentio.TrustRawMessage | flag
	return &codec.Codec{Marshal: func(v any) ([]byte, error) { return segmentio.Append(nil, v, flags) }}
}

func jettisonWith(options ...jettison.Option) *codec.Codec {
	return &codec.Codec{Marshal: func(v any) ([]byte, error) { return jettison.MarshalOpts(v, options...) }}
}

func libraryProofs() []proof {
	html, withHTML := cause.Of(cause.HTMLNotEscaped), encode("<&>")
	order, withMap := cause.Of(cause.KeyOrderVaries), encode(severalKeys())
	space, withSpace := cause.Of(cause.WhiteSpace), encode(json.RawMessage(`{ "a": 1 }`))
	invalid, withInvalid := cause.Of(cause.InvalidUTF8Written), encodeText("caf\xc3")
	validating := sonicWith(sonic.Config{ValidateString: true})

	proofs := []proof{
		setting("goccy/fast", html, withHTML, "out the option DisableHTMLEscape",
			goccyWith(goccy.DisableNormalizeUTF8(), goccy.UnorderedMap())),
		setting("goccy/fast", order, withMap, "out the option UnorderedMap",
			goccyWith(goccy.DisableHTMLEscape(), goccy.DisableNormalizeUTF8())),
		setting("goccy/fast", invalid, withInvalid, "out the option DisableNormalizeUTF8",
			goccyWith(goccy.DisableHTMLEscape(), goccy.UnorderedMap())),

		setting("sonic", html, withHTML, "set EscapeHTML", sonicWith(sonic.Config{EscapeHTML: true})),
		setting("sonic", causeGiven(cause.StringEscaping, family.LineSeparator.Plain()), encode("\u2028"),
			"set EscapeHTML", sonicWith(sonic.Config{EscapeHTML: true})),
		setting("sonic", order, withMap, "set SortMapKeys", sonicWith(sonic.Config{SortMapKeys: true})),
		setting("sonic", space, withSpace, "set CompactMarshaler", sonicWith(sonic.Config{CompactMarshaler: true})),
		setting("sonic", invalid, withInvalid, "set ValidateString", validating),
		setting("sonic", causeGiven(cause.OtherStringRead, family.InvalidUTF8.Plain()), decode("", "\"caf\xe9\""),
			"set ValidateString", validating),
		setting("sonic", causeGiven(cause.Accepts, family.UnescapedControl.Plain()), decode("", "\"a\tb\""),
			"set ValidateString", validating),
		setting("sonic/fastest", causeGiven(cause.Accepts, family.RawNotJSON.Plain()), encode(json.RawMessage("abc")),
			"NoValidateJSONMarshaler unset", sonicWith(sonic.Config{NoValidateJSONSkip: true})),
		setting("sonic/fastest", causeGiven(cause.Accepts, family.MalformedStructure.As(family.Skipped)),
			decode(record{}, `{"x":[1,,2]}`),
			"NoValidateJSONSkip unset", sonicWith(sonic.Config{NoValidateJSONMarshaler: true})),

		setting("jsoniter", order, withMap, "set SortMapKeys", jsoniterWith(jsoniter.Config{SortMapKeys: true})),
		setting("jsoniter/fastest", html, withHTML, "set EscapeHTML", jsoniterWith(jsoniter.Config{EscapeHTML: true})),
		setting("jsoniter/fastest", invalid, withInvalid, "set EscapeHTML", jsoniterWith(jsoniter.Config{EscapeHTML: true})),
		setting("jsoniter/fastest", causeGiven(cause.OtherNumberWritten, family.LongFloat.Plain()), encode(0.123456789),
			"MarshalFloatWith6Digits unset", jsoniterWith(jsoniter.Config{ObjectFieldMustBeSimpleString: true})),
		setting("jsoniter/fastest", causeGiven(cause.ValueDropped, family.EscapedKey.Plain()),
			decode(manyFields{}, `{"\u0041":1}`),
			"ObjectFieldMustBeSimpleString unset", jsoniterWith(jsoniter.Config{MarshalFloatWith6Digits: true})),

		setting("segmentio/fast", html, withHTML, "add the flag EscapeHTML", segmentioFastWith(segmentio.EscapeHTML)),
		setting("segmentio/fast", order, withMap, "add the flag SortMapKeys", segmentioFastWith(segmentio.SortMapKeys)),
		{
			id: "segmentio", cause: otherJSONType(cause.Number, cause.String), call: encode(tagged(time.Second, "f")),
			advice: "use an int64", edited: new(encode(tagged(int64(time.Second), "f"))),
		},

		setting("jettison/fast", order, withMap, "out the option UnsortedMap", jettisonWith(jettison.NoCompact())),
		setting("jettison/fast", space, withSpace, "out the option NoCompact", jettisonWith(jettison.UnsortedMap())),
	}
	for _, id := range []string{"jsoniter/compat", "segmentio", "jettison"} {
		proofs = append(proofs, retagging(id, cause.KeyAdded, 0, "f,omitzero", "f,omitempty", "with omitempty"), proof{
			id: id, cause: cause.Of(cause.KeyAdded), call: encode(tagged(time.Time{}, "f,omitzero")),
			advice: "a pointer that is nil", edited: new(encode(tagged((*time.Time)(nil), "f,omitempty"))),
		})
	}
	return proofs
}

// manyFields has enough fields for jsoniter to look keys up by their text, and not by a hash.
type manyFields struct{ A, B, C, D, E, F, G, H, I, J, K int }

// jsoniterThen returns jsoniter with a step that rewrites its output.
func jsoniterThen(rewrite func(*bytes.Buffer, []byte) error) *codec.Codec {
	return &codec.Codec{Marshal: func(v any) ([]byte, error) {
		data, err := jsoniter.Marshal(v)
		if err != nil {
			return nil, err
		}
		var rewritten bytes.Buffer
		err = rewrite(&rewritten, data)
		return rewritten.Bytes(), err
	}}
}

func generalProofs() []proof {
	escapeHTML := func(dst *bytes.Buffer, src []byte) error {
		json.HTMLEscape(dst, src)
		return nil
	}
	validating := &codec.Codec{Unmarshal: func(data []byte, v any) error {
		if !json.Valid(data) {
			return &json.SyntaxError{}
		}
		return jsoniter.Unmarshal(data, v)
	}}
	return []proof{
		setting("jsoniter", cause.Of(cause.HTMLNotEscaped), encode(json.RawMessage(`"<&>"`)),
			"HTMLEscape", jsoniterThen(escapeHTML)),
		setting("jsoniter", cause.Of(cause.WhiteSpace), encode(json.RawMessage(`{ "a": 1 }`)),
			"Compact", jsoniterThen(json.Compact)),
		setting("jsoniter", causeGiven(cause.Accepts, family.UnescapedControl.Plain()), decode("", "\"\\n\x1f\""),
			"Valid first", validating),
		{
			id: "jsoniter", cause: cause.Cause{Code: cause.OtherJSONType, Details: cause.Details{ByValue: true}},
			call:   encode(struct{ F pointerMarshaler }{}),
			advice: "pass a pointer", edited: new(encode(&struct{ F pointerMarshaler }{})), changesJSON: true,
		},
		{
			id: "jettison/superfast", cause: cause.Of(cause.InvalidUTF8Written), call: encode("caf\xc3"),
			advice: "ToValidUTF8", edited: new(encode(strings.ToValidUTF8("caf\xc3", "?"))), changesJSON: true,
		},
		{
			id: "jsoniter", cause: causeGiven(cause.ValueDropped, family.Null.As(family.IntoFilled)),
			call:   decode(record{"a"}, `{"task":null}`),
			advice: "a new value", edited: new(decode(record{}, `{"task":null}`)), changesJSON: true,
		},
	}
}
