package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/result"
)

func TestPageIsCurrent(t *testing.T) {
	t.Parallel()
	want, err := render(mustReadRuns(t))
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile(pageFile)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, string(got)); diff != "" {
		t.Errorf("run go generate ./docs/results (-generated +stored):\n%s", diff)
	}
}

// Each case changes one benchmark of a stored result, and expects the page's answer to change with it.
func TestConclusionsFollowTheResults(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		name      string
		run       string
		benchmark string
		// speedups replaces the speed-ups of some candidates. All others become 1×.
		speedups map[string]float64
		// tied has the only two candidates that are tied, if any are.
		tied []string
		// differs is a candidate that no longer matches the samples.
		differs string
		want    string
	}{
		{
			name: "the fastest",
			run:  "jaeger", benchmark: "jaeger/tagmap encode",
			speedups: map[string]float64{"gojay": 4, "goccy": 3},
			want:     "Measured: Yes. gojay reaches 4.00×, and no other candidate in the run is as fast.",
		},
		{
			name: "ahead, but tied",
			run:  "jaeger", benchmark: "jaeger/tagmap encode",
			speedups: map[string]float64{"gojay": 4, "goccy": 3},
			tied:     []string{"gojay", "goccy"},
			want:     "Measured: Too close to call. gojay reaches 4.00×, and is tied with goccy (3.00×).",
		},
		{
			name: "behind some, and tied with another",
			run:  "jaeger", benchmark: "jaeger/tagmap encode",
			speedups: map[string]float64{"gojay": 2, "goccy": 3, "sonic": 5, "easyjson": 4},
			tied:     []string{"gojay", "goccy"},
			want:     "Measured: No. gojay reaches 2.00×, and is slower than sonic (5.00×) and easyjson (4.00×).",
		},
		{
			name: "behind only a candidate whose results differ",
			run:  "jaeger", benchmark: "jaeger/tagmap encode",
			speedups: map[string]float64{"gojay": 2, "goccy": 3},
			differs:  "goccy",
			want:     "Measured: Yes. gojay reaches 2.00×",
		},
		{
			name: "the table marks a candidate whose results differ",
			run:  "jaeger", benchmark: "jaeger/tagmap encode",
			speedups: map[string]float64{"goccy": 3},
			differs:  "goccy",
			want:     "| (3.00× ±0%) |",
		},
		{
			name: "fastjson decodes other values",
			run:  "jaeger", benchmark: "jaeger/default decode",
			differs: "fastjson",
			want:    "Measured: This run does not show that it can",
		},
		{
			name: "Go faster than C++",
			run:  "suite", benchmark: "otio/standard/any decode",
			speedups: map[string]float64{"goccy": 6, "rapidjson": 2},
			want:     "in decoding trees: goccy is 3.00× as fast as rapidjson.",
		},
		{
			name: "Go slower than C++",
			run:  "suite", benchmark: "otio/standard encode",
			speedups: map[string]float64{"goccy": 2, "rapidjson": 6},
			want:     "in encoding structs: goccy takes 3.00× as long as rapidjson.",
		},
		{
			name: "Go tied with C++",
			run:  "suite", benchmark: "otio/standard encode",
			speedups: map[string]float64{"goccy": 2, "rapidjson": 6},
			tied:     []string{"goccy", "rapidjson"},
			want:     "in encoding structs: goccy is tied with rapidjson.",
		},
		{
			name: "slower than the baseline, unless tied with it",
			run:  "suite", benchmark: "otio/nested encode",
			speedups: map[string]float64{
				"goccy": 0.25, "jsoniter/compat": 0.5, "sonic": 0.9, "sonic/std": 2, "segmentio": 2, "jsonv2": 2,
			},
			tied: []string{"sonic", "std"},
			want: "outer call switched, jsoniter/compat (0.50×) and goccy (0.25×) are slower than std.",
		},
		{
			name: "a range of speed-ups",
			run:  "suite", benchmark: "message/medium decode",
			speedups: map[string]float64{"protobuf": 50},
			want:     " to 50.0× | 4.9× to 8.6× |",
		},
	} {
		t.Run(tc.name, func(t *testing.T) {
			t.Parallel()
			runs := mustReadRuns(t)
			b := mustFind(t, runs[tc.run], tc.benchmark)
			replaceTimings(b, tc.speedups, tc.tied)
			if tc.differs != "" {
				b.workload.Check(candidate.Parse(tc.differs)).Samples = result.Differs
			}
			page, err := render(runs)
			if err != nil {
				t.Fatal(err)
			}
			if !strings.Contains(page, tc.want) {
				t.Errorf("the page does not say %q:\n%s", tc.want, page)
			}
		})
	}
}

func TestPageRefusesWhatTheResultsDoNotShow(t *testing.T) {
	t.Parallel()
	rapidjson := candidate.Parse("rapidjson")
	for _, tc := range []struct {
		name   string
		change func(w *result.Workload)
		want   string
	}{
		{
			name:   "a quoted candidate whose results differ",
			change: func(w *result.Workload) { w.Check(rapidjson).Samples = result.Differs },
			want:   "rapidjson does not match the samples of otio/standard decode",
		},
		{
			name:   "two candidates that were not tested for a tie",
			change: func(w *result.Workload) { w.Check(rapidjson).Class = result.Tree },
			want:   "ranks goccy and rapidjson separately",
		},
		{
			name:   "a benchmark that did not run",
			change: func(w *result.Workload) { w.Timings = nil },
			want:   "no timings for otio/standard decode",
		},
	} {
		t.Run(tc.name, func(t *testing.T) {
			t.Parallel()
			runs := mustReadRuns(t)
			tc.change(mustFind(t, runs["suite"], "otio/standard decode").workload)
			if _, err := render(runs); err == nil || !strings.Contains(err.Error(), tc.want) {
				t.Errorf("got the error %v, want one that says %q", err, tc.want)
			}
		})
	}
}

// replaceTimings gives a benchmark's candidates the speed-ups, or else 1×, and ties only those in tied.
func replaceTimings(b benchmark, speedups map[string]float64, tied []string) {
	const baselineNs = 1000
	for _, check := range b.workload.Checks {
		timing := b.timingOf(check.Candidate)
		if timing == nil {
			continue
		}
		id := check.Candidate.String()
		speedup, given := speedups[id]
		if !given {
			speedup = 1
		}
		timing.NsPerOp = baselineNs / speedup
		timing.Speedup = result.Interval{Value: speedup, Low: speedup, High: speedup}
		timing.TiedWith = nil
		for _, other := range tied {
			if other != id && slices.Contains(tied, id) {
				timing.TiedWith = append(timing.TiedWith, candidate.Parse(other))
			}
		}
	}
}

func mustReadRuns(t *testing.T) map[string]storedRun {
	t.Helper()
	runs, err := readRuns()
	if err != nil {
		t.Fatal(err)
	}
	return runs
}

func mustFind(t *testing.T, run storedRun, name string) benchmark {
	t.Helper()
	b, err := run.Benchmark(name)
	if err != nil {
		t.Fatal(err)
	}
	return b
}
