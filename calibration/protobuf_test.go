package calibration

import (
	"strings"
	"testing"

	"github.com/planetscale/vtprotobuf/testproto/proto3opt"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
	protobufAdapter "github.com/marshalbench/marshalbench/internal/kit/codec/protobuf"
	protojsonAdapter "github.com/marshalbench/marshalbench/internal/kit/codec/protojson"
	vtprotobufAdapter "github.com/marshalbench/marshalbench/internal/kit/codec/vtprotobuf"
	"github.com/marshalbench/marshalbench/internal/suitetest"
)

// A flatMessage is a generated message that has vtprotobuf's methods.
type flatMessage = proto3opt.OptionalFieldInProto3

// BenchmarkMessageAdapter is like [BenchmarkAdapter] for the libraries that take a generated message.
// Its message is about as large as that of the workload message/medium.
func BenchmarkMessageAdapter(b *testing.B) {
	message := &flatMessage{
		OptionalInt64: new(int64(42)), OptionalFloat: new(float32(171.5)), OptionalDouble: new(70.25), OptionalBool: new(true),
		OptionalString: new(strings.Repeat("text ", 28)), OptionalBytes: []byte("abcdef"),
	}
	var untyped any = message
	// Every candidate's destination is on the heap, so that of a direct call must be too.
	var kept *flatMessage
	newMessage := func() *flatMessage {
		kept = new(flatMessage)
		return kept
	}
	binary, err := proto.Marshal(message)
	if err != nil {
		b.Fatal(err)
	}
	document, err := protojson.Marshal(message)
	if err != nil {
		b.Fatal(err)
	}

	for _, test := range []struct {
		name           string
		library        codec.Library
		input          []byte
		encode, decode func() error
	}{
		{
			"protobuf", protobufAdapter.Library(), binary,
			func() error { return errorOf(proto.Marshal(message)) },
			func() error { return proto.Unmarshal(binary, newMessage()) },
		},
		{
			"vtprotobuf", vtprotobufAdapter.Library(), binary,
			func() error { return errorOf(message.MarshalVT()) },
			func() error { return newMessage().UnmarshalVT(binary) },
		},
		{
			"protojson", protojsonAdapter.Library(), document,
			func() error { return errorOf(protojson.Marshal(message)) },
			func() error { return protojson.Unmarshal(document, newMessage()) },
		},
	} {
		c := test.library.MustCodec("")
		suitetest.Overhead(b, test.name+"/encode", func() error { return errorOf(c.Marshal(untyped)) }, test.encode)
		suitetest.Overhead(b, test.name+"/decode", func() error { return c.Unmarshal(test.input, newMessage()) }, test.decode)
	}
}
