package calibration

import (
	"flag"
	"strconv"
	"testing"
	"time"

	"golang.org/x/perf/benchmath"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
)

var plainTime = flag.Duration("plaintime", time.Second, "the -benchtime of each run that BesideBenchstat gives to benchstat")

// runsPerCopy is the least that benchstat's manual recommends.
const runsPerCopy = 10

// A comparison is what one method says about two copies of the same code. The true ratio is 1.
type comparison struct {
	ratio float64
	// significant is set if the method calls the copies different, which is a false alarm.
	significant bool
}

// BenchmarkBesideBenchstat compares two copies of the same code with marshalbench, and with benchstat on
// interleaved runs. The methods take turns, so that they meet the same noise. A default run stops at a
// larger error than benchstat's, so the limit of a tenth applies to the run with --time.
func BenchmarkBesideBenchstat(b *testing.B) {
	tools := buildTools(b)
	tools.compareWithControl(0) // links the layouts
	fixedTime := *plainTime / 2
	methods := []*struct {
		name            string
		compare         func(seed int) comparison
		errors, seconds []float64
		falseAlarms     float64
	}{
		{name: "default", compare: func(seed int) comparison { return tools.compareWithControl(seed) }},
		{name: "fixed", compare: func(seed int) comparison { return tools.compareWithControl(seed, "--time", fixedTime.String()) }},
		{name: "benchstat", compare: func(int) comparison { return tools.compareInterleaved() }},
	}
	for seed := 0; b.Loop(); seed++ {
		for _, m := range methods {
			start := time.Now()
			c := m.compare(seed)
			m.seconds = append(m.seconds, time.Since(start).Seconds())
			m.errors = append(m.errors, percentFromOne(c.ratio))
			if c.significant {
				m.falseAlarms++
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	for _, m := range methods {
		b.ReportMetric(percentile(m.errors, 90), m.name+"-p90-error-%")
		b.ReportMetric(m.falseAlarms, m.name+"-false-alarms")
		b.ReportMetric(percentile(m.seconds, 50), m.name+"-s")
	}
	// An error shrinks with the square root of the time. If ours is the smaller, that is not counted as a gain.
	our, theirs := methods[1], methods[2]
	errorRatio := max(percentile(our.errors, 90)/percentile(theirs.errors, 90), 1)
	timeRatio := percentile(our.seconds, 50) / percentile(theirs.seconds, 50)
	reportAtMost(b, "time/benchstat-for-its-error", timeRatio*errorRatio*errorRatio, 0.1)
}

// compareWithControl runs marshalbench, whose control is a second copy of the baseline.
func (t tools) compareWithControl(seed int, flags ...string) comparison {
	w, _ := t.bench(append(flags, "--libs", "std", "--probes=false", "--ops", "decode", "--seed", strconv.Itoa(seed))...)
	speedup := w.Timing(candidate.Control(), wire.Decode).Speedup
	return comparison{ratio: speedup.Value, significant: speedup.Low > 1 || speedup.High < 1}
}

// compareInterleaved lets the copies take turns, as benchstat's manual recommends.
func (t tools) compareInterleaved() comparison {
	var first, second []float64
	for range runsPerCopy {
		first = append(first, t.plainOnce(t.subjectTest, "Decode", *plainTime).seconds...)
		second = append(second, t.plainOnce(t.subjectTest, "DecodeAgain", *plainTime).seconds...)
	}
	return benchstat(first, second)
}

// benchstat compares two lists of times as the benchstat command does: by their medians, and with the
// Mann-Whitney test.
func benchstat(firstTimes, secondTimes []float64) comparison {
	first := benchmath.NewSample(firstTimes, &benchmath.DefaultThresholds)
	second := benchmath.NewSample(secondTimes, &benchmath.DefaultThresholds)
	statistics := benchmath.AssumeNothing
	test := statistics.Compare(first, second)
	return comparison{
		ratio:       statistics.Summary(first, 0.95).Center / statistics.Summary(second, 0.95).Center,
		significant: test.P < test.Alpha,
	}
}
