package measure

import (
	"math"
	"slices"
	"time"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/stats"
)

// Timings returns a timing for each series that is still running and has enough forks for an
// interval. The caller fills in the sizes of the output.
func Timings(all []*Series) []result.Timing {
	var usable []*Series
	for _, s := range all {
		if s.isRunning() && len(s.forks) >= stats.MinForks {
			usable = append(usable, s)
		}
	}
	timings := []result.Timing{}
	for _, s := range usable {
		timings = append(timings, s.timing(usable))
	}
	return timings
}

// timing summarizes the series, and compares it with the same candidate under other conditions.
func (s *Series) timing(all []*Series) result.Timing {
	// The series may have left before its baseline, and the machine's speed have changed
	// since. So its time follows from the baseline's, and from the forks that they shared.
	speedup := timeRatio(s.baseline, s)
	t := result.Timing{
		Candidate:   s.ID,
		Op:          s.Op,
		Condition:   s.Condition.Condition,
		NsPerOp:     stats.Typical(s.baseline.Forks()) / speedup.Value,
		BytesPerOp:  s.perDocument(s.Bytes),
		AllocsPerOp: s.perDocument(s.Allocs),
		Speedup:     speedup,
		Forks:       s.Forks(),
		Layouts:     min(len(s.layouts), len(s.forks)),
		Collections: s.Collections,
		Latency:     latencyOf(s.Latencies),
	}

	oneGoroutine := s.Condition.Condition
	oneGoroutine.Goroutines = 1
	if other := s.underCondition(oneGoroutine, all); other != nil {
		t.Scaling = new(timeRatio(other, s))
	}
	firstGCSetting := s.Condition.Condition
	firstGCSetting.GC = all[0].Condition.GC
	if other := s.underCondition(firstGCSetting, all); other != nil {
		t.GCCost = new(timeRatio(s, other))
	}
	return t
}

// perDocument divides a total by the number of documents, and rounds it to two decimals.
func (s *Series) perDocument(total float64) float64 {
	return math.Round(100*total/float64(s.Documents)) / 100
}

// underCondition returns the series of the same candidate and operation under another condition.
// It returns nil if there is none, or if c is the series' own condition.
func (s *Series) underCondition(c result.Condition, all []*Series) *Series {
	for _, other := range all {
		if other != s && other.ID == s.ID && other.Op == s.Op && other.Condition.Condition == c {
			return other
		}
	}
	return nil
}

// timeRatio returns how many times as long a took as b.
func timeRatio(a, b *Series) result.Interval {
	r := stats.CompareSamples(a.sample(), b.sample())
	return result.Interval{Value: r.Value, Low: r.Low, High: r.High}
}

func (s *Series) sample() stats.Sample {
	id := s.ID
	if s.RunsBaseline() {
		id = s.baseline.ID
	}
	return SampleOf(id, len(s.layouts), s.Forks())
}

// SampleOf returns a candidate's times, with what says how well they can be compared with another's.
func SampleOf(id candidate.ID, layouts int, times []float64) stats.Sample {
	// All configurations of a library run in one program.
	binary := id
	binary.Config = ""
	binary.Options = ""
	return stats.Sample{Library: id.Name, Binary: binary.String(), Layouts: layouts, Times: times}
}

// Warnings says where a run was too short, and suggests a longer time. SeriesTime is the value
// of --time that the run had.
func Warnings(timings []result.Timing, all []*Series, seriesTime time.Duration) []result.Warning {
	return slices.Concat(noiseWarning(timings, seriesTime), missedCollectionsWarning(all))
}

// noiseWarning returns a warning if the control's time is too far from the baseline's.
func noiseWarning(timings []result.Timing, seriesTime time.Duration) []result.Warning {
	const (
		// noisyError is the control's error above which a run is called noisy.
		noisyError = 0.05
		// targetError is the error that the suggested time aims for.
		targetError = 0.03
		// maxFactor limits the suggested time. Beyond it, a quieter machine is the better cure.
		maxFactor = 16
	)
	controlError, ok := result.ControlError(timings)
	isNoisy := ok && controlError > noisyError
	if !isNoisy {
		return nil
	}
	// An interval narrows with the square root of the time.
	factor := min(controlError*controlError/(targetError*targetError), maxFactor)
	suggested := roundUp(time.Duration(factor * float64(seriesTime)))
	return []result.Warning{{Code: result.Noisy, Args: &result.WarningArgs{Share: controlError, Time: suggested}}}
}

// missedCollectionsWarning returns a warning if the garbage collections of any series were too
// far apart to be timed.
func missedCollectionsWarning(all []*Series) []result.Warning {
	var rows []result.Row
	var longestCycle time.Duration
	for _, s := range all {
		if s.plan.missedCycle > 0 && s.ID != candidate.Control() && s.isRunning() {
			rows = append(rows, result.Row{Candidate: s.ID, Op: s.Op, Condition: s.Condition.Condition})
			longestCycle = max(longestCycle, s.plan.missedCycle)
		}
	}
	if len(rows) == 0 {
		return nil
	}
	args := &result.WarningArgs{Rows: rows, Time: roundUp(longestCycle)}
	return []result.Warning{{Code: result.FewCollections, Args: args}}
}

// roundUp rounds a duration up to 1, 2, 5, 10, 20, 50 … milliseconds.
func roundUp(d time.Duration) time.Duration {
	for decade := time.Millisecond; ; decade *= 10 {
		for _, round := range []time.Duration{decade, 2 * decade, 5 * decade} {
			if round >= d {
				return round
			}
		}
	}
}
