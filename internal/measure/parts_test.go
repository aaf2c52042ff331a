package measure

import (
	"math"
	"testing"

	"github.com/marshalbench/marshalbench/internal/stats"
)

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
