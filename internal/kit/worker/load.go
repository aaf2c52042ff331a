package worker

import (
	"bytes"
	"io"
	"runtime"
	"runtime/debug"

	"github.com/marshalbench/marshalbench/internal/kit/probe/call"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// A benchmark is one operation on a set of documents, ready to be measured.
type benchmark struct {
	op wire.Op
	// copiesInput is as [wire.Request.Copy].
	copiesInput bool
	pool        *goroutinePool
	timer       timer
	// timed is the loop that a turn runs.
	timed loop
	// liveHeap is only kept alive, for the collector to walk.
	liveHeap []*liveObject
	// restoreGC undoes the benchmark's settings of the collector.
	restoreGC func()
}

// load prepares a benchmark, and collects the garbage of the preparation.
func (s *session) load(request wire.Request, documents [][]byte) wire.Reply {
	s.unload()
	pool, failure := s.newPool(request, documents)
	if failure != nil {
		return wire.Reply{Failure: failure}
	}
	b := &benchmark{op: request.Op, copiesInput: request.Copy, pool: pool}
	b.timed = withForcedGC(request.Setting, (*shard).run)
	b.liveHeap = newLiveHeap(request.Setting.GC.Live)
	b.restoreGC = setGC(request.Setting.GC)
	s.loaded = b

	runtime.GC()
	b.timer.reset()
	return wire.Reply{}
}

// unload drops the benchmark, if there is one, so that nothing of it affects the next.
func (s *session) unload() {
	if s.loaded == nil {
		return
	}
	s.loaded.pool.stop()
	s.loaded.restoreGC()
	s.loaded = nil
}

// setGC applies the collector's settings, and returns the function that undoes them.
func setGC(gc wire.GC) (restore func()) {
	var oldPercent int
	var oldLimit int64
	if gc.Percent != 0 {
		oldPercent = debug.SetGCPercent(gc.Percent)
	}
	if gc.Limit != 0 {
		oldLimit = debug.SetMemoryLimit(gc.Limit)
	}
	return func() {
		if gc.Percent != 0 {
			debug.SetGCPercent(oldPercent)
		}
		if gc.Limit != 0 {
			debug.SetMemoryLimit(oldLimit)
		}
	}
}

// newPool divides the documents among the request's goroutines. It clears the
// slice of documents, so that an encoder's heap holds values and not their JSON.
func (s *session) newPool(request wire.Request, documents [][]byte) (*goroutinePool, *wire.Outcome) {
	goroutines := min(max(request.Setting.Goroutines, 1), len(documents))
	shares := make([][]item, goroutines)
	var first []item
	for i, document := range documents {
		input, outcome := s.inputFor(request.Op, document)
		if outcome.Failed {
			return nil, &outcome
		}
		shares[i%goroutines] = append(shares[i%goroutines], input)
		documents[i] = nil
		if i < wire.MostResults {
			first = append(first, input)
		}
	}
	shards := make([]*shard, goroutines)
	for i, share := range shares {
		shards[i] = &shard{size: len(share)}
		shards[i].call = s.callOn(request, share, &shards[i].output)
		if request.Op == wire.Encode {
			shards[i].marshal = s.codec.Marshal
			shards[i].inputs = share
		}
	}
	pool := newGoroutinePool(shards)
	pool.firstInputs = first
	return pool, nil
}

// An item is what a call takes or returns: a native value, or its encoding.
type item struct {
	value any
	data  []byte
}

// withOwnData returns a copy whose bytes a library may keep or overwrite.
func (it item) withOwnData() item { return item{value: it.value, data: bytes.Clone(it.data)} }

// inputFor returns what an operation takes for a document.
func (s *session) inputFor(op wire.Op, document []byte) (item, wire.Outcome) {
	switch {
	case !op.Decodes():
		native, outcome := s.buildNative(document)
		return item{value: native}, outcome
	case s.codec.OtherFormat:
		outcome := s.transcode(document)
		return item{data: outcome.Data}, outcome
	}
	return item{data: document}, wire.Outcome{}
}

// A callFunc runs an operation on the input with the given index. A stream's decoder
// ignores the index, and takes the inputs in order.
type callFunc func(input int) (item, error)

// callOn returns the call for a request's operation. Whatever can be decided
// ahead is decided here, since the call runs inside the clock. A stream is encoded to output.
func (s *session) callOn(request wire.Request, inputs []item, output io.Writer) callFunc {
	if request.Op.Decodes() {
		return s.decodeCall(request, inputs)
	}
	// Only a stress looks at what a stream's encoder writes.
	if request.Op == wire.StreamEncode && request.Command != wire.Stress {
		encoder := s.codec.NewEncoder(output)
		return func(i int) (item, error) { return item{}, encoder.Encode(inputs[i].value) }
	}
	return s.encodeCall(request.Op, inputs)
}

// encodeCall returns a call that encodes a value, and returns its bytes.
func (s *session) encodeCall(op wire.Op, inputs []item) callFunc {
	marshal := s.caller.Encoder(op, call.Call{})
	return func(i int) (item, error) {
		data, err := marshal(inputs[i].value)
		return item{data: data}, err
	}
}

// decodeCall returns a call that decodes into a fresh value each time.
func (s *session) decodeCall(request wire.Request, inputs []item) callFunc {
	newValue := s.nativeConstructor()
	if request.Op == wire.StreamDecode {
		documents := make([][]byte, len(inputs))
		for i, input := range inputs {
			documents[i] = input.data
		}
		decoder := s.codec.NewDecoder(&messageReader{messages: s.messages(documents)})
		return func(int) (item, error) {
			v := newValue()
			return item{value: v}, decoder.Decode(v)
		}
	}
	unmarshal := s.codec.Unmarshal
	if request.Copy {
		var scratch []byte
		unmarshal = func(document []byte, v any) error {
			scratch = append(scratch[:0], document...)
			return s.codec.Unmarshal(scratch, v)
		}
	}
	return func(i int) (item, error) {
		v := newValue()
		return item{value: v}, unmarshal(inputs[i].data, v)
	}
}
