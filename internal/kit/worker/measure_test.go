package worker

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// A callLog is a codec for ints that records the number in each call.
type callLog struct {
	mu      sync.Mutex
	numbers []int
}

// add lasts until the clock has advanced, so that even a coarse one gives a latency.
func (l *callLog) add(number int) {
	for start := clock(); clock() == start; {
		runtime.Gosched()
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.numbers = append(l.numbers, number)
}

// take returns the numbers since it was last called.
func (l *callLog) take() []int {
	l.mu.Lock()
	defer l.mu.Unlock()
	numbers := l.numbers
	l.numbers = nil
	return numbers
}

func (l *callLog) serve(t *testing.T) *client {
	return serve(t, targetOf[int]("int", codec.Codec{
		Marshal: func(v any) ([]byte, error) {
			l.add(*v.(*int))
			return json.Marshal(v)
		},
		Unmarshal: func(data []byte, v any) error {
			if *v.(*int) != 0 {
				return errors.New("the value is not fresh")
			}
			err := json.Unmarshal(data, v)
			l.add(*v.(*int))
			return err
		},
	}))
}

func TestMeasuringMakesExactlyTheCallsAskedFor(t *testing.T) {
	for _, op := range []wire.Op{wire.Decode, wire.Encode} {
		t.Run(string(op), func(t *testing.T) {
			var log callLog
			c := log.serve(t)
			c.load(op, wire.Setting{}, "1", "2", "3")
			expect(t, "loading", fmt.Sprint(log.take()), "[]")
			c.turn(4)
			expect(t, "a turn", fmt.Sprint(log.take()), "[1 2 3 1]")
			slice, _ := c.take(wire.Turn{Calls: 6, LeadIn: 3, Last: true})
			expect(t, "a turn with a lead-in", fmt.Sprint(log.take(), slice.Calls), "[2 3 1 2 3 1] 6")
			expect(t, "the lead-in is part of the slice", 0 < slice.LeadIn && slice.LeadIn < slice.Elapsed, true)
			c.ask(wire.Request{Command: wire.Run, Count: 3})
			expect(t, "a run", fmt.Sprint(log.take()), "[2 3 1]")

			reply, _ := c.ask(wire.Request{Command: wire.Time, Count: 5})
			expect(t, "latencies", fmt.Sprint(log.take()), "[2 3 1 2 3]")
			timed := 0
			for _, calls := range reply.Histogram {
				timed += calls
			}
			expect(t, "calls in the histogram", timed, 5)
		})
	}
}

func TestGoroutinesShareTheCallsEvenly(t *testing.T) {
	for _, goroutines := range []int{2, 3, 64} {
		var log callLog
		c := log.serve(t)
		c.load(wire.Decode, wire.Setting{Goroutines: goroutines}, "0", "1", "2", "3", "4")
		for _, calls := range []int{1, 7, 4} {
			c.turn(calls)
		}
		var perDocument [5]int
		for _, number := range log.take() {
			perDocument[number]++
		}
		expect(t, fmt.Sprint("calls with ", goroutines, " goroutines"), perDocument, [5]int{3, 3, 2, 2, 2})
	}
}

func TestTheClockRunsDuringTheCalls(t *testing.T) {
	// A sleep takes at least its time however busy the machine is.
	const pause = 2 * time.Millisecond
	c := serveString(t, codec.Codec{Unmarshal: func([]byte, any) error {
		time.Sleep(pause)
		return nil
	}})
	reply, _ := c.ask(wire.Request{Command: wire.First, Op: wire.Decode}, `"a"`)
	if first := reply.FirstCall; first.First < pause/2 || first.Later < pause/2 {
		t.Errorf("calls of %v are timed as %+v", pause, first)
	}
	c.load(wire.Decode, wire.Setting{}, `"a"`)
	// A library's own waiting is no stall, although it takes no processor time either.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if slice, _ := c.turn(3); slice.Elapsed < 2*pause || slice.Stalled != 0 {
		t.Errorf("3 calls of %v are timed as %+v", pause, slice)
	}
}

func TestAnOverrunLastsUntilACollectionHasEnded(t *testing.T) {
	c := serveString(t, codec.Codec{Unmarshal: func([]byte, any) error {
		allocateGarbage(128 << 10)
		return nil
	}})
	c.load(wire.Decode, wire.Setting{GC: wire.GC{Live: 20e6}}, `"a"`)
	for collections := 0; collections < 3; {
		slice, _ := c.take(wire.Turn{Calls: 1, Overrun: 1e6})
		collections += slice.Collections
		// A slice without a collection has no overrun, and one with a collection has its end.
		if slice.Collecting != (slice.Collections > 0) || !slice.Collecting && slice.Calls != 1 {
			t.Fatalf("got %+v", slice)
		}
	}
}

func TestForcedCollectionsFollowEachCall(t *testing.T) {
	c := serveString(t, standardCodec())
	c.load(wire.Decode, wire.Setting{GC: wire.GC{Each: true}}, `"a"`)
	if slice, _ := c.turn(5); slice.Collections < 5 {
		t.Errorf("5 calls had %d collections", slice.Collections)
	}
}

func TestAFailureWhileTimingIsReported(t *testing.T) {
	for _, goroutines := range []int{1, 2} {
		c := serveString(t, codec.Codec{Unmarshal: func(data []byte, _ any) error {
			if string(data) == "bad" {
				panic("boom")
			}
			return nil
		}})
		c.load(wire.Decode, wire.Setting{Goroutines: goroutines}, "good", "bad")
		if _, reply := c.turn(1); reply.Failure != nil {
			t.Errorf("the good document fails: %+v", reply.Failure)
		}
		if _, reply := c.turn(1); reply.Failure == nil || !reply.Failure.Panicked {
			t.Errorf("the bad document gives %+v, want a panic", reply)
		}
	}
}

func TestCopyKeepsTheDocumentsFromALibraryThatWritesToThem(t *testing.T) {
	for _, copyInput := range []bool{false, true} {
		c := serveString(t, codec.Codec{Unmarshal: func(data []byte, v any) error {
			defer clear(data)
			return json.Unmarshal(data, v)
		}})
		c.ask(wire.Request{Command: wire.Load, Op: wire.Decode, Copy: copyInput}, `"a"`)
		_, reply := c.turn(2)
		expect(t, fmt.Sprint("two calls succeed with Copy ", copyInput), reply.Failure == nil, copyInput)
	}
}

func TestAFirstEncodingGetsThePreparedValue(t *testing.T) {
	const document = `{"text":"a","tags":{"b":1}}`
	_, prepared := serveNote(t, standardCodec()).ask(wire.Request{Command: wire.Prepare, Op: wire.Encode}, document)
	var encoded []byte
	c := serveNote(t, codec.Codec{Marshal: func(v any) (_ []byte, err error) {
		encoded, err = json.Marshal(v)
		return encoded, err
	}})
	c.ask(wire.Request{Command: wire.First, Op: wire.Encode}, string(prepared[0]))
	expect(t, "the value", string(encoded), document)
}

func TestMemoryIsChargedToResultsOrToTheLibrary(t *testing.T) {
	const mebibyte = 1 << 20
	var cache []byte
	var garbage atomic.Pointer[[]byte]
	c := serveNote(t, codec.Codec{Unmarshal: func(_ []byte, v any) error {
		if cache == nil {
			cache = make([]byte, 5*mebibyte)
		}
		garbage.Store(new(make([]byte, 2*mebibyte)))
		garbage.Store(nil)
		v.(*note).Raw = make([]byte, mebibyte)
		return nil
	}})
	c.load(wire.Decode, wire.Setting{}, "1", "2", "3")
	reply, _ := c.ask(wire.Request{Command: wire.MeasureMemory})
	inMebibytes := func(bytes int64) float64 { return math.Round(float64(bytes) / mebibyte) }
	expect(t, "allocated", inMebibytes(reply.Footprint.Allocated), 9)
	expect(t, "retained", inMebibytes(reply.Footprint.Retained), 3)
	expect(t, "held", inMebibytes(reply.Footprint.Held), 5)
}

func TestAStreamedArrayCostsMemoryOnlyIfItIsReadWhole(t *testing.T) {
	const size = 1 << 20
	document := `"` + strings.Repeat("a", 1000) + `"`
	request := wire.Request{Command: wire.Stream, Op: wire.StreamDecode, Count: size}

	whole, _ := serveString(t, standardCodec()).ask(request, document)
	if got := whole.Streamed; got.Elementwise || got.Bytes < size || got.Live < size {
		t.Errorf("read whole: %+v", got)
	}
	byElement := standardCodec()
	byElement.ReadArray = func(r io.Reader, next func() any) error { return codec.ReadByTokens(json.NewDecoder(r), next) }
	elementwise, _ := serveString(t, byElement).ask(request, document)
	if got := elementwise.Streamed; !got.Elementwise || got.Bytes < size || got.Live > size/4 {
		t.Errorf("read by element: %+v", got)
	}
}

func TestStressFindsAResultThatAnotherGoroutineSpoils(t *testing.T) {
	// This codec is wrong whenever two calls overlap, and waits a moment so that they do.
	var running atomic.Int32
	unsafeCodec := codec.Codec{Unmarshal: func(data []byte, v any) error {
		defer running.Add(-1)
		if running.Add(1) > 1 {
			data = []byte(`"spoiled"`)
		}
		time.Sleep(time.Millisecond)
		return json.Unmarshal(data, v)
	}}
	stress := func(library codec.Codec) string {
		c := serveString(t, library)
		request := wire.Request{Command: wire.Stress, Op: wire.Decode, Setting: wire.Setting{Goroutines: 2}}
		first, _ := c.ask(request, `"a"`, `"a"`)
		second, _ := c.receive()
		return show(append(first.Outcomes, second.Outcomes...), false)
	}
	if got := stress(unsafeCodec); !strings.HasPrefix(got, "alone a; together spoiled") {
		t.Errorf("the unsafe codec gives %q", got)
	}
	expect(t, "encoding/json", stress(standardCodec()), "")
}
