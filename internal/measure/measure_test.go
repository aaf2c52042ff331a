package measure

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/stats"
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

func TestVeryManyDocumentsAreSplitAmongForks(t *testing.T) {
	m := new(machine)
	job := m.job(0, library{id: "std", nsPerByte: 20})
	data := make([]byte, 1e6)
	for i := range 101 {
		job.Documents = append(job.Documents, data[:(i+1)*1e6/101])
	}
	w, _ := mustRun(t, job)
	got := timingOf(w, "std")
	if !near(got.NsPerOp, 20*51e6/101, 0.001) || got.AllocsPerOp != 1 {
		t.Errorf("got %+v, want the average of all documents", got)
	}
	timed := 0
	for _, worker := range m.workers {
		if worker.pinned {
			timed += worker.documents
		}
	}
	if timed != 2*101 {
		t.Errorf("std and the control loaded %d documents, want each of eight parts once", timed)
	}
}

func TestUnlikePartsAddUp(t *testing.T) {
	// The parts take 10 and 40, and the machine is twice as slow in the second round.
	scaled := scaleToSumOfParts([]float64{10, 40, 20, 80}, 2)
	if want := 25 * math.Sqrt2; !near(stats.Typical(scaled), want, 0.001) || !near(scaled[1], 4*scaled[0], 0.001) {
		t.Errorf("got %v, want the same proportions, and a geometric mean of %v", scaled, want)
	}
}

func TestWorkersTakeTurnsEvenIfCollectionsNeverEnd(t *testing.T) {
	m := new(machine)
	mustRun(t, m.job(1, library{
		id: "std", ns: 1e6, bytes: 1e6, bytesPerCycle: 2e6, collectionBytes: 2e6, collection: time.Millisecond,
	}))
	for _, w := range m.workers {
		if w.timed && w.mostCallsInTurn > w.timedCalls/4 {
			t.Errorf("a turn had %d of a fork's %d calls", w.mostCallsInTurn, w.timedCalls)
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

func TestCollectionsAreChargedToTheirOwner(t *testing.T) {
	for name, l := range map[string]library{
		"many in a fork": {ns: 10000, bytes: 4000, bytesPerCycle: 4e6, collection: 2 * time.Millisecond},
		"between two slices": {
			ns: 10000, bytes: 4000, bytesPerCycle: 4e6, collection: 2 * time.Millisecond, collectsBetweenSlices: true,
		},
		"longer than a fork": {ns: 10000, bytes: 1000, bytesPerCycle: 50e6, collection: 100 * time.Millisecond},
	} {
		l.id = "std"
		w, series := mustRun(t, new(machine).job(1, l))
		got := timingOf(w, "std")
		if !near(got.NsPerOp, 12000, 0.02) || got.Collections < Forks-1 ||
			got.BytesPerOp != float64(l.bytes) || got.AllocsPerOp != 1 {
			t.Errorf("%s: got %+v, want 12000 ns", name, got)
		}
		if warnings := Warnings(w.Timings, series, time.Second); len(warnings) > 0 {
			t.Errorf("%s: %v", name, warnings)
		}
	}
}

func TestShortForksHaveTheirShareOfCollections(t *testing.T) {
	for name, l := range map[string]library{
		"a cycle in a fork": {ns: 10000, bytes: 2000, bytesPerCycle: 4e6, collection: 2 * time.Millisecond},
		"a large heap":      {ns: 10000, bytes: 1000, bytesPerCycle: 30e6, collection: 30 * time.Millisecond},
	} {
		l.id = "std"
		w, _ := mustRun(t, new(machine).adaptiveJob(1, l))
		for _, ns := range timingOf(w, "std").Forks {
			if !near(ns, 11000, 0.01) {
				t.Errorf("%s: a fork has %.0f ns, want 11000 in each", name, ns)
			}
		}
	}
}

// With a cycle of a few calls, every fork could time just those that have no collection.
func TestLongCallsHaveTheirShareOfCollections(t *testing.T) {
	for _, documents := range []int{1, 3} {
		for _, bytesPerCycle := range []uint64{7e6, 14e6, 19e6, 24e6, 45e6} {
			l := library{id: "std", ns: 1e8, bytes: 10e6, bytesPerCycle: bytesPerCycle, collection: 20 * time.Millisecond}
			w, _ := mustRun(t, new(machine).adaptiveJob(documents, l))
			want := l.ns + float64(l.collection)*float64(l.bytes)/float64(bytesPerCycle)
			if got := timingOf(w, "std").NsPerOp; !near(got, want, 0.025) {
				t.Errorf("%d documents, %d bytes in a cycle: got %.0f ns, want %.0f", documents, bytesPerCycle, got, want)
			}
		}
	}
}

func TestALongCollectionIsNeverPaused(t *testing.T) {
	m := new(machine)
	heavy := library{
		id: "heavy", ns: 10000, bytes: 25000, bytesPerCycle: 25e6, collectionBytes: 8e6, collection: 10 * time.Millisecond,
	}
	w, _ := mustRun(t, m.adaptiveJob(1, library{id: "std", ns: 10000}, heavy))
	if got := timingOf(w, "heavy").NsPerOp; !near(got, 20000, 0.03) {
		t.Errorf("got %.0f ns, want 20000", got)
	}
	if slices.ContainsFunc(m.workers, func(w *fakeWorker) bool { return w.pausedCollections > 0 }) {
		t.Error("a worker was suspended in the middle of a collection")
	}
}

func TestNoCollectionIsPausedAmongLongCalls(t *testing.T) {
	m := new(machine)
	mustRun(t, m.adaptiveJob(1, library{
		id: "std", ns: 4e6, bytes: 1e6, bytesPerCycle: 4e6, collectionBytes: 2e6, collection: time.Millisecond,
	}))
	if slices.ContainsFunc(m.workers, func(w *fakeWorker) bool { return w.pausedCollections > 0 }) {
		t.Error("a worker was suspended in the middle of a collection")
	}
}

func TestGrowingTheHeapIsNotTimed(t *testing.T) {
	for name, test := range map[string]struct {
		library
		want float64
	}{
		"a cycle or so in a fork": {
			library{ns: 50000, bytes: 2000, bytesPerCycle: 4e6, collection: time.Millisecond}, 50500,
		},
		"collections are far apart": {
			library{ns: 10000, bytes: 1000, bytesPerCycle: 1e9, collection: time.Millisecond}, 10000,
		},
		"collections are long": {
			library{ns: 10000, bytes: 1000, bytesPerCycle: 50e6, collection: 100 * time.Millisecond}, 12000,
		},
	} {
		test.id = "std"
		test.nsPerNewByte = 1.5
		w, _ := mustRun(t, new(machine).job(1, test.library))
		got := timingOf(w, "std").NsPerOp
		if !near(got, test.want, 0.004) {
			t.Errorf("%s: got %.0f ns, want %.0f", name, got, test.want)
		}
	}
}

func TestPoolsAreRefilledAfterTheHeapIsPrepared(t *testing.T) {
	m := new(machine)
	slow := library{id: "std", ns: 5e6, bytes: 1e6, bytesPerCycle: 4e6, collection: time.Millisecond}
	mustRun(t, m.adaptiveJob(2, slow))
	for _, w := range m.workers {
		if untimed := w.calls - w.callsWhenAged - w.timedCalls; w.timed && untimed < w.documents {
			t.Fatalf("a worker made %d calls between its preparation and its first slice, want a pass", untimed)
		}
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
