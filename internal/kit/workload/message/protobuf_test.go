//go:build marshalbench_protobuf || marshalbench_vtprotobuf

package message

import (
	"testing"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/kit/codec/protobuf"
	"github.com/marshalbench/marshalbench/internal/kit/workload"
	"github.com/marshalbench/marshalbench/internal/suitetest"
)

func TestProtobuf(t *testing.T) { testMessages(t, protobuf.Library().Configs[""]) }

func testMessages(t *testing.T, c codec.Codec) {
	specs := Specs()
	testMessage[Small](t, c, specs[0], 28)
	testMessage[Medium](t, c, specs[1], 171)
	testMessage[Large](t, c, specs[2], 583)
}

func testMessage[T any](t *testing.T, c codec.Codec, spec workload.Spec, size float64) {
	t.Run(spec.Name, func(t *testing.T) {
		encoded := suitetest.RoundTrips[T](t, c, suitetest.Documents(spec, 1)[0])
		suitetest.Size(t, [][]byte{encoded}, size)
		for _, document := range validMessages() {
			suitetest.RoundTrips[T](t, c, document)
		}
	})
}
