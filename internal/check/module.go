package check

import (
	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/shape"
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
	// enduredKinds has the kinds of value in the types whose endurance was checked.
	enduredKinds map[valueKind]bool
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

// A valueKind is the same for types whose memory a library probably handles with the same code.
type valueKind struct {
	kind   shape.Kind
	scalar shape.Scalar
	custom bool
}

// needsEndurance reports whether a target's endurance is to be checked. That takes long, so in
// a module only the types get it that have pointers in a kind of value which no earlier one had.
func (m *Module) needsEndurance(target shape.Shape) bool {
	if m == nil {
		return true
	}
	if m.enduredKinds == nil {
		m.enduredKinds = map[valueKind]bool{}
	}
	before := len(m.enduredKinds)
	for _, t := range target {
		switch {
		case t.Custom:
			m.enduredKinds[valueKind{custom: true}] = true
		case t.Bits == 0 && t.Scalar != shape.Bool && t.Scalar != shape.Time:
			m.enduredKinds[valueKind{kind: t.Kind, scalar: t.Scalar}] = true
		}
	}
	return len(m.enduredKinds) > before
}
