package measure

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

// withConditions returns the job with the conditions that these values of the flags give.
func withConditions(t *testing.T, job Job, cpu, goroutines int, settings ...string) Job {
	t.Helper()
	conditions, err := Conditions([]int{cpu}, []int{goroutines}, settings)
	if err != nil {
		t.Fatal(err)
	}
	job.Conditions = conditions
	return job
}

func timingUnder(w *result.Workload, id string, c Condition) *result.Timing {
	return w.TimingAt(candidate.Parse(id), wire.Decode, c.Condition)
}

func TestConditions(t *testing.T) {
	got, err := Conditions([]int{2}, []int{8, 8}, []string{"default", "gogc=off+limit=1MiB+live=5kB"})
	combined := wire.GC{Percent: -1, Limit: 1 << 20, Live: 5000}
	want := []Condition{
		{result.Condition{CPU: 2, Goroutines: 8, GC: "default"}, wire.GC{}},
		{result.Condition{CPU: 2, Goroutines: 1, GC: "default"}, wire.GC{}},
		{result.Condition{CPU: 2, Goroutines: 8, GC: "gogc=off+limit=1MiB+live=5kB"}, combined},
		{result.Condition{CPU: 2, Goroutines: 1, GC: "gogc=off+limit=1MiB+live=5kB"}, combined},
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	for setting, want := range map[string]string{
		"eech": "each", "GOGC=400": "gogc=400", "gogc=0": "from 1", "gogc": "from 1", "live=50": "not a size",
		"live=1MB+live=2MB": "twice", "": "no such setting", "default+each": "no such setting",
	} {
		_, err := Conditions([]int{1}, []int{1}, []string{setting})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q in it", setting, err, want)
		}
	}
}

func TestScalingHoldsWhileTheMachinesSpeedDrifts(t *testing.T) {
	for _, memory := range []int64{100e9, 3e9} {
		m := &machine{swing: 0.8}
		job := m.job(3, library{id: "std", ns: 8000}, library{id: "locked", ns: 2000, serial: true})
		job = withConditions(t, job, 4, 5, "default")
		job.Latency = true
		job.Memory = memory
		w, _ := mustRun(t, job)
		for id, truth := range map[string]float64{"std": 4, "locked": 1} {
			got := timingUnder(w, id, job.Conditions[0])
			if !near(got.Scaling.Value, truth, 0.02) {
				t.Errorf("%s scales by %v, want %v", id, got.Scaling, truth)
			}
		}
		alone := timingUnder(w, "locked", job.Conditions[1])
		if alone.Scaling != nil || !near(alone.Speedup.Value, 4, 0.02) {
			t.Errorf("with one goroutine, got %+v, want 4× and no scaling", alone)
		}
		if !near(alone.Latency.P50Ns, 2000, 0.01) || !near(alone.Latency.P99Ns, 20000, 0.01) {
			t.Errorf("got the latency %+v, want 2000 and 20000 ns", alone.Latency)
		}
		if slices.ContainsFunc(m.workers, func(w *fakeWorker) bool { return w.pinned }) {
			t.Error("a worker with four processors was kept to one core")
		}
	}
}

func TestForcedCollectionsTimeTheSameSampleForAll(t *testing.T) {
	m := new(machine)
	const collection = 5 * time.Millisecond
	job := m.job(1000,
		library{id: "std", ns: 1e5, collection: collection},
		library{id: "fast", ns: 1e4, collection: collection},
	)
	job = withConditions(t, job, 1, 1, "default", "each")
	w, _ := mustRun(t, job)
	got := timingUnder(w, "fast", job.Conditions[1])
	if !near(got.GCCost.Value, 501, 0.001) || got.AllocsPerOp != 1 {
		t.Errorf("got %+v, want 501 times the cost", got)
	}
	for _, worker := range m.workers {
		if worker.timed && worker.condition.Collector.Each && worker.timedCalls != 24 {
			t.Errorf("%s made %d calls, want the 24 that fit the baseline's fork", worker.id, worker.timedCalls)
		}
	}
}

func TestABaselineThatDropsOutCostsOnlyItsCondition(t *testing.T) {
	for _, memory := range []int64{100e9, 3e9} {
		job := new(machine).job(1, library{id: "std", ns: 2000, crashUnder: "gogc=off"}, library{id: "fast", ns: 1000})
		job = withConditions(t, job, 1, 1, "gogc=off", "default")
		job.Memory = memory
		w, _ := mustRun(t, job)
		got := timingOf(w, "fast")
		if len(w.Timings) != 3 || len(got.Forks) != Forks || !near(got.Speedup.Value, 2, 0.001) {
			t.Errorf("got %+v", w.Timings)
		}
	}
}

func TestSpread(t *testing.T) {
	even := slices.Repeat([][]byte{[]byte("1")}, 1000)
	if got := Spread(even, 7); len(got) != len(even) {
		t.Errorf("got %d documents, want the goroutines to share the %d", len(got), len(even))
	}
	// Uneven documents are repeated. Otherwise one goroutine would get most of the work.
	if got := fmt.Sprintf("%s", Spread([][]byte{[]byte("1"), []byte("22222")}, 2)); got != "[1 1 22222 22222]" {
		t.Errorf("got %s", got)
	}
}
