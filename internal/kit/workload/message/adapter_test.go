//go:build marshalbench_gojay && marshalbench_vtprotobuf

package message

import (
	"io"
	"testing"

	"github.com/francoispqt/gojay"
	"google.golang.org/protobuf/proto"

	gojayadapter "github.com/marshalbench/marshalbench/internal/kit/codec/gojay"
	"github.com/marshalbench/marshalbench/internal/kit/codec/protobuf"
	"github.com/marshalbench/marshalbench/internal/kit/codec/vtprotobuf"
	"github.com/marshalbench/marshalbench/internal/kit/workload/message/messagepb"
	"github.com/marshalbench/marshalbench/internal/suitetest"
)

// BenchmarkAdapter compares each adapter with a direct call of its library, to show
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

	untyped, err := value.ToMessage()
	if err != nil {
		b.Fatal(err)
	}
	message := untyped.(*messagepb.Medium)
	encoded, err := proto.Marshal(message)
	if err != nil {
		b.Fatal(err)
	}
	b.Run("protobuf", func(b *testing.B) {
		c := protobuf.Library().Configs[""]
		newMessage := c.Form.New(value)
		suitetest.Overhead(b, "decode",
			func() error { return c.Unmarshal(encoded, newMessage()) },
			func() error { return proto.Unmarshal(encoded, new(messagepb.Medium)) })
		suitetest.Overhead(b, "encode",
			func() error {
				_, err := c.Marshal(untyped)
				return err
			},
			func() error {
				_, err := proto.Marshal(message)
				return err
			})
	})
	b.Run("vtprotobuf", func(b *testing.B) {
		c := vtprotobuf.Library().Configs[""]
		newMessage := c.Form.New(value)
		var kept *messagepb.Medium // forces the target onto the heap, where it is for every candidate
		suitetest.Overhead(b, "decode",
			func() error { return c.Unmarshal(encoded, newMessage()) },
			func() error {
				kept = new(messagepb.Medium)
				return kept.UnmarshalVT(encoded)
			})
		suitetest.Overhead(b, "encode",
			func() error {
				_, err := c.Marshal(untyped)
				return err
			},
			func() error {
				_, err := message.MarshalVT()
				return err
			})
	})
}
