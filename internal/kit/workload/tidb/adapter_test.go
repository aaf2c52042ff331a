//go:build marshalbench_vtprotobuf

package tidb

import (
	"testing"

	"google.golang.org/protobuf/proto"

	"github.com/marshalbench/marshalbench/internal/kit/codec/protobuf"
	"github.com/marshalbench/marshalbench/internal/kit/codec/vtprotobuf"
	"github.com/marshalbench/marshalbench/internal/kit/workload/tidb/tidbpb"
	"github.com/marshalbench/marshalbench/internal/suitetest"
)

// BenchmarkAdapter compares each adapter with a direct call of its library, to show
// what the adapter itself costs.
func BenchmarkAdapter(b *testing.B) {
	value := suitetest.Value[Table](b, suitetest.Documents(Specs()[0], 1)[0])
	untyped, err := value.ToMessage()
	if err != nil {
		b.Fatal(err)
	}
	message := untyped.(*tidbpb.Table)
	encoded, err := proto.Marshal(message)
	if err != nil {
		b.Fatal(err)
	}
	b.Run("protobuf", func(b *testing.B) {
		c := protobuf.Library().Configs[""]
		newMessage := c.Form.New(value)
		suitetest.Overhead(b, "decode",
			func() error { return c.Unmarshal(encoded, newMessage()) },
			func() error { return proto.Unmarshal(encoded, new(tidbpb.Table)) })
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
		var kept *tidbpb.Table // forces the target onto the heap, where it is for every candidate
		suitetest.Overhead(b, "decode",
			func() error { return c.Unmarshal(encoded, newMessage()) },
			func() error {
				kept = new(tidbpb.Table)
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
