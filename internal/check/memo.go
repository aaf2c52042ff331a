package check

import (
	"sync"

	"github.com/marshalbench/marshalbench/internal/probe"
)

// A Memo keeps what one job has worked out for the next. Each round of the search of auto is a
// job, and so is the check after it, and all have the same probes.
//
// The jobs that share a Memo must have the same baseline, documents and seed. They may run at
// the same time. The zero Memo is ready to use, and a nil one keeps nothing.
type Memo struct {
	// answers are the baseline's. A candidate's are never kept, nor are those of the baseline's reruns.
	answers answerStore[probeAnswers]
	// growth has the results of [session.findSlowPair].
	growth answerStore[*growthPair]

	// planMu is held while the plan is made, so that another job waits for it.
	planMu sync.Mutex
	plan   *probe.Plan
}

func (m *Memo) baselineAnswers() *answerStore[probeAnswers] {
	if m == nil {
		return nil
	}
	return &m.answers
}

// planOnce returns the first plan that makePlan has returned without an error. The caller must not change it.
func (m *Memo) planOnce(makePlan func() (probe.Plan, error)) (probe.Plan, error) {
	if m == nil {
		return makePlan()
	}
	m.planMu.Lock()
	defer m.planMu.Unlock()
	if m.plan == nil {
		plan, err := makePlan()
		if err != nil {
			return plan, err
		}
		m.plan = &plan
	}
	return *m.plan, nil
}
