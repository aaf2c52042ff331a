package worker

import (
	"errors"
	"fmt"
	"reflect"
	"runtime"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// stream measures the live heap while the library reads or writes one array of
// at least size bytes. An array of one element comes first, so that
// compiling for the type does not count.
func (w *worker) stream(op wire.Op, document []byte, size int) wire.Reply {
	pass := w.writeArray
	if op.Decodes() {
		pass = w.readArray
	}
	streamed := wire.Streamed{Elementwise: op.Decodes() && w.codec.ReadArray != nil}
	outcome := attempt("", func() error {
		for _, elements := range []int{1, (size + len(document) - 1) / len(document)} {
			g := &gauge{alive: w.signOfLife, step: int64(size / 8)}
			if err := pass(g, document, elements); err != nil {
				return err
			}
			streamed.Bytes, streamed.Live = g.passed, g.most
		}
		return nil
	})
	return wire.Reply{Streamed: &streamed, Failure: failureIn(outcome)}
}

func (w *worker) readArray(g *gauge, document []byte, elements int) error {
	r, read := &arrayReader{gauge: g, document: document, elements: elements, rest: []byte("[")}, 0
	g.zero()
	if w.codec.ReadArray != nil {
		if err := w.codec.ReadArray(r, func() any { read++; return w.newValue() }); err != nil {
			return err
		}
	} else {
		all, decoder := reflect.New(reflect.SliceOf(reflect.TypeOf(w.newValue()).Elem())), w.codec.NewDecoder(r)
		if err := decoder.Decode(all.Interface()); err != nil {
			return err
		}
		g.look()
		runtime.KeepAlive(decoder)
		read = all.Elem().Len()
	}
	if read != elements {
		return fmt.Errorf("it read %d of %d elements", read, elements)
	}
	return nil
}

func (w *worker) writeArray(g *gauge, document []byte, elements int) error {
	all := reflect.MakeSlice(reflect.SliceOf(reflect.TypeOf(w.newValue())), elements, elements)
	ptr, outcome := w.source(document)
	if outcome.Failed {
		return errors.New(outcome.Message)
	}
	for i := range elements {
		all.Index(i).Set(reflect.ValueOf(ptr))
	}
	g.zero()
	err := w.codec.NewEncoder(g).Encode(all.Interface())
	runtime.KeepAlive(all)
	return err
}

// A gauge looks at the live heap from inside the library's reads or writes,
// when its buffers are in use.
type gauge struct {
	alive             func()
	step, passed, due int64
	base, most        int64
	scale             scale
}

func (g *gauge) zero() {
	runtime.GC()
	g.base = g.scale.collect()
}

func (g *gauge) look() {
	g.most = max(g.most, g.scale.collect()-g.base)
	g.alive()
}

func (g *gauge) Write(p []byte) (int, error) {
	if g.passed += int64(len(p)); g.passed >= g.due {
		g.due = g.passed + g.step
		g.look()
	}
	runtime.KeepAlive(p)
	return len(p), nil
}
