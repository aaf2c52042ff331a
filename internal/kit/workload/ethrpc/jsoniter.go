//go:build marshalbench_jsoniter

package ethrpc

import (
	"unsafe"

	jsoniter "github.com/json-iterator/go"
	"github.com/modern-go/reflect2"
)

// Each of jsoniter's configurations caches its encoders, so the hooks must be
// registered before it is first used.
func init() {
	extension := jsoniter.EncoderExtension{}
	addEncoders(extension, (*Uint64).appendJSON)
	addEncoders(extension, (*Quantity).appendJSON)
	addEncoders(extension, (*Nonce).appendJSON)
	addEncoders(extension, (*Address).appendJSON)
	addEncoders(extension, (*Hash).appendJSON)
	addEncoders(extension, (*Bloom).appendJSON)
	addEncoders(extension, (*Bytes).appendJSON)

	jsoniter.RegisterExtension(extension) // for every configuration, also one that is frozen later
}

// addEncoders adds an encoder for T and one for *T. Without the second, jsoniter
// would find MarshalJSON on the pointer type and never look for an encoder of T.
func addEncoders[T any](extension jsoniter.EncoderExtension, encoder appendEncoder[T]) {
	pointer := reflect2.TypeOfPtr((*T)(nil))
	extension[pointer.Elem()] = encoder
	extension[pointer] = &jsoniter.OptionalEncoder{ValueEncoder: encoder}
}

// An appendEncoder is a [jsoniter.ValEncoder] that appends to the stream's buffer.
type appendEncoder[T any] func(v *T, dst []byte) []byte

func (f appendEncoder[T]) Encode(p unsafe.Pointer, stream *jsoniter.Stream) {
	stream.SetBuffer(f((*T)(p), stream.Buffer()))
}

// IsEmpty is needed only for omitempty, which no field of a batch has.
func (appendEncoder[T]) IsEmpty(unsafe.Pointer) bool { return false }
