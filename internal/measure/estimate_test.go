package measure

import (
	"slices"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/internal/kit/wire"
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

func TestAStallInTheLeadInIsTakenOffOnce(t *testing.T) {
	const call, stall = 10 * time.Microsecond, 100 * time.Microsecond
	slice := wire.Slice{Calls: 12, Elapsed: 12*call + stall, LeadIn: 2*call + stall, Stalled: stall}
	if got := estimateFork([]timedTurn{{slice, 2}}, 1, true); got.ns != float64(call) {
		t.Errorf("got %+v, want %v", got, call)
	}
}

func TestASpikeOfTheLibrarysOwnIsCounted(t *testing.T) {
	flushes := library{id: "flushes", ns: 5000, flushEvery: 1009, flush: 5 * time.Millisecond}
	w, series := mustRun(t, new(machine).job(1, library{id: "std", ns: 20000}, flushes))
	if got := timingOf(w, "flushes").NsPerOp; !near(got, 10000, 0.05) {
		t.Errorf("got %.0f ns, want 10000 with the flushes", got)
	}
	if spent := series[2].spent; !near(float64(spent), float64(time.Second), 0.25) {
		t.Errorf("it was timed for %v, want 1s with the flushes", spent)
	}
}

// With some of these periods, the cost falls into the same part of every slice.
func TestARecurringCostCountsWhereverItFalls(t *testing.T) {
	for every := 2; every <= 40; every++ {
		sleeps := library{id: "std", ns: 3000, flushEvery: every, flush: time.Millisecond}
		m := &machine{coldStart: 40 * time.Microsecond}
		w, _ := mustRun(t, m.job(1, sleeps))
		got := timingOf(w, "std")
		want := sleeps.ns + 1e6/float64(every)
		// If every slice has that cost, cold caches cannot be told from it, and are counted too.
		if slices.Min(got.Forks) < 0.98*want || got.NsPerOp > 1.1*want {
			t.Errorf("every %d calls: got the forks %.0f, want %.0f", every, got.Forks, want)
		}
	}
}

func TestACostThatIsASpikeInOnlySomeForksCounts(t *testing.T) {
	usual, spiky := forkTime{ns: 60}, forkTime{ns: 3, spikes: 19}
	s := Series{forks: []forkTime{usual, spiky, usual, usual, spiky, usual}}
	if got := s.Forks(); slices.Min(got) != 60 || slices.Max(got) != 60 {
		t.Errorf("got %v, want 60 in each", got)
	}
}

func TestALargeDocumentIsNoSpike(t *testing.T) {
	// One of them has a collection during the large document in most forks, and the other in none.
	job := new(machine).adaptiveJob(0,
		library{id: "std", nsPerByte: 10},
		library{id: "allocates", nsPerByte: 10, bytes: 15000, bytesPerCycle: 4e6, collection: time.Microsecond},
	)
	job.Documents = append(slices.Repeat([][]byte{make([]byte, 1e3)}, 200), make([]byte, 2e6))
	w, _ := mustRun(t, job)
	for _, timing := range w.Timings {
		if want := 10 * 2.2e6 / 201; !near(slices.Min(timing.Forks), want, 0.001) {
			t.Errorf("%s has the forks %.0f, want %.0f in each", timing.Candidate, timing.Forks, want)
		}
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
