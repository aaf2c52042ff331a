package process

import (
	"context"
	"encoding/json"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// Describe returns the target's shape.
func (w *Worker) Describe(ctx context.Context) (shape.Shape, error) {
	_, blobs, err := w.ask(ctx, 0, wire.Request{Command: wire.Describe}, nil)
	if err != nil {
		return nil, err
	}
	var s shape.Shape
	return s, json.Unmarshal(blobs[0], &s)
}

// Observe returns the outcomes for each document. After a fault, it returns
// those of the documents before the one that caused it. Data that is among
// the expected takes no memory of its own.
func (w *Worker) Observe(ctx context.Context, op wire.Op, documents [][]byte, repeats int, expected ...[]byte) ([][]wire.Outcome, error) {
	return w.observe(ctx, wire.Request{Command: wire.Observe, Op: op, Count: repeats}, documents, len(documents), expected...)
}

// Echo is like [Worker.Observe], but shows JSON in place of values.
func (w *Worker) Echo(ctx context.Context, op wire.Op, documents [][]byte) ([][]wire.Outcome, error) {
	return w.observe(ctx, wire.Request{Command: wire.Echo, Op: op}, documents, len(documents))
}

// Stress is like [Worker.Observe], with the program's goroutines calling at once.
func (w *Worker) Stress(ctx context.Context, op wire.Op, documents [][]byte) ([][]wire.Outcome, error) {
	return w.observe(ctx, wire.Request{Command: wire.Stress, Op: op, Setting: w.program.Setting, Copy: w.program.CopyInput}, documents, len(documents))
}

// Plan returns the target's value probes.
func (w *Worker) Plan(ctx context.Context, seed uint64) ([]probe.Probe, error) {
	_, blobs, err := w.ask(ctx, leastStartup, wire.Request{Command: wire.Plan, Seed: seed}, nil)
	if err != nil {
		return nil, err
	}
	var probes []probe.Probe
	return probes, json.Unmarshal(blobs[0], &probes)
}

// Probe is like [Worker.Observe], for probes.
func (w *Worker) Probe(ctx context.Context, op wire.Op, probes []probe.Probe) ([][]wire.Outcome, error) {
	var blobs [][]byte
	for _, p := range probes {
		blobs = append(blobs, p.Blobs()...)
	}
	return w.observe(ctx, wire.Request{Command: wire.Probe, Op: op}, blobs, len(probes))
}

// Sites returns the swapped call sites that run, in a worker that was built to count them.
func (w *Worker) Sites(ctx context.Context, op wire.Op, documents [][]byte) ([]int, error) {
	reply, _, err := w.ask(ctx, 0, wire.Request{Command: wire.Sites, Op: op}, documents)
	return reply.Sites, err
}

func (w *Worker) observe(ctx context.Context, request wire.Request, blobs [][]byte, replies int, expected ...[]byte) ([][]wire.Outcome, error) {
	var observed [][]wire.Outcome
	var failure *wire.Outcome
	err := w.guard(ctx, 0, func() error {
		if err := wire.Send(w.conn, request, blobs...); err != nil {
			return err
		}
		for range replies {
			reply, blobs, err := w.receive(expected...)
			if failure = reply.Failure; err != nil || failure != nil {
				return err
			}
			for i, blob := range blobs {
				reply.Outcomes[i].Data = blob
			}
			observed = append(observed, reply.Outcomes)
		}
		return nil
	})
	if err == nil && failure != nil {
		err = faultOf(*failure)
	}
	return observed, err
}

func (w *Worker) ask(ctx context.Context, grace time.Duration, request wire.Request, documents [][]byte) (reply wire.Reply, blobs [][]byte, err error) {
	err = w.guard(ctx, grace, func() (err error) {
		if err = wire.Send(w.conn, request, documents...); err == nil {
			reply, blobs, err = w.receive()
		}
		return err
	})
	if err == nil && reply.Failure != nil {
		err = faultOf(*reply.Failure)
	}
	return reply, blobs, err
}

func (w *Worker) receive(expected ...[]byte) (wire.Reply, [][]byte, error) {
	for {
		reply, blobs, err := wire.Receive[wire.Reply](w.conn, expected...)
		w.watchdog.feed()
		if err != nil || !reply.Busy {
			return reply, blobs, err
		}
	}
}
