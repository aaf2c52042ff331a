// Package protobuf adapts google.golang.org/protobuf, for targets with a schema.
package protobuf

import (
	"fmt"

	"google.golang.org/protobuf/proto"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

// Library returns protobuf with its defaults.
func Library() codec.Library {
	return codec.Library{Configs: map[string]codec.Codec{
		"": {Marshal: marshal, Unmarshal: unmarshal, Binary: true, Form: Form()},
	}}
}

func marshal(v any) ([]byte, error) {
	m, ok := v.(proto.Message)
	if !ok {
		return nil, noSchema(v)
	}
	return proto.Marshal(m)
}

func unmarshal(data []byte, v any) error {
	m, ok := v.(proto.Message)
	if !ok {
		return noSchema(v)
	}
	return proto.Unmarshal(data, m)
}

func noSchema(v any) error { return fmt.Errorf("%T has no protobuf schema", v) }
