package run

import (
	"runtime"
	"strings"

	"github.com/shirou/gopsutil/v4/cpu"

	"github.com/marshalbench/marshalbench/internal/result"
)

func (p *pipeline) result(interrupted bool) *result.Result {
	baseline := p.entries[0].binary
	r := &result.Result{
		Format: result.Format, Interrupted: interrupted, Run: p.Run,
		Environment: result.Environment{
			Go: baseline.Library.Go, OS: runtime.GOOS, Arch: runtime.GOARCH,
			CPU: processorName(), Cores: runtime.NumCPU(), Build: baseline.Settings,
		},
		Workloads: []result.Workload{p.workload},
	}
	for _, e := range p.entries {
		// Without a binary nothing ran, so there is no version to name.
		c := result.Candidate{Module: e.recipe.Candidate.Library.Module}
		if e.binary != nil {
			c = e.binary.Library
			c.Engine, c.Moved = e.engine, p.builder.Moved(baseline, e.binary)
		}
		c.ID = e.id
		r.Candidates = append(r.Candidates, c)
	}
	if len(p.workload.Timings) > 0 {
		control := r.Candidates[0]
		control.ID = result.Control
		r.Candidates = append(r.Candidates, control)
	}
	return r
}

func processorName() string {
	if info, err := cpu.Info(); err == nil && len(info) > 0 && info[0].ModelName != "" {
		return strings.TrimSpace(info[0].ModelName)
	}
	return "unknown"
}
