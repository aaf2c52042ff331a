package measure

import (
	"runtime"
	"slices"
	"testing"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/lists"
)

func TestEachCandidateTakesTurnsWithItsOwnBaselineInAnyGroup(t *testing.T) {
	m := &machine{swing: 0.8}
	var libraries []library
	for _, id := range []string{"std", "a", "b", "c"} {
		libraries = append(libraries, library{id: id + "@base", ns: 4000})
	}
	for _, id := range []string{"std", "a", "b", "c"} {
		libraries = append(libraries, library{id: id, ns: 2000})
	}
	job := m.job(1, libraries...)
	job.Memory = 3e9
	job.Baseline = candidate.Std().Base()
	for i, c := range job.Candidates {
		job.Candidates[i].Baseline = c.ID.Base()
	}
	w, _ := mustRun(t, job)

	for _, id := range []string{"std", "a", "b", "c"} {
		if got := timingOf(w, id).Speedup; !near(got.Value, 2, 0.002) {
			t.Errorf("%s is %+v, want 2×", id, got)
		}
		for _, worker := range lists.Filter(m.workers, func(w *fakeWorker) bool { return w.timed && w.id == id }) {
			rest := m.turns[slices.Index(m.turns, worker):]
			if !slices.ContainsFunc(rest[:10], func(w *fakeWorker) bool { return w.id == id+"@base" }) {
				t.Errorf("a worker of %s did not take turns with its baseline", id)
			}
		}
	}
}

func TestGroupsKeepMemoryAndRatios(t *testing.T) {
	m := &machine{swing: 0.8}
	libraries := []library{{id: "std", ns: 12000}, {id: "a", ns: 6000}, {id: "b", ns: 4000}, {id: "c", ns: 3000}}
	job := m.job(1, libraries...)
	job.Memory = 3e9
	w, _ := mustRun(t, job)
	for _, l := range libraries {
		got := timingOf(w, l.id)
		if !near(got.Speedup.Value, 12000/l.ns, 0.01) || len(got.Forks) != Forks {
			t.Errorf("got %+v", got)
		}
	}
	// The pilot runs ignore the memory limit, and start up to one worker for each processor.
	if m.maxAlive > max(3, runtime.GOMAXPROCS(0)) {
		t.Errorf("%d workers of 1 GB were alive at once", m.maxAlive)
	}
}
