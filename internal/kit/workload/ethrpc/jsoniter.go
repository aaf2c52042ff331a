//go:build marshalbench_jsoniter

package ethrpc

import (
	"unsafe"

	jsoniter "github.com/json-iterator/go"
	"github.com/modern-go/reflect2"
)

// A preset caches its encoders, so the extension must be there before its first use.
func init() {
	extension := jsoniter.EncoderExtension{}
	extend(extension, (*Uint64).appendJSON)
	extend(extension, (*Quantity).appendJSON)
	extend(extension, (*Nonce).appendJSON)
	extend(extension, (*Address).appendJSON)
	extend(extension, (*Hash).appendJSON)
	extend(extension, (*Bloom).appendJSON)
	extend(extension, (*Bytes).appendJSON)

	jsoniter.ConfigDefault.RegisterExtension(extension)
	jsoniter.ConfigCompatibleWithStandardLibrary.RegisterExtension(extension)
	jsoniter.ConfigFastest.RegisterExtension(extension)
}

// extend adds the encoders of T and *T. Without the second, jsoniter would find
// MarshalJSON on the pointer and never ask about T.
func extend[T any](extension jsoniter.EncoderExtension, encoder appendEncoder[T]) {
	pointer := reflect2.TypeOfPtr((*T)(nil))
	extension[pointer.Elem()] = encoder
	extension[pointer] = &jsoniter.OptionalEncoder{ValueEncoder: encoder}
}

// An appendEncoder is a [jsoniter.ValEncoder] that appends to the stream's buffer.
type appendEncoder[T any] func(v *T, dst []byte) []byte

func (f appendEncoder[T]) Encode(p unsafe.Pointer, stream *jsoniter.Stream) {
	stream.SetBuffer(f((*T)(p), stream.Buffer()))
}

// IsEmpty is for omitempty, which no field of a batch has.
func (appendEncoder[T]) IsEmpty(unsafe.Pointer) bool { return false }
