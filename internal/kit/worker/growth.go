package worker

import (
	"bytes"
	"cmp"
	"io"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/probe/family"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// grow times a probe's document at ever larger sizes, until a call takes long enough to judge by.
// With a size, it times only that one. A library that refuses a size gets no larger one.
func (s *session) grow(op wire.Op, p probe.Probe, size int) wire.Reply {
	const (
		smallest, largest = 1 << 8, 1 << 18
		leastSizes        = 3
	)
	first, last := smallest, largest
	if size > 0 {
		first, last = size, size
	}
	// This call bears what the library does only once for a type.
	s.timeDocument(op, p, p.Growth.Document(0))

	var reply wire.Reply
	for size := first; size <= last; size *= wire.GrowthStep {
		took, outcome := s.timeDocument(op, p, p.Growth.Document(size))
		if outcome.Panicked {
			reply.Failure = &outcome
		}
		if outcome.Failed {
			reply.Growth = append(reply.Growth, wire.Growth{Bytes: size, Refusal: cmp.Or(outcome.Message, "an error")})
			break
		}
		reply.Growth = append(reply.Growth, wire.Growth{Bytes: size, Time: took})
		if len(reply.Growth) >= leastSizes && isEnough(p.Family.Code, reply.Growth) {
			break
		}
	}
	return reply
}

// isEnough reports whether the times so far are enough to judge by, so that no larger document is needed.
func isEnough(code family.Code, times []wire.Growth) bool {
	const short, long = 500 * time.Microsecond, 10 * time.Millisecond
	last, before := times[len(times)-1].Time, times[len(times)-2].Time
	mayBeSquare := last > before*wire.GrowthStep*5/4
	// A long string is quick at any size, and so also shows whether a library has a limit.
	if mayBeSquare || code == family.LongString {
		return last > long
	}
	return last > short
}

// timeDocument times one operation on a document, or on its value.
func (s *session) timeDocument(op wire.Op, p probe.Probe, document []byte) (took time.Duration, outcome wire.Outcome) {
	input, outcome := s.inputFor(op, document)
	if outcome.Failed {
		return 0, outcome
	}
	operation := func() error {
		_, err := s.callOn(wire.Request{Op: op}, []item{input}, io.Discard)(0)
		return err
	}
	if op == wire.StreamDecode {
		operation = func() error { return s.decodePackets(document, p.Call.Script.Calls > 0) }
	}
	outcome = s.call("", func() error {
		start := clock()
		processorStart := processorTime()
		err := operation()
		took = clock() - start
		// On a busy machine the clock also counts the time for which others had the processor.
		if used := processorTime() - processorStart; used > 0 {
			took = min(took, used)
		}
		return err
	})
	return took, outcome
}

// decodePackets decodes the first value of a stream, or all of them. The stream arrives as it does from a network.
func (s *session) decodePackets(stream []byte, all bool) error {
	decoder := s.codec.NewDecoder(packetReader{bytes.NewReader(stream)})
	newNative := s.nativeConstructor()
	values := 1
	if all {
		values = bytes.Count(stream, []byte("\n"))
	}
	for range values {
		if err := decoder.Decode(newNative()); err != nil {
			return err
		}
	}
	return nil
}

// A packetReader is the reader [call.Packets].
type packetReader struct{ io.Reader }

func (r packetReader) Read(p []byte) (int, error) {
	return r.Reader.Read(p[:min(len(p), call.PacketSize)])
}
