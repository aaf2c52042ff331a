// Package jsonv2 adapts encoding/json/v2, or its published copy on toolchains
// that lack it.
package jsonv2

import (
	"errors"
	"io"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
)

// Library returns the configurations and the options of json/v2.
func Library() codec.Library {
	return codec.Library{
		Configs: map[string]codec.Codec{"": defaults(), "compat": compat()},
		Options: newOptions(codec.Codec{Where: where, ErrorTypes: compat().ErrorTypes}),
	}
}

func defaults() codec.Codec {
	c := with()
	c.NewEncoder = newEncoder
	c.NewDecoder = newDecoder
	c.MarshalIndent = marshalIndent
	c.Valid = valid
	return c
}

// compat has the streams and functions of the package v1, to which a switch rewrites the code.
func compat() codec.Codec {
	c := with(optionsV1())
	addPackageV1(&c)
	return c
}

func with(opts ...options) codec.Codec {
	return codec.Codec{
		Marshal:   func(v any) ([]byte, error) { return marshal(v, opts...) },
		Unmarshal: func(data []byte, v any) error { return unmarshal(data, v, opts...) },
		ReadArray: func(r io.Reader, next func() any) error { return readArray(r, next, opts...) },
		Where:     where,
	}
}

// where returns the JSON Pointer in one of the library's errors, or "".
func where(err error) string {
	if semantic, ok := errors.AsType[*semanticError](err); ok {
		return string(semantic.JSONPointer)
	}
	return ""
}
