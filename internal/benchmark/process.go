package benchmark

import (
	"context"
	"errors"
	"os/exec"
	"slices"
	"time"
)

// maxRestarts is how often one run of a function is restarted after a crash or a hang.
const maxRestarts = 20

// errHung is why a test binary is ended that makes no progress.
var errHung = errors.New("the benchmark timed out")

// runSide runs a function on one side. A sub-benchmark that crashes or hangs keeps the
// later ones from running, so those are started again in a new process.
func (j Job) runSide(ctx context.Context, f *function, on side) ([]*observation, error) {
	var all []*observation
	var ended []string
	for range 1 + maxRestarts {
		seen, culprit, err := j.runProcess(ctx, f, on, slices.Concat(f.hung, ended))
		if err != nil {
			return nil, err
		}
		all = append(all, seen...)
		if culprit != nil && culprit.status == timedOut {
			f.hung = append(f.hung, culprit.name)
		}
		if culprit == nil || culprit.name == f.name {
			break
		}
		for _, o := range seen {
			if o.lines > 0 || o.status != passed {
				ended = append(ended, o.name)
			}
		}
	}
	return all, nil
}

// runProcess starts a test binary once. culprit is the benchmark that ended it early, if any did.
func (j Job) runProcess(
	ctx context.Context, f *function, on side, except []string,
) (seen []*observation, culprit *observation, err error) {
	processCtx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	reader := &outputReader{function: f.name, progress: func() {}}
	// A test binary's own -timeout does not apply to benchmarks.
	if limit := j.Args.hangLimit(); limit > 0 {
		watchdog := time.AfterFunc(limit, func() { cancel(errHung) })
		defer watchdog.Stop()
		reader.progress = func() { watchdog.Reset(limit) }
	}

	err = f.binaries[on].Run(processCtx, reader, j.Args.forBinary(j.Pattern.within(f.name), except)...)
	reader.flush()
	_, exited := errors.AsType[*exec.ExitError](err)
	hasFailure := slices.ContainsFunc(reader.seen, func(o *observation) bool { return o.status == failed })
	switch {
	case ctx.Err() != nil:
		return nil, nil, ctx.Err()
	case err == nil:
	case errors.Is(context.Cause(processCtx), errHung):
		culprit = reader.blame(timedOut)
	case !exited:
		return nil, nil, err
	case !reader.finished || !hasFailure:
		reader.printed.add(err.Error())
		culprit = reader.blame(failed)
	}
	return reader.seen, culprit, nil
}
