package recorder

import (
	"bytes"
	"io"
)

// A tap watches the reader of a library's Decoder, or the writer of its Encoder, for the
// length of one sampled call. Unlike encoding/json, most libraries never have the whole
// value in one place, so the tap collects it from what passes.
type tap struct {
	recorder *Recorder
	call     *sampledCall
	value    valueScanner
	// One of these is where the library keeps its reader or writer. The tap stands there until the call ends.
	readerAt *io.Reader
	writerAt *io.Writer
	reader   io.Reader
	writer   io.Writer
	// buffer is a writer that is not replaced. The value starts at bufferStart in it.
	buffer      *bytes.Buffer
	bufferStart int
	// encoded is the value that is being written, and nil in a call that reads.
	encoded any
	// inputEnded is set once the reader has no more to give.
	inputEnded bool
}

// BeginRead begins a call that decodes the next value of a stream into v.
// If it [Call.IsSampled], the caller goes on with [Call.WatchReader].
func (r *Recorder) BeginRead(v any) Call {
	if r == nil || !isDestination(v) {
		return Call{}
	}
	s := r.begin(Decode, v)
	if s != nil {
		s.intoFilled = s.weight > 0 && isFilled(v)
	}
	return Call{recorder: r, sampled: s, failed: true}
}

// ReaderOf returns a reader of some bytes, for a library's file that does not import the package bytes.
func ReaderOf(data []byte) io.Reader { return bytes.NewReader(data) }

// IsSampled reports whether the recorder wants the call's document.
func (c *Call) IsSampled() bool { return c.sampled != nil }

// WatchReader takes the document from what a Decoder has buffered, and then from its reader.
func (c *Call) WatchReader(buffered io.Reader, reader *io.Reader) {
	t := c.startTap()
	if buffered != nil {
		_, _ = io.Copy(&t.value, buffered) // it copies from memory to memory
	}
	// json/v2 shares its memory with a bytes.Buffer, and must go on seeing that it has one.
	buffer, isBuffer := (*reader).(*bytes.Buffer)
	switch {
	case isBuffer && buffer != nil:
		_, _ = t.value.Write(buffer.Bytes())
		t.inputEnded = true
	case *reader != nil:
		t.readerAt = reader
		t.reader = *reader
		*reader = t
	}
}

// WatchWriter takes the document for v from what an Encoder gives its writer.
func (c *Call) WatchWriter(writer *io.Writer, v any) {
	t := c.startTap()
	t.encoded = v
	buffer, isBuffer := (*writer).(*bytes.Buffer)
	switch {
	case isBuffer && buffer != nil:
		t.buffer = buffer
		t.bufferStart = buffer.Len()
	case *writer != nil:
		t.writerAt = writer
		t.writer = *writer
		*writer = t
	}
}

func (c *Call) startTap() *tap {
	s := c.sampled
	s.tap = tap{recorder: c.recorder, call: s, value: valueScanner{data: s.input[:0]}}
	return &s.tap
}

func (t *tap) Read(p []byte) (int, error) {
	n, err := t.reader.Read(p)
	if n > 0 && n <= len(p) {
		_, _ = t.value.Write(p[:n])
	}
	t.inputEnded = t.inputEnded || err != nil
	return n, err
}

func (t *tap) Write(p []byte) (int, error) {
	// The value is looked at before its end is written, since whoever reads that may go on to change it.
	t.collectOutput(p)
	return t.writer.Write(p)
}

func (t *tap) collectOutput(p []byte) {
	if t.value.isComplete {
		return
	}
	_, _ = t.value.Write(p)
	if t.value.isComplete && t.recorder.shouldScan(t.call.use, t.value.size) {
		t.recorder.offer(t.call, Document{Data: t.value.data}, t.encoded)
	}
}

// remove gives the library its reader or writer back, and the call what the tap has seen.
func (t *tap) remove() {
	if t.readerAt != nil {
		*t.readerAt = t.reader
	}
	if t.writerAt != nil {
		*t.writerAt = t.writer
	}
	if t.buffer != nil && t.bufferStart <= t.buffer.Len() {
		t.collectOutput(t.buffer.Bytes()[t.bufferStart:])
	}
	s := t.call
	s.size = t.value.size
	s.input = t.value.data
	switch {
	case t.encoded != nil:
	case s.size == 0:
		s.weight = 0 // the call only found that the stream has ended
	case t.value.isComplete || t.inputEnded:
		// Otherwise the library gave up early, and the part that it read is not what the test passed.
		s.hasInput = t.recorder.shouldScan(s.use, s.size)
	}
	*t = tap{}
}
