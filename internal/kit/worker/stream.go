package worker

import (
	"errors"
	"fmt"
	"reflect"
	"runtime"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// streamReadings is how often the live heap is read while an array passes.
const streamReadings = 8

// stream measures the live heap while the library reads or writes one array of
// at least size bytes. An array of one element comes first, so that what the
// library builds once for the type does not count.
func (s *session) stream(op wire.Op, document []byte, size int) wire.Reply {
	pass := s.writeArray
	if op.Decodes() {
		pass = s.readArray
	}
	streamed := wire.Streamed{Elementwise: op.Decodes() && s.codec.ReadArray != nil}
	outcome := attempt("", func() error {
		for _, elements := range []int{1, (size + len(document) - 1) / len(document)} {
			meter := &streamMeter{heartbeat: s.host.heartbeat, interval: int64(size / streamReadings)}
			if err := pass(meter, document, elements); err != nil {
				return err
			}
			streamed.Bytes = meter.passed
			streamed.Live = meter.growth
		}
		return nil
	})
	return wire.Reply{Streamed: &streamed, Failure: failureIn(outcome)}
}

// readArray decodes an array element by element if the library can, and else as a whole.
func (s *session) readArray(meter *streamMeter, document []byte, elements int) error {
	reader := newArrayReader(meter, document, elements)
	read := 0
	meter.start()
	if s.codec.ReadArray != nil {
		nextElement := func() any {
			read++
			return s.target.New()
		}
		if err := s.codec.ReadArray(reader, nextElement); err != nil {
			return err
		}
	} else {
		all := reflect.New(reflect.SliceOf(s.targetType()))
		decoder := s.codec.NewDecoder(reader)
		if err := decoder.Decode(all.Interface()); err != nil {
			return err
		}
		meter.readHeap()
		runtime.KeepAlive(decoder)
		read = all.Elem().Len()
	}
	if read != elements {
		return fmt.Errorf("it read %d of %d elements", read, elements)
	}
	return nil
}

// writeArray encodes a slice whose elements all point at one value.
func (s *session) writeArray(meter *streamMeter, document []byte, elements int) error {
	ptr, outcome := s.buildValue(document)
	if outcome.Failed {
		return errors.New(outcome.Message)
	}
	all := reflect.MakeSlice(reflect.SliceOf(reflect.TypeOf(ptr)), elements, elements)
	for i := range elements {
		all.Index(i).Set(reflect.ValueOf(ptr))
	}
	meter.start()
	err := s.codec.NewEncoder(meter).Encode(all.Interface())
	runtime.KeepAlive(all)
	return err
}

// A streamMeter is a writer that counts the bytes of a stream. It reads the live
// heap from inside the library's reads or writes, when its buffers are in use.
type streamMeter struct {
	heartbeat func()
	// interval is the number of bytes between two readings of the heap.
	interval int64

	passed      int64 // bytes so far
	nextReading int64 // the value of passed at which one is due
	startHeap   int64
	growth      int64 // the most that the live heap was above startHeap
	heap        heapMeter
}

func (m *streamMeter) start() {
	runtime.GC()
	m.startHeap = m.heap.liveBytes()
}

func (m *streamMeter) readHeap() {
	m.growth = max(m.growth, m.heap.liveBytes()-m.startHeap)
	m.heartbeat()
}

func (m *streamMeter) Write(p []byte) (int, error) {
	m.passed += int64(len(p))
	if m.passed >= m.nextReading {
		m.nextReading = m.passed + m.interval
		m.readHeap()
	}
	runtime.KeepAlive(p)
	return len(p), nil
}
