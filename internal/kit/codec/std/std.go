// Package std adapts encoding/json, the baseline.
package std

import (
	"bytes"
	"encoding/json"
	"io"
	"sync"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

// Library returns the configurations of encoding/json.
func Library() codec.Library {
	defaults := codec.Codec{
		Marshal:    json.Marshal,
		Unmarshal:  json.Unmarshal,
		NewEncoder: func(w io.Writer) codec.Encoder { return json.NewEncoder(w) },
		NewDecoder: func(r io.Reader) codec.Decoder { return json.NewDecoder(r) },
		ReadArray:  func(r io.Reader, next func() any) error { return codec.ReadByTokens(json.NewDecoder(r), next) },

		MarshalIndent: json.MarshalIndent,
		Valid:         json.Valid,
		Compact:       json.Compact,
		Indent:        json.Indent,
		HTMLEscape:    json.HTMLEscape,
	}
	noescape := defaults
	noescape.Marshal = unescapedMarshal()
	noescape.MarshalIndent = codec.ThenIndent(noescape)
	noescape.NewEncoder = func(w io.Writer) codec.Encoder { return unescapedEncoder(w) }
	return codec.Library{Engine: engine, Configs: map[string]codec.Codec{"": defaults, "noescape": noescape}}
}

func unescapedEncoder(w io.Writer) *json.Encoder {
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	return enc
}

// unescapedMarshal returns Marshal without HTML escaping, which only an Encoder
// offers. Like Marshal, it encodes into a pooled buffer and returns a copy.
func unescapedMarshal() func(any) ([]byte, error) {
	type state struct {
		out copier
		enc *json.Encoder
	}
	pool := sync.Pool{New: func() any {
		s := new(state)
		s.enc = unescapedEncoder(&s.out)
		return s
	}}
	return func(v any) ([]byte, error) {
		s := pool.Get().(*state)
		if err := s.enc.Encode(v); err != nil {
			return nil, err
		}
		out := bytes.TrimSuffix(s.out, []byte("\n"))
		s.out = nil
		pool.Put(s)
		return out, nil
	}
}

// A copier keeps what is written to it in memory of just that size.
type copier []byte

func (c *copier) Write(p []byte) (int, error) {
	*c = append(*c, p...)
	return len(p), nil
}
