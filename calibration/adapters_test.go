package calibration

import (
	"bytes"
	"encoding/json"
	"reflect"
	"testing"

	"github.com/bytedance/sonic"
	"github.com/fxamacker/cbor/v2"
	jsonv2 "github.com/go-json-experiment/json"
	v1 "github.com/go-json-experiment/json/v1"
	goccy "github.com/goccy/go-json"
	jsoniter "github.com/json-iterator/go"
	"github.com/mailru/easyjson"
	"github.com/mailru/easyjson/jlexer"
	"github.com/mailru/easyjson/jwriter"
	segmentio "github.com/segmentio/encoding/json"
	"github.com/vmihailenco/msgpack/v5"
	"github.com/wI2L/jettison"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
	cborAdapter "github.com/marshalbench/marshalbench/internal/kit/codec/cbor"
	easyjsonAdapter "github.com/marshalbench/marshalbench/internal/kit/codec/easyjson"
	goccyAdapter "github.com/marshalbench/marshalbench/internal/kit/codec/goccy"
	jettisonAdapter "github.com/marshalbench/marshalbench/internal/kit/codec/jettison"
	jsoniterAdapter "github.com/marshalbench/marshalbench/internal/kit/codec/jsoniter"
	jsonv2Adapter "github.com/marshalbench/marshalbench/internal/kit/codec/jsonv2"
	msgpackAdapter "github.com/marshalbench/marshalbench/internal/kit/codec/msgpack"
	segmentioAdapter "github.com/marshalbench/marshalbench/internal/kit/codec/segmentio"
	sonicAdapter "github.com/marshalbench/marshalbench/internal/kit/codec/sonic"
	stdAdapter "github.com/marshalbench/marshalbench/internal/kit/codec/std"
	"github.com/marshalbench/marshalbench/internal/kit/workload/jaeger"
	"github.com/marshalbench/marshalbench/internal/suitetest"
)

// BenchmarkAdapter compares each adapter that serves any type with a direct call of its library. The adapters
// that need code for a workload have their benchmarks in the workload's package.
func BenchmarkAdapter(b *testing.B) {
	span := suitetest.Value[jaeger.Span](b, suitetest.Documents(jaeger.Specs()[0], 1)[0])
	for _, c := range adapterCases(b) {
		suitetest.Overhead(b, c.name+"/encode",
			func() error { return errorOf(c.adapter.Marshal(span)) },
			func() error { return errorOf(c.marshal(span)) })
		if c.unmarshal == nil {
			continue
		}
		data, err := c.adapter.Marshal(span)
		if err != nil {
			b.Fatal(err)
		}
		suitetest.Overhead(b, c.name+"/decode",
			func() error { return c.adapter.Unmarshal(data, new(jaeger.Span)) },
			func() error { return c.unmarshal(data, new(jaeger.Span)) })
	}
	benchmarkEasyjson(b)
}

// An adapterCase is an adapter with the direct calls that do the same. Without unmarshal, only encoding is timed.
type adapterCase struct {
	name      string
	adapter   codec.Codec
	marshal   func(any) ([]byte, error)
	unmarshal func([]byte, any) error
}

func adapterCases(b *testing.B) []adapterCase {
	cborEncoder, err := cbor.EncOptions{Time: cbor.TimeRFC3339Nano}.EncMode()
	if err != nil {
		b.Fatal(err)
	}
	cborDecoder, err := cbor.DecOptions{DefaultMapType: reflect.TypeFor[map[string]any]()}.DecMode()
	if err != nil {
		b.Fatal(err)
	}
	goccyOptions := []goccy.EncodeOptionFunc{goccy.DisableHTMLEscape(), goccy.DisableNormalizeUTF8(), goccy.UnorderedMap()}
	jettisonOptions := []jettison.Option{jettison.NoCompact(), jettison.NoNumberValidation(), jettison.UnsortedMap()}
	v1Options := v1.DefaultOptionsV1()

	// Where a library has no function for a configuration, the direct call reuses one encoder or decoder, and
	// copies the output.
	var out bytes.Buffer
	var scratch []byte
	unescapedEncoder := json.NewEncoder(&out)
	unescapedEncoder.SetEscapeHTML(false)
	msgpackEncoder := msgpack.NewEncoder(&out)
	msgpackEncoder.SetCustomStructTag("json")
	msgpackDecoder := msgpack.NewDecoder(nil)
	marshalWith := func(encode func(any) error) func(any) ([]byte, error) {
		return func(v any) ([]byte, error) {
			out.Reset()
			err := encode(v)
			return bytes.Clone(out.Bytes()), err
		}
	}

	return []adapterCase{
		{"std", stdAdapter.Library().Configs[""], json.Marshal, json.Unmarshal},
		{"std-noescape", stdAdapter.Library().MustCodec("noescape"), marshalWith(unescapedEncoder.Encode), nil},
		{
			"jsonv2", jsonv2Adapter.Library().Configs[""],
			func(v any) ([]byte, error) { return jsonv2.Marshal(v) },
			func(data []byte, v any) error { return jsonv2.Unmarshal(data, v) },
		},
		{
			"jsonv2-compat", jsonv2Adapter.Library().Configs["compat"],
			func(v any) ([]byte, error) { return jsonv2.Marshal(v, v1Options) }, nil,
		},
		{"goccy", goccyAdapter.Library().Configs[""], goccy.Marshal, goccy.Unmarshal},
		{
			"goccy-fast", goccyAdapter.Library().MustCodec("fast"),
			func(v any) ([]byte, error) { return goccy.MarshalWithOption(v, goccyOptions...) }, nil,
		},
		{"sonic", sonicAdapter.Library().Configs[""], sonic.Marshal, sonic.Unmarshal},
		{"jsoniter", jsoniterAdapter.Library().Configs[""], jsoniter.Marshal, jsoniter.Unmarshal},
		{"segmentio", segmentioAdapter.Library().Configs[""], segmentio.Marshal, segmentio.Unmarshal},
		{
			"segmentio-fast", segmentioAdapter.Library().MustCodec("fast"),
			func(v any) (_ []byte, err error) {
				scratch, err = segmentio.Append(scratch[:0], v, segmentio.TrustRawMessage)
				return bytes.Clone(scratch), err
			}, nil,
		},
		{"jettison", jettisonAdapter.Library().Configs[""], jettison.Marshal, nil},
		{
			"jettison-fast", jettisonAdapter.Library().MustCodec("fast"),
			func(v any) ([]byte, error) { return jettison.MarshalOpts(v, jettisonOptions...) }, nil,
		},
		{"cbor", cborAdapter.Library().Configs[""], cborEncoder.Marshal, cborDecoder.Unmarshal},
		{
			"msgpack", msgpackAdapter.Library().Configs[""], marshalWith(msgpackEncoder.Encode),
			func(data []byte, v any) error {
				msgpackDecoder.Reset(bytes.NewReader(data))
				msgpackDecoder.SetCustomStructTag("json")
				return msgpackDecoder.Decode(v)
			},
		},
	}
}

// benchmarkEasyjson has a type of its own, because easyjson needs generated methods.
func benchmarkEasyjson(b *testing.B) {
	adapter := easyjsonAdapter.Library(
		func() any { return new(words) },
		func(data []byte, v any) error { return easyjson.Unmarshal(data, v.(*words)) },
	).Configs[""]
	value := &words{"a", "few", "short", "words", "to", "write"}
	data, err := easyjson.Marshal(value)
	if err != nil {
		b.Fatal(err)
	}
	suitetest.Overhead(b, "easyjson/encode",
		func() error { return errorOf(adapter.Marshal(value)) },
		func() error { return errorOf(easyjson.Marshal(value)) })
	// Both sides keep what they decode, as a program does.
	suitetest.Overhead(b, "easyjson/decode",
		func() error {
			value = new(words)
			return adapter.Unmarshal(data, value)
		},
		func() error {
			value = new(words)
			return easyjson.Unmarshal(data, value)
		})
}

// errorOf drops the output of a call of Marshal.
func errorOf(_ []byte, err error) error { return err }

// words stands in for a type with generated methods.
type words []string

func (ws *words) MarshalEasyJSON(w *jwriter.Writer) {
	w.RawByte('[')
	for i, word := range *ws {
		if i > 0 {
			w.RawByte(',')
		}
		w.String(word)
	}
	w.RawByte(']')
}

func (ws *words) UnmarshalEasyJSON(l *jlexer.Lexer) {
	l.Delim('[')
	for !l.IsDelim(']') {
		*ws = append(*ws, l.String())
		l.WantComma()
	}
	l.Delim(']')
}
