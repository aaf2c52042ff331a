// Package worker is the program that the host builds around a target and one
// library. It decodes, encodes and times, and reports what it saw. It never
// judges: the host compares its observations with the baseline's.
package worker

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/codec"
	"github.com/marshalbench/marshalbench/internal/kit/dump"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// maxStack is far more than JSON's 10,000 levels need, and ends a runaway
// recursion sooner and with less memory than Go's own limit of 1 GB.
const maxStack = 256 << 20

// Main serves the host until it closes the connection, and exits.
// newValue returns a pointer to a new zero value of the target.
func Main(newValue func() any, library codec.Library) {
	var requests, replies uintptr
	if _, err := fmt.Sscanf(os.Getenv(wire.EnvPipes), "%d,%d", &requests, &replies); err != nil {
		fmt.Fprintln(os.Stderr, "this program is a worker that only marshalbench can start")
		os.Exit(2)
	}
	debug.SetMaxStack(maxStack)
	runtime.MemProfileRate = 0 // until a profile is asked for
	conn := wire.NewConn(openPipe(requests), openPipe(replies))
	if err := Serve(conn, newValue, library, os.Getenv(wire.EnvConfig)); err != nil {
		fmt.Fprintln(os.Stderr, "worker:", err)
		os.Exit(2)
	}
	os.Exit(0)
}

// Serve answers requests with one configuration of a library.
func Serve(conn *wire.Conn, newValue func() any, library codec.Library, config string) error {
	c, ok := library.Configs[config]
	if !ok && library.Unavailable == "" {
		return fmt.Errorf("the adapter has no configuration %q", config)
	}
	w := &worker{conn: conn, newValue: newValue, codec: c, mapTrials: map[reflect.Type]int{}}
	w.dumper.Busy = w.signOfLife
	hello := wire.Hello{
		Ops: offered(c), Probes: true, Turns: true, NoArrays: c.NoArrays,
		Engine: library.Engine, Unavailable: library.Unavailable, Generated: library.Generated,
	}
	err := w.send(wire.Reply{Hello: &hello})
	for err == nil {
		err = w.serveOne()
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

type worker struct {
	conn     *wire.Conn
	newValue func() any
	codec    codec.Codec
	lastSign time.Time // when the host last heard from this worker

	dumper    dump.Dumper
	mapTrials map[reflect.Type]int // how often maps of each type were encoded
	previous  []byte               // the last input that was decoded without harm
	timer     timer
	crew      *crew
	timed     work // what the crew does in a turn
	ballast   []*ballast
}

func offered(c codec.Codec) []wire.Op {
	has := map[wire.Op]bool{
		wire.Decode: c.Unmarshal != nil, wire.StreamDecode: c.NewDecoder != nil,
		wire.Encode: c.Marshal != nil, wire.StreamEncode: c.NewEncoder != nil,
	}
	var ops []wire.Op
	for _, op := range wire.Ops() {
		if has[op] {
			ops = append(ops, op)
		}
	}
	return ops
}

func (w *worker) serveOne() error {
	turn, ok, err := w.conn.ReceiveTurn()
	if err != nil {
		return err
	} else if !ok {
		return w.serveRequest()
	}
	slice, failure := w.timer.turn(w.crew, turn, w.timed)
	if failure != nil {
		return w.send(wire.Reply{Failure: failure})
	}
	return w.conn.SendSlice(slice)
}

func (w *worker) serveRequest() error {
	request, documents, err := wire.Receive[wire.Request](w.conn)
	if err != nil {
		return err
	}
	w.lastSign = time.Now()
	switch request.Command {
	case wire.Describe:
		described, err := json.Marshal(shape.Of(reflect.TypeOf(w.newValue())))
		if err != nil {
			return err
		}
		return w.send(wire.Reply{}, described)
	case wire.Observe:
		return w.observe(request, documents)
	case wire.Plan:
		return w.plan(request.Seed)
	case wire.Probe:
		return w.probe(request.Op, documents)
	case wire.Echo:
		return w.echo(request.Op, documents)
	case wire.Stress:
		return w.stress(request, documents)
	case wire.Prepare:
		return w.prepare(request.Op, documents[0])
	case wire.First:
		return w.send(w.first(request, documents[0]))
	case wire.Stream:
		return w.send(w.stream(request.Op, documents[0], request.Count))
	case wire.Sites:
		return w.send(w.sites(request, documents))
	case wire.Load:
		return w.send(w.load(request, documents))
	case wire.Age:
		age(request.Aging)
		return w.send(wire.Reply{})
	case wire.Run:
		return w.send(w.timer.run(w.crew, request.Count, (*lane).run))
	case wire.Time:
		return w.send(w.latencies(request))
	case wire.Weigh:
		return w.send(w.weigh(request))
	case wire.Profile:
		return w.profile(request)
	}
	return fmt.Errorf("unknown command %q", request.Command)
}

func (w *worker) observe(request wire.Request, documents [][]byte) error {
	for _, document := range documents {
		var outcomes []wire.Outcome
		if request.Op.Decodes() {
			outcomes = w.observeDecoding(request.Op, document)
		} else {
			outcomes = w.observeEncoding(request.Op, document, request.Count)
		}
		if err := w.sendOutcomes(outcomes); err != nil {
			return err
		}
	}
	return nil
}

func (w *worker) sendOutcomes(outcomes []wire.Outcome) error {
	blobs := make([][]byte, len(outcomes))
	for i, outcome := range outcomes {
		blobs[i] = outcome.Data
	}
	return w.send(wire.Reply{Outcomes: outcomes}, blobs...)
}

func (w *worker) send(reply wire.Reply, blobs ...[]byte) error {
	w.lastSign = time.Now()
	return wire.Send(w.conn, reply, blobs...)
}

func (w *worker) signOfLife() {
	if time.Since(w.lastSign) > 10*time.Millisecond {
		// A broken connection shows when the reply is sent.
		_ = w.send(wire.Reply{Busy: true})
	}
}

// call makes one call off the clock. It gives a sign of life first, so that the
// host's timeout applies to a call and not to a whole request.
func (w *worker) call(step wire.Step, f func() error) wire.Outcome {
	w.signOfLife()
	var err error
	outcome := attempt(step, func() error {
		err = f()
		return err
	})
	if err != nil && w.codec.Where != nil {
		outcome.Path = w.codec.Where(err)
	}
	return outcome
}

// callFor makes a call whose result is the outcome's data.
func (w *worker) callFor(step wire.Step, f func() ([]byte, error)) wire.Outcome {
	var data []byte
	outcome := w.call(step, func() (err error) {
		data, err = f()
		return err
	})
	if !outcome.Failed {
		outcome.Data = data
	}
	return outcome
}

// attempt turns an error or a panic into an outcome.
func attempt(step wire.Step, f func() error) (outcome wire.Outcome) {
	// Under an old go line, recover cannot tell panic(nil) from a return.
	outcome = wire.Outcome{Step: step, Failed: true, Panicked: true}
	defer func() {
		if r := recover(); outcome.Panicked {
			outcome.Message = fmt.Sprint("panic: ", r)
		}
	}()
	if err := f(); err != nil {
		return wire.Outcome{Step: step, Failed: true, Message: err.Error()}
	}
	return wire.Outcome{Step: step}
}
