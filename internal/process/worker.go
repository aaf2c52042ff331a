// Package process starts workers, talks to them, holds them to their limits,
// and makes sure that none outlives the host.
//
// A [Program] says how to start a worker, and a [Worker] is one running process
// with a method for each request of package wire. A worker runs only while a
// request is under way. During that time a watchdog ends it if it is silent for
// too long or takes too much memory. However the code under test fails, by an
// error, a panic, an exit or a passed limit, the request returns a [*Fault].
package process

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

// setupTime is the time that init functions get, however short the timeout is.
// Requests that do more than call the library get it on top of the timeout.
const setupTime = 10 * time.Second

// Limits are what a worker may take before it is ended.
type Limits struct {
	// Timeout is for one call.
	Timeout time.Duration
	// Memory is resident memory, in bytes.
	Memory int64
}

// A Program is what is needed to start workers for one candidate.
type Program struct {
	// Path is the worker's binary, and Config the library's configuration to serve.
	Path   string
	Config string
	// Target is the ID of the target that the requests are about, as target.Symbol.ID
	// returns it. It may be empty if the binary has only one. See also [Worker.SetTarget].
	Target string
	// Separately is set if the binary's other targets are checked too. The target's
	// shape and probes then end where it contains one of them.
	Separately bool
	// Dir is the working directory.
	Dir    string
	Limits Limits
	// CopyInput makes the timed loop decode a copy of each document.
	CopyInput bool
	// CPU is GOMAXPROCS, and 1 if it is zero.
	CPU     int
	Setting wire.Setting
	// TraceGC makes [Worker.MeasureMemory] see peaks that come and go within one call.
	TraceGC bool
	// ClobberFreed makes the collector overwrite all that it frees.
	ClobberFreed bool
}

// A Worker is a running process. Between requests it is suspended, so that it
// cannot collect its garbage while another worker is on the clock.
//
// When the library is to blame for an error, the error is a [*Fault]. After any
// error but a [*RefusedError], the worker is of no further use.
type Worker struct {
	// Hello says what the worker can do for its present target.
	Hello wire.Hello

	program  Program
	tree     *tree
	pipes    pipes
	conn     *wire.Conn
	watchdog *watchdog

	// exited is closed when the process has ended. Only then may stderr and exitStatus be read.
	exited     chan struct{}
	stderr     stderrLog
	exitStatus string
}

// Start starts a worker and waits until it is ready. The caller closes it.
func (p Program) Start(ctx context.Context) (*Worker, error) {
	w := &Worker{program: p, exited: make(chan struct{})}
	if err := w.launch(); err != nil {
		w.pipes.close()
		return nil, fmt.Errorf("starting a worker: %w", err)
	}
	w.watchdog = &watchdog{tree: w.tree, limits: p.Limits}
	var reply wire.Reply
	err := w.guard(ctx, p.startupGrace(), func() (err error) {
		reply, _, err = w.receive()
		return err
	})
	if err == nil {
		err = errorIn(reply)
	}
	if err != nil {
		w.Close()
		return nil, err
	}
	w.Hello = *reply.Hello
	return w, nil
}

// startupGrace returns what must be added to the timeout to make it at least setupTime.
func (p Program) startupGrace() time.Duration { return max(setupTime-p.Limits.Timeout, 0) }

// environment returns the variables that a worker gets beyond the host's own.
func (p Program) environment(descriptors string) []string {
	cpu := strconv.Itoa(max(p.CPU, 1))
	env := []string{
		wire.EnvPipes + "=" + descriptors,
		wire.EnvConfig + "=" + p.Config,
		wire.EnvTarget + "=" + p.Target,
		wire.EnvCPU + "=" + cpu,
		// The runtime starts with these, whatever the user's shell has set.
		"GOMAXPROCS=" + cpu,
		"GOGC=100",
		"GOMEMLIMIT=off",
		"GOTRACEBACK=single",
	}
	if p.TraceGC {
		env = append(env, "GODEBUG="+os.Getenv("GODEBUG")+",gctrace=1")
	}
	if p.ClobberFreed {
		env = append(env, "GODEBUG="+os.Getenv("GODEBUG")+",clobberfree=1")
	}
	return env
}

func (w *Worker) launch() error {
	var workerEnds pipes
	defer workerEnds.close()
	if err := openPipes(&w.pipes, &workerEnds); err != nil {
		return err
	}
	w.conn = wire.NewConn(readerOf(w.pipes.replies), w.pipes.requests)

	// The watchdog ends it, and not a context, since a worker serves many requests.
	cmd := exec.Command(w.program.Path) //nolint:noctx
	cmd.Dir = w.program.Dir
	cmd.Stderr = workerEnds.stderr
	descriptors, err := inherit(cmd, workerEnds.requests, workerEnds.replies)
	if err != nil {
		return err
	}
	cmd.Env = append(cmd.Environ(), w.program.environment(descriptors)...)
	w.tree, err = startTree(cmd)
	if err != nil {
		return err
	}
	go w.awaitExit(cmd)
	return nil
}

// awaitExit reads the worker's standard error until the process ends, and then closes w.exited.
func (w *Worker) awaitExit(cmd *exec.Cmd) {
	stderrRead := make(chan struct{})
	go func() {
		defer close(stderrRead)
		_, _ = io.Copy(&w.stderr, readerOf(w.pipes.stderr)) // what was read is all there is
	}()

	_ = cmd.Wait() // ProcessState says how it ended
	w.exitStatus = cmd.ProcessState.String()
	w.tree.release()
	w.pipes.stopWaiting()
	<-stderrRead
	close(w.exited)
}

// Close ends the worker and whatever it has started. It may be called again.
func (w *Worker) Close() {
	w.tree.kill()
	<-w.exited
	w.pipes.close()
}

// Memory returns the worker's resident memory in bytes.
func (w *Worker) Memory() int64 { return residentMemory(w.tree.pid) }

// guard lets the worker run during one exchange of messages, with grace added to
// its timeout. Whatever goes wrong ends the process, which is what makes a
// blocked exchange return.
func (w *Worker) guard(ctx context.Context, grace time.Duration, exchange func() error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	stopWatchingContext := context.AfterFunc(ctx, w.tree.kill)
	defer stopWatchingContext()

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
	return w.stderr.fault(w.exitStatus)
}
