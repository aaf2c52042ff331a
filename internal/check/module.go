package check

import (
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/probe"
)

// A Module is what the checks of a module's types have in common: the running workers,
// and what each candidate has shown on the probes that alike fields share.
//
// The jobs of one module must run one after another. The zero Module is ready to use.
type Module struct {
	workers  workerPool
	leafSets probe.LeafSets
	// histories has one for each candidate. Its outer and deep forms share it.
	histories map[candidate.ID]*history
}

// StopWorkers ends the workers that earlier jobs have left running. A later job starts new ones.
func (m *Module) StopWorkers() { m.workers.close() }

// pool returns nil for a job that is not part of a module.
func (m *Module) pool() *workerPool {
	if m == nil {
		return nil
	}
	return &m.workers
}

// historyOf returns an empty history for a job that is not part of a module.
func (m *Module) historyOf(id candidate.ID) *history {
	if m == nil {
		return newHistory()
	}
	if m.histories == nil {
		m.histories = map[candidate.ID]*history{}
	}
	if m.histories[id.Outer()] == nil {
		m.histories[id.Outer()] = newHistory()
	}
	return m.histories[id.Outer()]
}
