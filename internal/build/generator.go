package build

import (
	"context"
	"errors"
	"fmt"

	"github.com/marshalbench/marshalbench/internal/process"
	"github.com/marshalbench/marshalbench/internal/target"
	"github.com/marshalbench/marshalbench/internal/wording"
)

// generatorMemory is many times what a large type needs. The generator never
// ends on a recursive map, and this stops it in about a second.
const generatorMemory = 500e6

// generate builds the generator, and runs it for each target that has no failure yet.
// It sets the code or the failure of each of those.
func (b *Builder) generate(ctx context.Context, r Recipe, generations []generation) error {
	severalTargets := countServed(generations) > 1
	binary, err := b.goWorker(ctx, r, func(w *workspace, index int, newValue export) (libraryCall, error) {
		g := &generations[index]
		if g.failure != nil {
			return unavailableCall(g.failure.Error()), nil
		}
		twin, err := b.exportTwin(w, r.Targets[index], index, g.twin)
		g.home = twin.importPath
		return libraryCall{
			adapter:  r.Candidate.Adapter() + "/generate",
			receiver: fmt.Sprintf("New(%t)", severalTargets),
			format:   "Library(%s, %s)",
			exports:  []export{newValue, twin},
		}, err
	})
	if err != nil {
		return err
	}

	program := process.Program{Path: binary.Path, Dir: b.dir, Limits: r.Limits}
	program.Limits.Memory = min(r.Limits.Memory, generatorMemory)
	// The code for one target relies on that for earlier ones, and a failure loses some
	// of that. So the first run finds the targets that fail, and a second leaves them out.
	for {
		before := countServed(generations)
		if err := runGenerator(ctx, program, r.Targets, generations); err != nil {
			return err
		}
		if countServed(generations) == before {
			return nil
		}
	}
}

// runGenerator asks a new generator for the code of each target that has no failure.
func runGenerator(ctx context.Context, p process.Program, targets []target.Symbol, generations []generation) error {
	g := &generator{program: p}
	defer g.close()
	for i, t := range targets {
		if generations[i].failure != nil {
			continue
		}
		if err := g.generate(ctx, t, &generations[i]); err != nil {
			return err
		}
	}
	return nil
}

// A generator is a worker that makes the code for a target. One process
// serves all targets, and is replaced when one of them ends it.
type generator struct {
	program process.Program
	worker  *process.Worker // nil while none is running
}

// selectTarget makes the following requests be about a target. It starts a process if none is running.
func (g *generator) selectTarget(ctx context.Context, t target.Symbol) (err error) {
	if g.worker != nil {
		return g.worker.SetTarget(ctx, t.ID())
	}
	g.program.Target = t.ID()
	g.worker, err = g.program.Start(ctx)
	return err
}

// generate sets the code or the failure of into.
func (g *generator) generate(ctx context.Context, t target.Symbol, into *generation) error {
	err := g.selectTarget(ctx, t)
	if fault := process.AsFault(err); fault != nil {
		g.close()
		into.failure = generatorFailure(fault)
		return nil
	}
	if err != nil {
		return err
	}
	if reason := g.worker.Hello.Unavailable; reason != "" {
		into.failure = errors.New(reason)
	}
	into.code = g.worker.Hello.Generated
	into.corrections = g.worker.Hello.Corrections
	return nil
}

func (g *generator) close() {
	if g.worker != nil {
		g.worker.Close()
		g.worker = nil
	}
}

func generatorFailure(fault *process.Fault) error {
	if fault.Limit {
		return fmt.Errorf("its generator runs away on this type (it %s), as it does on a recursive map",
			wording.Fault(fault.Cause))
	}
	return fmt.Errorf("its generator %w", fault)
}
