// Package msgpack adapts github.com/vmihailenco/msgpack/v5.
package msgpack

import (
	"bytes"
	"io"
	"sync"

	"github.com/vmihailenco/msgpack/v5"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

// tag is the struct tag that names the fields. Only an Encoder or a Decoder can be
// set to it, so the adapter takes those from the library's pools, as msgpack.Marshal does.
const tag = "json"

// Library returns msgpack, set up to use json tags.
func Library() codec.Library {
	return codec.Library{Configs: map[string]codec.Codec{"": {
		OtherFormat: true, Marshal: marshaler(), Unmarshal: unmarshal,
		NewEncoder: func(w io.Writer) codec.Encoder {
			enc := msgpack.NewEncoder(w)
			enc.SetCustomStructTag(tag)
			return enc
		},
		NewDecoder: func(r io.Reader) codec.Decoder {
			dec := msgpack.NewDecoder(r)
			dec.SetCustomStructTag(tag)
			return dec
		},
	}}}
}

// marshaler reuses its buffers, since growing a new one costs more than a copy.
func marshaler() func(any) ([]byte, error) {
	buffers := sync.Pool{New: func() any { return new(bytes.Buffer) }}
	return func(v any) ([]byte, error) {
		out := buffers.Get().(*bytes.Buffer)
		enc := msgpack.GetEncoder()
		out.Reset()
		enc.Reset(out)
		enc.SetCustomStructTag(tag)
		err := enc.Encode(v)
		data := bytes.Clone(out.Bytes())
		msgpack.PutEncoder(enc)
		buffers.Put(out)
		return data, err
	}
}

func unmarshal(data []byte, v any) error {
	dec := msgpack.GetDecoder()
	dec.Reset(bytes.NewReader(data))
	dec.SetCustomStructTag(tag)
	err := dec.Decode(v)
	msgpack.PutDecoder(dec)
	return err
}
