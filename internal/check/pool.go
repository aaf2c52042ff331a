package check

import (
	"context"
	"sync"

	"github.com/marshalbench/marshalbench/internal/process"
)

// A workerPool keeps workers running from one target to the next. That saves starting
// them, and a library need not compile again the types that two targets share.
// A nil pool keeps none.
type workerPool struct {
	mu sync.Mutex
	// The keys of both maps are programs without their target.
	idle map[process.Program][]*process.Worker
	// tooSlow has the programs that passed a limit as they started. Trying that again
	// for every target would take very long.
	tooSlow map[process.Program]error
}

func withoutTarget(p process.Program) process.Program {
	p.Target = ""
	return p
}

// take returns a worker that is ready for the program's target.
func (p *workerPool) take(ctx context.Context, program process.Program) (*process.Worker, error) {
	if p == nil {
		return program.Start(ctx)
	}
	key := withoutTarget(program)
	worker, err := p.pop(key)
	if err != nil {
		return nil, err
	}
	if worker != nil {
		if err := worker.SetTarget(ctx, program.Target); err == nil {
			return worker, nil
		}
		worker.Close() // a new one shows whether the target is to blame
	}

	worker, err = program.Start(ctx)
	if fault := process.AsFault(err); fault != nil && fault.Limit {
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.tooSlow == nil {
			p.tooSlow = map[process.Program]error{}
		}
		p.tooSlow[key] = err
	}
	return worker, err
}

// pop returns an idle worker, or nil if there is none.
func (p *workerPool) pop(key process.Program) (*process.Worker, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	idle := p.idle[key]
	if len(idle) == 0 {
		return nil, p.tooSlow[key]
	}
	p.idle[key] = idle[:len(idle)-1]
	return idle[len(idle)-1], nil
}

// put takes back a worker that is in good order.
func (p *workerPool) put(program process.Program, worker *process.Worker) {
	if p == nil {
		worker.Close()
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.idle == nil {
		p.idle = map[process.Program][]*process.Worker{}
	}
	key := withoutTarget(program)
	p.idle[key] = append(p.idle[key], worker)
}

func (p *workerPool) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, workers := range p.idle {
		for _, worker := range workers {
			worker.Close()
		}
	}
	p.idle = nil
}
