package measure

import (
	"fmt"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/internal/lists"
)

func TestALargeDocumentIsVerifiedInOneFork(t *testing.T) {
	m := new(machine)
	job := m.job(0, library{id: "std", ns: 1e7}, library{id: "wears", ns: 1e7, wrongAfter: 5})
	job.Documents = [][]byte{make([]byte, 1e6)}
	_, series := mustRun(t, job)
	verified := lists.Filter(m.workers, func(w *fakeWorker) bool { return w.id == "std" && w.timed && w.verified })
	if len(series[2].Changes) == 0 || len(verified) != 2 {
		t.Errorf("got the finding %v, and %d verified workers of std and the control", series[2].Changes, len(verified))
	}
}

func TestEveryTimedWorkerIsVerified(t *testing.T) {
	m := &machine{}
	_, series := mustRun(t, m.job(3, library{id: "std", ns: 20000}, library{id: "wears", ns: 5000, wrongAfter: 1000}))
	for _, s := range series {
		if wantWrong := s.ID.Name == "wears"; (len(s.Changes) > 0) != wantWrong || len(s.forks) != Forks {
			t.Errorf("%s has %d forks and the finding %v", s.ID, len(s.forks), s.Changes)
		}
	}
	for _, w := range m.workers {
		if w.id == "std" && w.timed && !w.verified {
			t.Error("a worker of std was timed and not verified")
		}
	}
}

func TestResultsAreComparedOnTheSameDocumentsWithSeveralGoroutines(t *testing.T) {
	for _, count := range []int{3, 500} {
		slowToCollect := library{id: "std", ns: 20000, collection: 5 * time.Millisecond}
		job := new(machine).job(0, slowToCollect)
		for i := range count {
			job.Documents = append(job.Documents, fmt.Appendf(nil, "%03d", i))
		}
		// With forced collections, each fork has other documents first.
		job.Conditions[0].Goroutines = 2
		job.Conditions[0].Collector.Each = true
		job.Time = 100 * time.Millisecond
		_, series := mustRun(t, job)
		if changes := series[0].Changes; len(changes) > 0 {
			t.Errorf("on %d documents, the baseline has the changes %v", count, changes)
		}
	}
}
