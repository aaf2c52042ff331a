package cost

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/pprof/profile"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

func TestAFigureThatOneRunLacksIsLeftOut(t *testing.T) {
	collector := &wire.Collector{Before: 5, After: 5}
	got := summarizeFootprints([]wire.Footprint{
		{Retained: 30, Resident: 9, Collector: collector}, {Retained: 10, Collector: collector},
		{Retained: 20, Resident: 9, Collector: collector},
	})
	footprint := func(n int64) result.Footprint {
		return result.Footprint{RetainedBytes: n, PeakHeapBytes: n, Collections: new(0)}
	}
	want := result.Memory{Footprint: footprint(20), Low: footprint(10), High: footprint(30), Runs: 3}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestWhenAFirstCallIsRepaid(t *testing.T) {
	const baselineNs = 10_000
	tests := []struct {
		id string
		// The first call takes extra longer than the nsPerCall of later ones.
		nsPerCall       float64
		extra           time.Duration
		wantRepaidAfter *int64
		wantCostly      bool
	}{
		{id: "std", nsPerCall: baselineNs, extra: time.Millisecond},
		{id: "jit", nsPerCall: 2000, extra: 41 * time.Millisecond, wantRepaidAfter: new(int64(5000)), wantCostly: true},
		{id: "generated", nsPerCall: 5000, wantRepaidAfter: new(int64(0))},
		{id: "tied", nsPerCall: 9900, extra: 2 * time.Millisecond},
		{id: "huge", nsPerCall: 1e9, extra: 50 * time.Millisecond},
	}
	var rows []*startupRow
	for _, test := range tests {
		speedup := result.Interval{Low: 0.9 * baselineNs / test.nsPerCall}
		timing := &result.Timing{NsPerOp: test.nsPerCall, Speedup: speedup}
		later := time.Duration(test.nsPerCall)
		rows = append(rows, &startupRow{
			row:   row{Candidate: Candidate{ID: candidate.Parse(test.id)}, timing: timing},
			calls: []wire.FirstCall{{First: later + test.extra, Later: later}},
		})
	}
	got := compareStartups(rows, candidate.Std())
	for i, test := range tests {
		if !cmp.Equal(got[i].RepaidAfter, test.wantRepaidAfter) || got[i].Costly != test.wantCostly {
			t.Errorf("got %+v, want %+v", got[i], test)
		}
	}
}

func TestOnlyTheUsersMarshalersCountAndEachSampleOnce(t *testing.T) {
	p := new(profile.Profile)
	add := func(count int64, stack ...string) {
		sample := &profile.Sample{Value: []int64{count}}
		for _, name := range stack {
			line := profile.Line{Function: &profile.Function{Name: name}}
			sample.Location = append(sample.Location, &profile.Location{Line: []profile.Line{line}})
		}
		p.Sample = append(p.Sample, sample)
	}
	add(
		4, "strconv.Atoi", "example.com/app%2ev2.(*ID).UnmarshalText",
		"example.com/app.v2/model.(*Span[...]).UnmarshalJSON",
	)
	add(3, "time.(*Time).UnmarshalJSON")
	add(2, "runtime.asyncPreempt", "strconv.Atoi", "example.com/app.v2x.(*T).UnmarshalJSON")
	add(1, "example.com/app%2ev2.Codec.Unmarshal")
	got := summarizeProfile(p, []string{"example.com/app.v2"})
	wantTop := result.Hotspot{Function: "strconv.Atoi", Share: 0.6}
	if got.MarshalerShare != 0.4 || got.Top[0] != wantTop {
		t.Errorf("got %+v", got)
	}
}

func TestASlowCallIsTimedAgainOnlyIfItsStartMayBeCostly(t *testing.T) {
	for call, want := range map[wire.FirstCall]bool{
		{First: 130 * time.Millisecond, Later: 100 * time.Millisecond}: true,
		{First: 250 * time.Millisecond, Later: 100 * time.Millisecond}: false,
		{First: 130 * time.Microsecond, Later: 100 * time.Microsecond}: false,
	} {
		row := startupRow{calls: []wire.FirstCall{call}}
		if got := row.isSettled(); got != want {
			t.Errorf("%+v: got %t, want %t", call, got, want)
		}
	}
}
