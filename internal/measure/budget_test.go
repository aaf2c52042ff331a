package measure

import (
	"slices"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

func forksOf(w *result.Workload, id string) int { return len(timingOf(w, id).Forks) }

func TestClearLosersLeaveEarly(t *testing.T) {
	m := &machine{swing: 0.8}
	job := m.adaptiveJob(1,
		library{id: "std", ns: 20000}, library{id: "fast", ns: 5000}, library{id: "close", ns: 5500},
		library{id: "slow", ns: 10000}, library{id: "safe", ns: 10000},
	)
	job.Contests = append(job.Contests, []candidate.ID{candidate.Std(), candidate.Parse("safe")})
	w, _ := mustRun(t, job)
	for _, id := range []string{"std", "control", "fast", "close", "safe"} {
		if forksOf(w, id) != leastCloseForks {
			t.Errorf("%s has %d forks, want %d", id, forksOf(w, id), leastCloseForks)
		}
	}
	// The machine's speed has changed after it left, which must not set it apart from its equal.
	slow := timingOf(w, "slow")
	if len(slow.Forks) != leastAdaptiveForks || !near(slow.NsPerOp, timingOf(w, "safe").NsPerOp, 0.002) {
		t.Errorf("got %+v, want %d forks and the time of safe", slow, leastAdaptiveForks)
	}
}

func TestTheLeaderIsACloseCallWhateverOperationsOthersHave(t *testing.T) {
	decisive := []result.Op{wire.Decode, wire.Encode}
	withStream := []result.Op{wire.Decode, wire.Encode, wire.StreamDecode}
	for name, rivalOps := range map[string][]result.Op{"lacks encode": {wire.Decode}, "lacks streams": decisive} {
		job := new(machine).adaptiveJob(1,
			library{id: "std", ns: 20000}, library{id: "leader", ns: 5000}, library{id: "rival", ns: 5200},
		)
		job.DecisiveOps = decisive
		job.Candidates[0].Ops = withStream
		job.Candidates[1].Ops = withStream
		job.Candidates[2].Ops = rivalOps
		w, _ := mustRun(t, job)
		if forksOf(w, "leader") != leastCloseForks {
			t.Errorf("if its rival %s, the leader has %d forks, want %d", name, forksOf(w, "leader"), leastCloseForks)
		}
	}
}

func TestANoisyMachineGetsMoreForksWithinTheBound(t *testing.T) {
	var forks []int
	for _, jitter := range []float64{0.01, 0.15, 0.6} {
		m := &machine{jitter: jitter}
		w, series := mustRun(t, m.adaptiveJob(1, library{id: "std", ns: 20000}, library{id: "fast", ns: 5000}))
		forks = append(forks, forksOf(w, "fast"))
		if spread := timingOf(w, "control").Speedup.Spread(); jitter < 0.6 && spread > DefaultPrecision {
			t.Errorf("with a jitter of %v, the control is uncertain by %v", jitter, spread)
		}
		for _, s := range series {
			if s.spent > time.Second+shortFork {
				t.Errorf("with a jitter of %v, %s took %v", jitter, s.ID, s.spent)
			}
		}
	}
	if forks[0] != leastCloseForks || len(slices.Compact(slices.Clone(forks))) != 3 || !slices.IsSorted(forks) {
		t.Errorf("got %v forks, want more with more noise", forks)
	}
}

func TestSlowCallsGetOnlyTheFewestForks(t *testing.T) {
	m := &machine{jitter: 0.2}
	w, _ := mustRun(t, m.adaptiveJob(1, library{id: "std", ns: 3e8}, library{id: "fast", ns: 1e6}))
	if forksOf(w, "std") != leastAdaptiveForks || forksOf(w, "fast") != leastAdaptiveForks {
		t.Errorf("got %+v", w.Timings)
	}
}

func TestEveryPartIsTimedEquallyOften(t *testing.T) {
	for _, c := range []struct{ megabytes, parts, adaptiveForks, fixedForks int }{
		{11, 1, 6, 8}, {18, 3, 6, 9}, {24, 4, 8, 8}, {30, 5, 10, 10}, {60, 10, 10, 10}, {120, 12, 12, 12},
	} {
		job := new(machine).adaptiveJob(0, library{id: "std", nsPerByte: 20})
		job.Documents = slices.Repeat([][]byte{make([]byte, 1e6)}, c.megabytes)
		adaptive, _ := mustRun(t, job)
		job.Precision = 0
		fixed, _ := mustRun(t, job)
		got := []int{len(splitIntoParts(job.Documents)), forksOf(adaptive, "std"), forksOf(fixed, "std")}
		if want := []int{c.parts, c.adaptiveForks, c.fixedForks}; !slices.Equal(got, want) {
			t.Errorf("%d MB: got %v parts, adaptive forks and fixed forks, want %v", c.megabytes, got, want)
		}
	}
}

func TestOnlyTheCloseCallsOfAVeryNoisyRunPassTheUsualBound(t *testing.T) {
	for jitter, wantsMore := range map[float64]bool{0.08: false, 1.2: true} {
		m := &machine{jitter: jitter}
		job := m.adaptiveJob(1, library{id: "std", ns: 8e6}, library{id: "fast", ns: 2e6}, library{id: "slow", ns: 8e6})
		job.NoisyTime = 3 * job.Time
		w, series := mustRun(t, job)
		baseline := series[0]
		if gotMore := baseline.spent > job.Time; gotMore != wantsMore || baseline.spent > job.NoisyTime+longFork {
			t.Errorf("with a jitter of %v, the baseline took %v", jitter, baseline.spent)
		}
		if forksOf(w, "fast") != forksOf(w, "std") || forksOf(w, "slow") >= forksOf(w, "std") {
			t.Errorf("with a jitter of %v, got %+v, want only the clear loser to leave early", jitter, w.Timings)
		}
	}
}

func TestForksTakeTheLayoutsInTurn(t *testing.T) {
	layouts := []float64{1, 1.25, 0.8}
	w, _ := mustRun(t, new(machine).adaptiveJob(1,
		library{id: "std", ns: 5000}, library{id: "slow", ns: 20000, layouts: layouts},
	))
	got := timingOf(w, "slow")
	if got.Layouts != len(layouts) || !near(got.Forks[4], 25000, 0.001) || !near(got.NsPerOp, 20000, 0.001) {
		t.Errorf("got %+v, want the mean of three layouts", got)
	}
}

func TestAFixedTimeIsSpreadOverAllLayouts(t *testing.T) {
	w, series := mustRun(t, new(machine).job(1, library{id: "std", ns: 5000, layouts: slices.Repeat([]float64{1}, 20)}))
	if forksOf(w, "std") != 20 || !near(float64(series[0].spent), float64(time.Second), 0.1) {
		t.Errorf("got %d forks in %v, want 20 in 1s", forksOf(w, "std"), series[0].spent)
	}
}
