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
	goccyFastAdapter "github.com/marshalbench/marshalbench/internal/kit/codec/goccy/fast"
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

// BenchmarkAdapter times each adapter that serves any type against a direct
// call of its library. Those with code for a workload have theirs beside it.
func BenchmarkAdapter(b *testing.B) {
	span := suitetest.Value[jaeger.Span](b, suitetest.Documents(jaeger.Specs()[0], 1)[0])
	cborEnc, _ := cbor.EncOptions{Time: cbor.TimeRFC3339Nano}.EncMode()
	cborDec, _ := cbor.DecOptions{DefaultMapType: reflect.TypeFor[map[string]any]()}.DecMode()
	goccyOptions := []goccy.EncodeOptionFunc{goccy.DisableHTMLEscape(), goccy.DisableNormalizeUTF8(), goccy.UnorderedMap()}
	jettisonOptions := []jettison.Option{jettison.NoCompact(), jettison.NoNumberValidation(), jettison.UnsortedMap()}
	v1Options := v1.DefaultOptionsV1()

	// Where a library has no function for a configuration, the direct call is
	// its encoder or decoder, reused, with a copy of the output.
	var out bytes.Buffer
	var scratch []byte
	unescaped, packer, unpacker := json.NewEncoder(&out), msgpack.NewEncoder(&out), msgpack.NewDecoder(nil)
	unescaped.SetEscapeHTML(false)
	packer.SetCustomStructTag("json")
	through := func(encode func(any) error) func(any) ([]byte, error) {
		return func(v any) ([]byte, error) {
			out.Reset()
			err := encode(v)
			return bytes.Clone(out.Bytes()), err
		}
	}

	for _, library := range []struct {
		name      string
		adapter   codec.Codec
		marshal   func(any) ([]byte, error)
		unmarshal func([]byte, any) error
	}{
		{"std", stdAdapter.Library().Configs[""], json.Marshal, json.Unmarshal},
		{"std-noescape", stdAdapter.Library().Configs["noescape"], through(unescaped.Encode), nil},
		{
			"jsonv2", jsonv2Adapter.Library().Configs[""],
			func(v any) ([]byte, error) { return jsonv2.Marshal(v) }, func(data []byte, v any) error { return jsonv2.Unmarshal(data, v) },
		},
		{"jsonv2-compat", jsonv2Adapter.Library().Configs["compat"], func(v any) ([]byte, error) { return jsonv2.Marshal(v, v1Options) }, nil},
		{"goccy", goccyAdapter.Library().Configs[""], goccy.Marshal, goccy.Unmarshal},
		{"goccy-fast", goccyFastAdapter.Library().Configs["fast"], func(v any) ([]byte, error) { return goccy.MarshalWithOption(v, goccyOptions...) }, nil},
		{"sonic", sonicAdapter.Library().Configs[""], sonic.Marshal, sonic.Unmarshal},
		{"jsoniter", jsoniterAdapter.Library().Configs[""], jsoniter.Marshal, jsoniter.Unmarshal},
		{"segmentio", segmentioAdapter.Library().Configs[""], segmentio.Marshal, segmentio.Unmarshal},
		{"segmentio-fast", segmentioAdapter.Library().Configs["fast"], func(v any) (_ []byte, err error) {
			scratch, err = segmentio.Append(scratch[:0], v, segmentio.TrustRawMessage)
			return bytes.Clone(scratch), err
		}, nil},
		{"jettison", jettisonAdapter.Library().Configs[""], jettison.Marshal, nil},
		{"jettison-fast", jettisonAdapter.Library().Configs["fast"], func(v any) ([]byte, error) { return jettison.MarshalOpts(v, jettisonOptions...) }, nil},
		{"cbor", cborAdapter.Library().Configs[""], cborEnc.Marshal, cborDec.Unmarshal},
		{"msgpack", msgpackAdapter.Library().Configs[""], through(packer.Encode), func(data []byte, v any) error {
			unpacker.Reset(bytes.NewReader(data))
			unpacker.SetCustomStructTag("json")
			return unpacker.Decode(v)
		}},
	} {
		suitetest.Overhead(b, library.name+"/encode",
			func() error { _, err := library.adapter.Marshal(span); return err },
			func() error { _, err := library.marshal(span); return err })
		if library.unmarshal != nil {
			data, err := library.adapter.Marshal(span)
			if err != nil {
				b.Fatal(err)
			}
			suitetest.Overhead(b, library.name+"/decode",
				func() error { return library.adapter.Unmarshal(data, new(jaeger.Span)) },
				func() error { return library.unmarshal(data, new(jaeger.Span)) })
		}
	}

	easy := easyjsonAdapter.Library(func() any { return new(words) },
		func(data []byte, v any) error { return easyjson.Unmarshal(data, v.(*words)) }).Configs[""]
	value := &words{"a", "few", "short", "words", "to", "write"}
	data, _ := easyjson.Marshal(value)
	suitetest.Overhead(b, "easyjson/encode",
		func() error { _, err := easy.Marshal(value); return err },
		func() error { _, err := easyjson.Marshal(value); return err })
	// Both sides keep what they decode, as a program does.
	suitetest.Overhead(b, "easyjson/decode",
		func() error { value = new(words); return easy.Unmarshal(data, value) },
		func() error { value = new(words); return easyjson.Unmarshal(data, value) })
}

// words stands in for a type with generated methods.
type words []string

func (ws *words) MarshalEasyJSON(w *jwriter.Writer) {
	for i, word := range *ws {
		w.RawByte("[,"[min(i, 1)])
		w.String(word)
	}
	w.RawByte(']')
}

func (ws *words) UnmarshalEasyJSON(l *jlexer.Lexer) {
	for l.Delim('['); !l.IsDelim(']'); l.WantComma() {
		*ws = append(*ws, l.String())
	}
	l.Delim(']')
}
