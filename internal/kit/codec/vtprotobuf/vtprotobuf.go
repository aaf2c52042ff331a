// Package vtprotobuf adapts the methods that github.com/planetscale/vtprotobuf
// generates for protobuf's messages.
package vtprotobuf

import (
	"fmt"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/kit/codec/protobuf"
)

type message interface {
	MarshalVT() ([]byte, error)
	UnmarshalVT(data []byte) error
}

// Library returns vtprotobuf without its pools and its unsafe decoder: like
// every other candidate, it fills a fresh value that does not share the input.
func Library() codec.Library {
	return codec.Library{Configs: map[string]codec.Codec{
		"": {Marshal: marshal, Unmarshal: unmarshal, Binary: true, Form: protobuf.Form()},
	}}
}

func marshal(v any) ([]byte, error) {
	m, ok := v.(message)
	if !ok {
		return nil, noMethods(v)
	}
	return m.MarshalVT()
}

func unmarshal(data []byte, v any) error {
	m, ok := v.(message)
	if !ok {
		return noMethods(v)
	}
	return m.UnmarshalVT(data)
}

func noMethods(v any) error { return fmt.Errorf("%T has no vtprotobuf methods", v) }
