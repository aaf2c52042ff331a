// Package segmentio adapts github.com/segmentio/encoding/json.
package segmentio

import (
	"bytes"
	"io"
	"sync"

	"github.com/segmentio/encoding/json"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

// Library returns segmentio with its defaults and with its checks turned off.
func Library() codec.Library {
	defaults := codec.Codec{
		Marshal:    json.Marshal,
		Unmarshal:  json.Unmarshal,
		NewEncoder: func(w io.Writer) codec.Encoder { return json.NewEncoder(w) },
		NewDecoder: func(r io.Reader) codec.Decoder { return json.NewDecoder(r) },

		MarshalIndent: json.MarshalIndent,
		Valid:         json.Valid,
		Compact:       json.Compact,
		Indent:        json.Indent,
		HTMLEscape:    json.HTMLEscape,
	}
	fast := defaults
	fast.Marshal = marshalWith(json.TrustRawMessage)
	fast.MarshalIndent = codec.ThenIndent(fast)
	fast.NewEncoder = func(w io.Writer) codec.Encoder {
		enc := json.NewEncoder(w)
		enc.SetEscapeHTML(false)
		enc.SetSortMapKeys(false)
		enc.SetTrustRawMessage(true)
		return enc
	}
	return codec.Library{Configs: map[string]codec.Codec{"": defaults, "fast": fast}}
}

// marshalWith returns Marshal with other flags, which only Append takes. Like
// Marshal, it encodes into a pooled buffer and returns a copy.
func marshalWith(flags json.AppendFlags) func(any) ([]byte, error) {
	pool := sync.Pool{New: func() any { return new([]byte) }}
	return func(v any) ([]byte, error) {
		buf := pool.Get().(*[]byte)
		var err error
		*buf, err = json.Append((*buf)[:0], v, flags)
		if err != nil {
			return nil, err
		}
		out := bytes.Clone(*buf)
		pool.Put(buf)
		return out, nil
	}
}
