//go:build marshalbench_gojay && marshalbench_fastjson

package jaeger

import (
	"io"
	"testing"

	"github.com/francoispqt/gojay"
	"github.com/valyala/fastjson"

	fastjsonadapter "github.com/marshalbench/marshalbench/internal/kit/codec/fastjson"
	gojayadapter "github.com/marshalbench/marshalbench/internal/kit/codec/gojay"
	"github.com/marshalbench/marshalbench/internal/suitetest"
)

// BenchmarkAdapter compares each adapter with a direct call of its library, to show
// what the adapter itself costs.
func BenchmarkAdapter(b *testing.B) {
	document := suitetest.Documents(Specs()[0], 1)[0]
	value := suitetest.Value[Span](b, document)
	b.Run("gojay", func(b *testing.B) {
		c := gojayadapter.Library().Configs[""]
		suitetest.Overhead(b, "decode",
			func() error { return c.Unmarshal(document, new(Span)) },
			func() error { return gojay.UnmarshalJSONObject(document, new(Span)) })
		suitetest.Overhead(b, "encode",
			func() error {
				_, err := c.Marshal(value)
				return err
			},
			func() error {
				_, err := gojay.MarshalJSONObject(value)
				return err
			})
		adapted := c.NewEncoder(io.Discard)
		direct := gojay.NewEncoder(io.Discard)
		suitetest.Overhead(b, "stream-encode",
			func() error { return adapted.Encode(value) },
			func() error { return direct.EncodeObject(value) })
	})
	b.Run("fastjson", func(b *testing.B) {
		c := fastjsonadapter.Library().Configs[""]
		var parser fastjson.Parser
		var kept *Span // forces the target onto the heap, where it is for every candidate
		suitetest.Overhead(b, "decode",
			func() error { return c.Unmarshal(document, new(Span)) },
			func() error {
				tree, err := parser.ParseBytes(document)
				if err != nil {
					return err
				}
				kept = new(Span)
				return kept.UnmarshalFastJSON(tree)
			})
	})
}
