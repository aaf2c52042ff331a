package measure

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
)

// mustRun runs a job, and returns its timings as a workload, and its series.
func mustRun(t *testing.T, job Job) (*result.Workload, []*Series) {
	t.Helper()
	series, err := Run(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	w := &result.Workload{Ops: job.Candidates[0].Ops, Timings: Timings(series)}
	for _, s := range job.Candidates {
		w.Checks = append(w.Checks, result.NewCheck(s.ID, result.Typed, s.Ops, result.Identical))
	}
	return w, series
}

func timingOf(w *result.Workload, id string) *result.Timing {
	return w.Timing(candidate.Parse(id), wire.Decode)
}

// near reports whether got is within a relative tolerance of want.
func near(got, want, tolerance float64) bool { return math.Abs(got/want-1) <= tolerance }

func TestIntervalsHoldWhileTheMachinesSpeedDrifts(t *testing.T) {
	const runs = 400
	for name, budget := range map[string]Budget{
		"fixed": {Time: 100 * time.Millisecond}, "adaptive": {Time: time.Second, Precision: DefaultPrecision},
	} {
		// These are configurations of one library, so that their intervals come from the forks alone.
		truths := map[string]float64{"std/fast": 4, "std/slow": 2, "control": 1}
		covered := map[string]int{}
		for seed := range uint64(runs) {
			m := &machine{swing: 0.8, jitter: 0.1, seed: seed}
			job := m.adaptiveJob(3, library{id: "std", ns: 20000}, library{id: "std/fast", ns: 5000}, library{id: "std/slow", ns: 10000})
			job.Budget = budget
			w, _ := mustRun(t, job)
			for id, truth := range truths {
				speedup := timingOf(w, id).Speedup
				if speedup.Low <= truth && truth <= speedup.High {
					covered[id]++
				}
				if !near(speedup.Value, truth, 0.05) {
					t.Errorf("%s, seed %d: %s is %.3f×, want %v×", name, seed, id, speedup.Value, truth)
				}
			}
		}
		for id := range truths {
			if n := covered[id]; n < 0.91*runs || n > 0.99*runs {
				t.Errorf("%s: %d of %d intervals of %s cover the truth, want about 95%%", name, n, runs, id)
			}
		}
	}
}

func TestSchedule(t *testing.T) {
	m := &machine{}
	const documents = 7
	job := m.job(documents,
		library{id: "std", ns: 30000},
		library{id: "jit", ns: 4000, firstCall: 300 * time.Millisecond},
	)
	w, _ := mustRun(t, job)

	got := timingOf(w, "jit").NsPerOp
	if !near(got, 4000, 0.001) {
		t.Errorf("got %f ns: compiling must not be timed", got)
	}
	timed := 0
	var ns float64
	for _, worker := range m.workers {
		ns += worker.ns * float64(worker.timedCalls)
		if !worker.closed || worker.timedCalls%documents != 0 {
			t.Errorf("%s: closed %t after %d calls, want whole passes", worker.id, worker.closed, worker.timedCalls)
		}
		if worker.pinned {
			timed++
		}
	}
	if timed != 3*Forks {
		t.Errorf("%d processes were timed, want a fresh one for each series and fork", timed)
	}
	if !near(ns, 3e9, 0.02) {
		t.Errorf("the turns took %v, want 1s for each of three", time.Duration(ns))
	}
	// The turns are short and shuffled, so each worker often comes straight after each other one.
	var followed []*fakeWorker
	jit := *lists.Find(m.turns, func(w *fakeWorker) bool { return w.id == "jit" })
	for i, w := range m.turns[1:] {
		if w == jit {
			followed = append(followed, m.turns[i])
		}
	}
	others := lists.GroupBy(lists.Without(followed, []*fakeWorker{jit}), func(w *fakeWorker) *fakeWorker { return w })
	if len(others) != 2 || len(others[0]) < len(followed)/4 || len(others[1]) < len(followed)/4 || len(followed) < 100 {
		t.Errorf("of %d turns, those of jit do not follow both others alike", len(followed))
	}
}

func TestTheBaselineMayStandAnywhereAmongTheCandidates(t *testing.T) {
	nsByID := map[string]float64{"std": 12000, "a": 6000, "b": 3000}
	for _, order := range [][]string{{"a", "std", "b"}, {"std", "a", "b"}, {"std", "b", "a"}} {
		// With 3 GB, the workers run in groups, which are linked through the baseline.
		for _, memory := range []int64{100e9, 3e9} {
			var libraries []library
			for _, id := range order {
				libraries = append(libraries, library{id: id, ns: nsByID[id]})
			}
			job := new(machine).job(1, libraries...)
			job.Memory = memory
			job.Baseline = candidate.Parse("a")
			for i := range job.Candidates {
				job.Candidates[i].Baseline = job.Baseline
			}

			w, _ := mustRun(t, job)
			for id, want := range map[string]float64{"a": 1, "control": 1, "std": 0.5, "b": 2} {
				if got := timingOf(w, id).Speedup.Value; !near(got, want, 0.001) {
					t.Errorf("order %v, memory %d: %s is %.3f×, want %v×", order, memory, id, got, want)
				}
			}
		}
	}
}

// A gate compares each library with its own build from the base revision.
func TestEachCandidateIsComparedWithItsOwnBaseline(t *testing.T) {
	for _, memory := range []int64{100e9, 3e9} {
		job := new(machine).job(1,
			library{id: "sonic", ns: 4000},
			library{id: "sonic@base", ns: 2000},
			library{id: "std", ns: 4000},
			library{id: "std@base", ns: 12000},
		)
		job.Memory = memory
		job.Baseline = candidate.Std().Base()
		for i, c := range job.Candidates {
			job.Candidates[i].Baseline = c.ID.Base()
		}

		w, _ := mustRun(t, job)
		for id, want := range map[string]float64{"std": 3, "std@base": 1, "sonic": 0.5, "sonic@base": 1, "control": 1} {
			if got := timingOf(w, id).Speedup.Value; !near(got, want, 0.001) {
				t.Errorf("memory %d: %s is %.3f×, want %v×", memory, id, got, want)
			}
		}
		if got := timingOf(w, "control").NsPerOp; !near(got, 12000, 0.001) {
			t.Errorf("memory %d: the control takes %.0f ns, want the 12000 of std@base", memory, got)
		}
	}
}

func TestDocumentsLongerThanAFork(t *testing.T) {
	w, _ := mustRun(t, new(machine).job(2, library{id: "std", ns: 3e9}, library{id: "fast", ns: 1e8}))
	got := timingOf(w, "fast").Speedup.Value
	if !near(got, 30, 0.001) {
		t.Errorf("got %f×, want 30×", got)
	}
}

func TestWarningsNameATime(t *testing.T) {
	noisy := &machine{jitter: 1.5}
	rarelyCollects := library{id: "std", ns: 10000, bytes: 1000, bytesPerCycle: 1e9, collection: 2 * time.Second}
	for code, job := range map[result.WarningCode]Job{
		result.Noisy:          noisy.job(1, library{id: "std", ns: 1000}),
		result.FewCollections: new(machine).job(1, rarelyCollects),
	} {
		w, series := mustRun(t, job)
		got := Warnings(w.Timings, series, time.Second)
		if len(got) != 1 || got[0].Code != code || got[0].Args.Time <= time.Second {
			t.Errorf("got %v, want %s", got, code)
		}
	}
}

func TestAFaultCostsOnlyItsOwnSeries(t *testing.T) {
	job := new(machine).job(1,
		library{id: "std", ns: 2000},
		library{id: "frail", ns: 100, crashIn: 5},
		library{id: "fast", ns: 1000},
	)
	w, series := mustRun(t, job)
	if series[2].Fault == nil || timingOf(w, "frail") != nil || len(timingOf(w, "fast").Forks) != Forks {
		t.Errorf("got %+v", w.Timings)
	}
	if _, err := Run(t.Context(), new(machine).job(1, library{id: "std", ns: 2000, crashIn: 5})); err == nil {
		t.Error("a run without its baseline went on")
	}
}

func TestInterruptionKeepsFinishedForks(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	m := &machine{}
	job := m.job(1, library{id: "std", ns: 1000})
	job.Done = func(time.Duration) {
		// Std and the control are in the fourth fork, after one pilot.
		if len(m.workers) == 1+4*2 {
			cancel()
		}
	}
	series, err := Run(ctx, job)
	timings := Timings(series)
	if !errors.Is(err, context.Canceled) || len(timings) != 2 || len(timings[0].Forks) != 3 {
		t.Errorf("got %+v, %v", timings, err)
	}
	if slices.ContainsFunc(m.workers, func(w *fakeWorker) bool { return !w.closed }) {
		t.Error("a worker was left running")
	}
}
