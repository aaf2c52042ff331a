package run

import (
	"runtime"
	"slices"
	"strings"

	"github.com/shirou/gopsutil/v4/cpu"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/result"
)

// record adds the workload to a result, with what ran.
func (p *pipeline) record(r *result.Result) {
	baseline := p.entries[0].binary
	p.found.Target, p.found.Baseline = p.symbol.ID(), p.entries[0].id
	r.Workloads = append(r.Workloads, p.found)
	r.Environment = result.Environment{
		Go: baseline.Library.Go, OS: runtime.GOOS, Arch: runtime.GOARCH,
		CPU: processorName(), Cores: runtime.NumCPU(), Build: baseline.Settings, PGO: baseline.PGO,
	}
	for _, e := range p.entries {
		// Without a binary nothing ran, so there is no version to name.
		c := result.Candidate{Module: e.recipe.Candidate.Library.Module}
		if e.binary != nil {
			c = e.binary.Library
			c.Engine, c.Moved = e.checked.Engine, p.builder.Moved(baseline, e.binary)
		}
		c.ID = e.id
		addCandidate(r, c)
	}
	if len(p.found.Timings) > 0 {
		control := r.Candidates[0]
		control.ID = candidate.Control()
		addCandidate(r, control)
	}
}

// addCandidate merges what several workloads know of one candidate.
func addCandidate(r *result.Result, c result.Candidate) {
	i := slices.IndexFunc(r.Candidates, func(known result.Candidate) bool { return known.ID == c.ID })
	switch {
	case i < 0:
		r.Candidates = append(r.Candidates, c)
	case r.Candidates[i].Version == "":
		r.Candidates[i] = c
	case !strings.Contains(r.Candidates[i].Engine, c.Engine):
		r.Candidates[i].Engine += "; " + c.Engine
	}
}

func processorName() string {
	if info, err := cpu.Info(); err == nil && len(info) > 0 && info[0].ModelName != "" {
		return strings.TrimSpace(info[0].ModelName)
	}
	return "unknown"
}
