package process

import (
	"context"
	"encoding/json"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/probe"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// SetTarget makes the following requests be about another of the binary's targets,
// and updates w.Hello. The worker forgets the last target, with all that was loaded
// for it. If it has no such target, the error is a [*RefusedError] and nothing changes.
func (w *Worker) SetTarget(ctx context.Context, id string) error {
	previous := w.program.Target
	w.program.Target = id
	reply, _, err := w.ask(ctx, w.program.startupGrace(), wire.Request{Command: wire.Greet})
	if err != nil {
		w.program.Target = previous
		return err
	}
	w.Hello = *reply.Hello
	return nil
}

// SetConfig makes the worker serve another configuration, as in [Program.Config], and updates w.Hello. The worker
// forgets all that was loaded. If its library lacks one of the options, Hello says that it is unavailable.
// If it has no such configuration, the error is a [*RefusedError] and nothing changes.
//
// Only the outermost calls change. Code that a deep swap has rewritten keeps the options that the worker started with.
func (w *Worker) SetConfig(ctx context.Context, config string) error {
	reply, _, err := w.ask(ctx, w.program.startupGrace(), wire.Request{Command: wire.Configure, Config: config})
	if err != nil {
		return err
	}
	w.program.Config = config
	w.Hello = *reply.Hello
	return nil
}

// Describe returns the target's shape.
func (w *Worker) Describe(ctx context.Context) (shape.Shape, error) {
	_, blobs, err := w.ask(ctx, 0, wire.Request{Command: wire.Describe, Separately: w.program.Separately})
	if err != nil {
		return nil, err
	}
	var s shape.Shape
	err = json.Unmarshal(blobs[0], &s)
	return s, err
}

// Observe returns the outcomes for each document. After a fault, it returns
// those of the documents before the one that caused it. An encoding is made at
// least repeats times. Large data that equals one of the expected shares its memory.
func (w *Worker) Observe(
	ctx context.Context, op wire.Op, documents [][]byte, repeats int, expected ...[]byte,
) ([][]wire.Outcome, error) {
	request := wire.Request{Command: wire.Observe, Op: op, Count: repeats}
	return w.askOutcomes(ctx, request, documents, len(documents), expected...)
}

// WaitBeforeLargeData makes the requests call wait before they take memory for large data
// from the worker, until undo is called. The worker's timeout does not run meanwhile.
func (w *Worker) WaitBeforeLargeData(wait func()) (undo func()) {
	w.conn.BeforeLargePart = func() {
		_ = w.watchdog.stop() // the end of the request still learns of a limit that was exceeded
		wait()
		w.watchdog.start(0)
	}
	return func() { w.conn.BeforeLargePart = nil }
}

// RoundTrip is like [Worker.Observe], but takes each document into the target and
// back to JSON. Its outcomes have that JSON in place of dumps.
func (w *Worker) RoundTrip(ctx context.Context, op wire.Op, documents [][]byte, ownFormat bool) ([][]wire.Outcome, error) {
	request := wire.Request{Command: wire.RoundTripJSON, Op: op, OwnFormat: ownFormat}
	return w.askOutcomes(ctx, request, documents, len(documents))
}

// Stress is like [Worker.Observe], with the program's goroutines calling at once.
func (w *Worker) Stress(ctx context.Context, op wire.Op, documents [][]byte) ([][]wire.Outcome, error) {
	request := wire.Request{Command: wire.Stress, Op: op, Setting: w.program.Setting, Copy: w.program.CopyInput}
	return w.askOutcomes(ctx, request, documents, len(documents))
}

// Endure is like [Worker.Observe], but looks whether results stay right over many calls and collections.
// The command is [wire.EndureCalls] or [wire.EndureCollections].
func (w *Worker) Endure(ctx context.Context, command wire.Command, op wire.Op, documents [][]byte) ([][]wire.Outcome, error) {
	return w.askOutcomes(ctx, wire.Request{Command: command, Op: op}, documents, len(documents))
}

// Grow times a probe's growing document at one size in bytes, or if that is 0 at ever larger ones.
func (w *Worker) Grow(ctx context.Context, op wire.Op, p probe.Probe, size int) ([]wire.Growth, error) {
	blobs := p.Blobs()
	reply, _, err := w.ask(ctx, 0, wire.Request{Command: wire.Grow, Op: op, Count: size}, blobs[:]...)
	return reply.Growth, err
}

// Plan returns the target's value probes, without the shared ones of the known classes.
func (w *Worker) Plan(ctx context.Context, seed uint64, knownClasses [][]byte) ([]probe.Probe, error) {
	request := wire.Request{Command: wire.Plan, Seed: seed, Separately: w.program.Separately}
	_, blobs, err := w.ask(ctx, setupTime, request, knownClasses...)
	if err != nil {
		return nil, err
	}
	var probes []probe.Probe
	err = json.Unmarshal(blobs[0], &probes)
	return probes, err
}

// Probe is like [Worker.Observe], for probes.
func (w *Worker) Probe(ctx context.Context, op wire.Op, probes []probe.Probe) ([][]wire.Outcome, error) {
	blobs := make([][]byte, 0, len(probes)*probe.BlobsPerProbe)
	for _, p := range probes {
		parts := p.Blobs()
		blobs = append(blobs, parts[:]...)
	}
	return w.askOutcomes(ctx, wire.Request{Command: wire.Probe, Op: op}, blobs, len(probes))
}

// Generate returns the code that the generator of a schema makes for the target, given some of its documents.
func (w *Worker) Generate(ctx context.Context, at wire.Placement, documents [][]byte) (wire.Code, error) {
	_, blobs, err := w.ask(ctx, setupTime, wire.Request{Command: wire.Generate, Placement: at}, documents...)
	if err != nil {
		return wire.Code{}, err
	}
	var code wire.Code
	err = json.Unmarshal(blobs[0], &code)
	return code, err
}

// Sites returns the swapped call sites that run, in a worker that was built to count them.
func (w *Worker) Sites(ctx context.Context, op wire.Op, documents [][]byte) ([]int, error) {
	reply, _, err := w.ask(ctx, 0, wire.Request{Command: wire.Sites, Op: op}, documents...)
	return reply.Sites, err
}

// askOutcomes sends a request that has a reply for each of its inputs, and returns their outcomes.
func (w *Worker) askOutcomes(
	ctx context.Context, request wire.Request, blobs [][]byte, inputs int, expected ...[]byte,
) ([][]wire.Outcome, error) {
	var observed [][]wire.Outcome
	var reported error
	err := w.guard(ctx, 0, func() error {
		if err := w.send(request, blobs); err != nil {
			return err
		}
		for range inputs {
			reply, data, err := w.receive(expected...)
			if err != nil {
				return err
			}
			reported = errorIn(reply)
			if reported != nil {
				break
			}
			for i := range data {
				reply.Outcomes[i].Data = data[i]
			}
			observed = append(observed, reply.Outcomes)
		}
		return nil
	})
	if err != nil {
		return observed, err
	}
	return observed, reported
}

// ask sends a request that has one reply. The worker gets grace on top of its timeout.
func (w *Worker) ask(
	ctx context.Context, grace time.Duration, request wire.Request, documents ...[]byte,
) (reply wire.Reply, blobs [][]byte, err error) {
	err = w.guard(ctx, grace, func() (err error) {
		if err := w.send(request, documents); err != nil {
			return err
		}
		reply, blobs, err = w.receive()
		return err
	})
	if err != nil {
		return reply, blobs, err
	}
	return reply, blobs, errorIn(reply)
}

func (w *Worker) send(request wire.Request, blobs [][]byte) error {
	request.Target = w.program.Target
	return wire.Send(w.conn, request, blobs...)
}

// receive returns the next reply that is not a heartbeat.
func (w *Worker) receive(expected ...[]byte) (wire.Reply, [][]byte, error) {
	for {
		reply, blobs, err := wire.Receive[wire.Reply](w.conn, expected...)
		w.watchdog.reset()
		if err != nil || !reply.Heartbeat {
			return reply, blobs, err
		}
	}
}
