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
// those of the documents before the one that caused it.
func (w *Worker) Observe(ctx context.Context, op wire.Op, documents [][]byte, repeats int) ([][]wire.Outcome, error) {
	return w.observe(ctx, wire.Request{Command: wire.Observe, Op: op, Count: repeats}, documents, len(documents))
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

func (w *Worker) observe(ctx context.Context, request wire.Request, blobs [][]byte, replies int) ([][]wire.Outcome, error) {
	var observed [][]wire.Outcome
	err := w.guard(ctx, 0, func() error {
		if err := wire.Send(w.conn, request, blobs...); err != nil {
			return err
		}
		for range replies {
			reply, blobs, err := w.receive()
			if err != nil {
				return err
			}
			for i, blob := range blobs {
				reply.Outcomes[i].Data = blob
			}
			observed = append(observed, reply.Outcomes)
		}
		return nil
	})
	return observed, err
}

// Load prepares the worker to time an operation on the documents.
func (w *Worker) Load(ctx context.Context, op wire.Op, documents [][]byte) (wire.Heap, error) {
	reply, _, err := w.ask(ctx, leastStartup, wire.Request{Command: wire.Load, Op: op, Copy: w.copyInput}, documents)
	if err != nil {
		return wire.Heap{}, err
	}
	return *reply.Heap, nil
}

// Run times a number of calls, which are expected to take about the given time.
func (w *Worker) Run(ctx context.Context, calls int, expected time.Duration) (wire.Slice, error) {
	const slowdown = 4 // that a busy machine may cause without anything hanging
	reply, _, err := w.ask(ctx, slowdown*expected, wire.Request{Command: wire.Run, Count: calls}, nil)
	if err != nil {
		return wire.Slice{}, err
	}
	return *reply.Slice, nil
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

func (w *Worker) receive() (wire.Reply, [][]byte, error) {
	for {
		reply, blobs, err := wire.Receive[wire.Reply](w.conn)
		w.watchdog.feed()
		if err != nil || !reply.Busy {
			return reply, blobs, err
		}
	}
}
