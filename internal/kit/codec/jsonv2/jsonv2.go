// Package jsonv2 adapts encoding/json/v2, or its published copy on toolchains
// that lack it.
package jsonv2

import (
	"errors"
	"io"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

// Library returns the configurations of json/v2.
func Library() codec.Library {
	return codec.Library{Configs: map[string]codec.Codec{"": with(), "compat": with(optionsV1())}}
}

func with(opts ...options) codec.Codec {
	return codec.Codec{
		Marshal:    func(v any) ([]byte, error) { return marshal(v, opts...) },
		Unmarshal:  func(data []byte, v any) error { return unmarshal(data, v, opts...) },
		NewEncoder: func(w io.Writer) codec.Encoder { return newEncoder(w, opts...) },
		NewDecoder: func(r io.Reader) codec.Decoder { return newDecoder(r, opts...) },
		ReadArray:  func(r io.Reader, next func() any) error { return readArray(r, next, opts...) },
		Where:      where,
	}
}

// where returns the JSON Pointer in one of the library's errors, or "".
func where(err error) string {
	if semantic, ok := errors.AsType[*semanticError](err); ok {
		return string(semantic.JSONPointer)
	}
	return ""
}
