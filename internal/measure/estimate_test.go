package measure

import (
	"testing"
	"time"
)

func TestStallsAreNotCounted(t *testing.T) {
	for name, m := range map[string]*machine{
		"reported, in most forks": {stallChance: 0.2},
		"hidden, in a few forks":  {stallChance: 0.01, hidesStalls: true},
	} {
		w, _ := mustRun(t, m.adaptiveJob(1, library{id: "std", ns: 20000}, library{id: "fast", ns: 5000}))
		for _, timing := range w.Timings {
			for _, ns := range timing.Forks {
				if !near(ns, 20000, 0.001) && !near(ns, 5000, 0.001) {
					t.Errorf("%s: %s has a fork of %.0f ns", name, timing.Candidate, ns)
				}
			}
		}
		if m.stalls == 0 {
			t.Errorf("%s: the machine has not stalled", name)
		}
	}
}

func TestASpikeOfTheLibrarysOwnIsCounted(t *testing.T) {
	flushes := library{id: "flushes", ns: 5000, flushEvery: 1009, flush: 5 * time.Millisecond}
	w, _ := mustRun(t, new(machine).job(1, library{id: "std", ns: 20000}, flushes))
	if got := timingOf(w, "flushes").NsPerOp; !near(got, 10000, 0.05) {
		t.Errorf("got %.0f ns, want 10000 with the flushes", got)
	}
}

func TestColdCachesAfterASwitchAreNotTimed(t *testing.T) {
	for documents, tolerance := range map[int]float64{3: 0.001, 300: 0.015} {
		m := &machine{coldStart: 40 * time.Microsecond}
		w, _ := mustRun(t, m.adaptiveJob(documents, library{id: "std", ns: 20000}, library{id: "fast", ns: 5000}))
		got := timingOf(w, "fast")
		if !near(got.NsPerOp, 5000, tolerance) || !near(got.Speedup.Value, 4, tolerance) || got.AllocsPerOp != 1 {
			t.Errorf("%d documents: got %+v, want 5000 ns and 4×", documents, got)
		}
	}
}
