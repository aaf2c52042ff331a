package recorder

import (
	"bytes"
	"io"
	"reflect"
	"unsafe"
)

// whitespace is the white space of JSON.
const whitespace = " \t\r\n"

// A Call is a call of a JSON library that has begun. The caller defers [Call.End], so
// that a call which panics is recorded too. The zero Call is one that is ignored.
type Call struct {
	recorder *Recorder
	// sampled is nil if the call is only counted.
	sampled *sampledCall
	failed  bool
}

// A sampledCall is a call that is looked at closely.
type sampledCall struct {
	use *use
	// weight is the number of outermost calls that it stands for. It is 0 for a call inside another.
	weight int64
	// size is the length of the document, without the white space around it.
	size int
	// inputSize is the length of all that the call was given to decode.
	inputSize  int
	intoFilled bool
	// input is a copy of what is decoded, if hasInput is set. Decoding may overwrite the original.
	input    []byte
	hasInput bool
	// tap is zero unless the call reads or writes a stream.
	tap tap
	// structure and stack are scratch space.
	structure Structure
	stack     [maxFrames]uintptr
}

// BeginDecode begins a call that decodes data into v.
func (r *Recorder) BeginDecode(data []byte, v any) Call {
	if r == nil || !isDestination(v) {
		return Call{}
	}
	s := r.begin(Decode, v)
	if s != nil {
		s.size = len(bytes.Trim(data, whitespace))
		s.inputSize = len(data)
		s.intoFilled = s.weight > 0 && isFilled(v)
		s.hasInput = r.shouldScan(s.use, len(data))
		if s.hasInput {
			s.input = append(s.input[:0], data...)
		}
	}
	return Call{recorder: r, sampled: s, failed: true}
}

func isDestination(v any) bool {
	destination := reflect.ValueOf(v)
	return destination.Kind() == reflect.Pointer && !destination.IsNil()
}

// BytesOf returns the bytes of a text without copying them. The recorder never changes a document.
func BytesOf(text string) []byte { return unsafe.Slice(unsafe.StringData(text), len(text)) }

// Decoded says what decoding returned.
func (c *Call) Decoded(err error) { c.failed = err != nil }

// DecodedUpTo says how much of its input a call has decoded, if it may leave the rest for later calls.
func (c *Call) DecodedUpTo(length int) {
	s := c.sampled
	if s == nil || c.failed || length <= 0 || length > s.inputSize {
		return
	}
	s.size = length
	if s.hasInput {
		s.input = s.input[:length]
	}
}

// Unreadable records that a Decoder of encoding/json could not read a value for v. buffered has
// what it did read. If afterToken is set, that may start with the comma or colon before the value.
func (r *Recorder) Unreadable(buffered io.Reader, afterToken bool, v any) {
	if r == nil {
		return
	}
	data, _ := io.ReadAll(buffered) // it reads from memory
	data = bytes.TrimLeft(data, whitespace)
	if afterToken && len(data) > 0 && (data[0] == ',' || data[0] == ':') {
		data = bytes.TrimLeft(data[1:], whitespace)
	}
	if len(data) > 0 {
		call := r.BeginDecode(data, v)
		call.End()
	}
}

// BeginEncode begins a call that encodes v.
func (r *Recorder) BeginEncode(v any) Call {
	if r == nil || v == nil {
		return Call{}
	}
	return Call{recorder: r, sampled: r.begin(Encode, v)}
}

// Encoded ends the call with the JSON for v, which it returns. Only the first result counts.
// An Encoder calls it before it writes, since whoever reads that JSON may go on to change v.
func (c *Call) Encoded(v any, data []byte) []byte {
	if s := c.sampled; s != nil {
		document := bytes.TrimRight(data, whitespace)
		s.size = len(document)
		if c.recorder.shouldScan(s.use, len(document)) {
			c.recorder.offer(s, Document{Data: document}, v)
		}
	}
	c.End()
	return data
}

// End ends the call, unless it has ended.
func (c *Call) End() {
	if c.recorder == nil {
		return
	}
	c.recorder.running.Add(-1)
	if c.sampled != nil {
		c.recorder.finish(c.sampled, c.failed)
	}
	*c = Call{}
}

// begin counts a call, and returns nil unless it is to be sampled.
func (r *Recorder) begin(op Op, v any) *sampledCall {
	alone := r.running.Add(1) == 1
	counter := r.counters.of(reflect.TypeOf(v))
	if counter.isInterface {
		counter = r.counters.of(concreteType(reflect.ValueOf(v), op))
	}
	weight := sampleWeight(counter.add(op, alone))
	if weight == 0 {
		return nil
	}

	s := r.sampledCalls.Get().(*sampledCall)
	caller, nesting := r.walkStack(&s.stack)
	switch nesting {
	case forwarded:
		r.sampledCalls.Put(s)
		return nil
	case nested:
		weight = 0
	}
	s.weight = weight
	s.size = 0
	s.intoFilled = false
	s.hasInput = false
	r.mu.Lock()
	defer r.mu.Unlock()
	s.use = r.useFor(counter.typ, op, caller)
	return s
}

// finish logs a sampled call.
func (r *Recorder) finish(s *sampledCall, failed bool) {
	if s.tap.call != nil {
		s.tap.remove()
	}
	if s.hasInput {
		r.offer(s, Document{Data: s.input, Failed: failed}, nil)
	}
	if s.weight > 0 {
		r.mu.Lock()
		r.log.writeWork(s.use.id, Work{Calls: s.weight, Bytes: s.weight * int64(s.size), IntoFilled: s.intoFilled})
		r.mu.Unlock()
	}
	r.sampledCalls.Put(s)
}
