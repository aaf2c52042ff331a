package cost

import (
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/pprof/profile"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
)

func TestWhatARunCannotTellIsLeftOut(t *testing.T) {
	collector := &wire.Collector{Before: 5, After: 5}
	got := summarize([]wire.Footprint{
		{Retained: 30, Resident: 9, Collector: collector}, {Retained: 10, Collector: collector}, {Retained: 20, Resident: 9, Collector: collector},
	})
	footprint := func(n int64) result.Footprint {
		return result.Footprint{RetainedBytes: n, PeakHeapBytes: n, Collections: new(0)}
	}
	if diff := cmp.Diff(result.Memory{Footprint: footprint(20), Low: footprint(10), High: footprint(30), Runs: 3}, got); diff != "" {
		t.Error(diff)
	}
}

func TestWhenAFirstCallIsRepaid(t *testing.T) {
	start := func(id string, ns float64, extra time.Duration) *starter {
		timing := &result.Timing{NsPerOp: ns, Speedup: result.Interval{Low: 0.9 * 10_000 / ns}}
		return &starter{row: row{Candidate{ID: candidate.Parse(id)}, timing}, calls: []wire.FirstCall{{First: extra + time.Duration(ns), Later: time.Duration(ns)}}}
	}
	got := compareStarts([]*starter{
		start("std", 10_000, time.Millisecond), start("jit", 2000, 41*time.Millisecond),
		start("generated", 5000, 0), start("tied", 9900, 2*time.Millisecond), start("huge", 1e9, 50*time.Millisecond),
	}, candidate.Std())
	for i, want := range []struct {
		repaid *int64
		costly bool
	}{{nil, false}, {new(int64(5000)), true}, {new(int64(0)), false}, {nil, false}, {nil, false}} {
		if !cmp.Equal(got[i].RepaidAfter, want.repaid) || got[i].Costly != want.costly {
			t.Errorf("got %+v, want %+v", got[i], want)
		}
	}
}

func TestOnlyTheUsersMarshalersCountAndEachSampleOnce(t *testing.T) {
	p := new(profile.Profile)
	add := func(count int64, stack ...string) {
		sample := &profile.Sample{Value: []int64{count}}
		for _, name := range stack {
			sample.Location = append(sample.Location, &profile.Location{Line: []profile.Line{{Function: &profile.Function{Name: name}}}})
		}
		p.Sample = append(p.Sample, sample)
	}
	add(4, "strconv.Atoi", "example.com/app%2ev2.(*ID).UnmarshalText", "example.com/app.v2/model.(*Span[...]).UnmarshalJSON")
	add(3, "time.(*Time).UnmarshalJSON")
	add(2, "runtime.asyncPreempt", "strconv.Atoi", "example.com/app.v2x.(*T).UnmarshalJSON")
	add(1, "example.com/app%2ev2.Codec.Unmarshal")
	got := hotspots(p, []string{"example.com/app.v2"})
	if got.MarshalerShare != 0.4 || !slices.Equal(got.Top[:1], []result.Hotspot{{Function: "strconv.Atoi", Share: 0.6}}) {
		t.Errorf("got %+v", got)
	}
}
