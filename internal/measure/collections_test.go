package measure

import (
	"slices"
	"testing"
	"time"
)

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
