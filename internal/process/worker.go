// Package process starts workers, talks to them, holds them to their limits,
// and makes sure that none outlives the host.
package process

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// leastStartup is the time that init functions get, however short the timeout is.
const leastStartup = 10 * time.Second

// Limits are what a worker may take before it is ended.
type Limits struct {
	// Timeout is for one call.
	Timeout time.Duration
	// Memory is resident memory, in bytes.
	Memory int64
}

// A Program is what is needed to start workers for one candidate.
type Program struct {
	Path   string
	Config string
	// Target is the id of the target that the requests are about. See [target.Symbol.ID].
	Target string
	Dir    string
	Limits Limits
	// CopyInput makes the timed loop decode a copy of each document.
	CopyInput bool
	// CPU is GOMAXPROCS, and 1 if it is zero.
	CPU     int
	Setting wire.Setting
	// TraceGC makes [Worker.Weigh] see peaks that come and go within one call.
	TraceGC bool
}

// A Worker is a running process. Between requests it is suspended, so that it
// cannot collect its garbage while another worker is on the clock.
//
// When the library is to blame for an error, the error is a [*Fault]. After any
// error the worker is of no further use.
type Worker struct {
	Hello wire.Hello

	program  Program
	tree     *tree
	conn     *wire.Conn
	pipes    []*os.File
	watchdog *watchdog
	output   output
	exited   chan struct{}
	exit     string // how it ended; set before exited is closed
}

// Start starts a worker and waits until it is ready. The caller closes it.
func (p Program) Start(ctx context.Context) (*Worker, error) {
	w := &Worker{program: p, exited: make(chan struct{})}
	if err := w.launch(p); err != nil {
		w.closePipes()
		return nil, fmt.Errorf("starting a worker: %w", err)
	}
	w.watchdog = &watchdog{tree: w.tree, limits: p.Limits}
	err := w.guard(ctx, max(leastStartup-p.Limits.Timeout, 0), func() error {
		reply, _, err := w.receive()
		if err == nil {
			w.Hello = *reply.Hello
		}
		return err
	})
	if err != nil {
		w.Close()
		return nil, err
	}
	return w, nil
}

func (w *Worker) launch(p Program) error {
	requestsIn, requests, err := os.Pipe()
	if err != nil {
		return err
	}
	defer requestsIn.Close()
	w.pipes = append(w.pipes, requests)
	replies, repliesOut, err := os.Pipe()
	if err != nil {
		return err
	}
	defer repliesOut.Close()
	w.pipes = append(w.pipes, replies)
	w.conn = wire.NewConn(replies, requests)

	// The watchdog, not a context, ends it: a worker serves many calls.
	cmd := exec.Command(p.Path) //nolint:noctx
	cmd.Dir, cmd.Stderr, cmd.WaitDelay = p.Dir, &w.output, time.Second
	descriptors, err := inherit(cmd, requestsIn, repliesOut)
	if err != nil {
		return err
	}
	// The collector runs with its defaults, whatever this shell has set.
	cmd.Env = append(cmd.Environ(), wire.EnvPipes+"="+descriptors, wire.EnvConfig+"="+p.Config,
		fmt.Sprint("GOMAXPROCS=", max(p.CPU, 1)), "GOGC=100", "GOMEMLIMIT=off", "GOTRACEBACK=single")
	if p.TraceGC {
		cmd.Env = append(cmd.Env, "GODEBUG="+os.Getenv("GODEBUG")+",gctrace=1")
	}
	if w.tree, err = startTree(cmd); err != nil {
		return err
	}
	go func() {
		_ = cmd.Wait() // the state below says as much
		w.exit = cmd.ProcessState.String()
		// A child of the worker would keep the pipes open.
		w.tree.release()
		close(w.exited)
	}()
	return nil
}

// Close ends the worker and whatever it has started. It may be called again.
func (w *Worker) Close() {
	w.tree.kill()
	<-w.exited
	w.closePipes()
}

func (w *Worker) closePipes() {
	for _, pipe := range w.pipes {
		pipe.Close()
	}
}

// Memory returns the worker's resident memory in bytes.
func (w *Worker) Memory() int64 { return resident(w.tree.pid) }

// guard lets the worker run during one exchange. Whatever goes wrong ends the
// process, which is what makes a blocked exchange return.
func (w *Worker) guard(ctx context.Context, grace time.Duration, exchange func() error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	defer context.AfterFunc(ctx, w.tree.kill)()
	w.watchdog.start(grace)
	w.tree.resume()
	err := exchange()
	if err == nil {
		w.tree.suspend()
	}
	exceeded := w.watchdog.stop()
	if err == nil && exceeded == nil {
		return nil
	}

	// A dying process closes its pipes a moment before its exit status is known.
	select {
	case <-w.exited:
	case <-time.After(time.Second):
		w.tree.kill()
		<-w.exited
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if exceeded != nil {
		return exceeded
	}
	return w.output.fault(w.exit)
}
