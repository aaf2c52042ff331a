//go:build marshalbench_gojay

package message

import (
	"io"
	"testing"

	"github.com/francoispqt/gojay"

	gojayadapter "github.com/marshalbench/marshalbench/internal/kit/codec/gojay"
	"github.com/marshalbench/marshalbench/internal/suitetest"
)

// BenchmarkAdapter compares gojay's adapter with a direct call of the library, to show
// what the adapter itself costs.
func BenchmarkAdapter(b *testing.B) {
	document := suitetest.Documents(Specs()[1], 1)[0]
	value := suitetest.Value[Medium](b, document)
	b.Run("gojay", func(b *testing.B) {
		c := gojayadapter.Library().Configs[""]
		suitetest.Overhead(b, "decode",
			func() error { return c.Unmarshal(document, new(Medium)) },
			func() error { return gojay.UnmarshalJSONObject(document, new(Medium)) })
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
}
