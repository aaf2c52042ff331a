package benchmark

import (
	"maps"
	"slices"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/stats"
)

// A record is what all forks have shown of one benchmark or sub-benchmark.
type record struct {
	name  string
	sides [2]tally
	// hasResults is set if it has printed results, as one with sub-benchmarks does not.
	hasResults bool
	// pairs has the runs of the forks in which both sides passed, by GOMAXPROCS and then by side.
	pairs map[int][2][]result.BenchmarkRun
}

// A tally counts the forks in which a benchmark ended in each way, on one side.
type tally struct {
	count map[status]int
	// worst is the first of the worst endings.
	worst observation
}

// started returns the number of forks in which the benchmark was reached.
func (t tally) started() int {
	return t.count[passed] + t.count[skipped] + t.count[failed] + t.count[timedOut]
}

// add records what the two sides showed in one fork.
func (f *function) add(seen [2][]*observation) {
	var byName [2]map[string]*observation
	for on, observations := range seen {
		byName[on] = map[string]*observation{}
		for _, o := range observations {
			if !slices.ContainsFunc(f.records, func(r *record) bool { return r.name == o.name }) {
				f.records = append(f.records, newRecord(o.name))
			}
			// After a restart, the benchmarks above the one that crashed are seen again.
			if earlier := byName[on][o.name]; earlier == nil || o.status > earlier.status {
				byName[on][o.name] = o
			}
		}
	}
	for _, r := range f.records {
		r.add([2]*observation{byName[before][r.name], byName[after][r.name]})
	}
}

func newRecord(name string) *record {
	return &record{
		name:  name,
		sides: [2]tally{{count: map[status]int{}}, {count: map[status]int{}}},
		pairs: map[int][2][]result.BenchmarkRun{},
	}
}

// add records one fork. A side that did not reach the benchmark is nil.
func (r *record) add(fork [2]*observation) {
	bothPassed := true
	for on, o := range fork {
		bothPassed = bothPassed && o != nil && o.status == passed
		if o == nil {
			continue
		}
		r.hasResults = r.hasResults || o.lines > 0
		r.sides[on].count[o.status]++
		if o.status > r.sides[on].worst.status {
			r.sides[on].worst = *o
		}
	}
	if !bothPassed {
		return
	}
	for cpu, runBefore := range fork[before].runs {
		if runAfter, ok := fork[after].runs[cpu]; ok {
			runs := r.pairs[cpu]
			r.pairs[cpu] = [2][]result.BenchmarkRun{append(runs[before], runBefore), append(runs[after], runAfter)}
		}
	}
}

// timedCPUs returns the values of GOMAXPROCS for which there are enough pairs to compare, in order.
func (r *record) timedCPUs() []int {
	return lists.Filter(slices.Sorted(maps.Keys(r.pairs)), func(cpu int) bool {
		return len(r.pairs[cpu][before]) >= stats.MinForks
	})
}

// problem returns why the benchmark cannot be timed, with the output that shows it. The reason is empty if it can.
func (r *record) problem() (reason result.UntimedReason, output string) {
	b, a := r.sides[before], r.sides[after]
	alwaysFailsAfter := a.count[failed] > 0 && a.count[failed] == a.started()
	failsOnlyAfter := a.count[failed] > 0 && b.count[failed] == 0
	switch {
	case b.count[timedOut] > 0:
		return result.BenchmarkTimedOutBefore, b.worst.output
	case a.count[timedOut] > 0:
		return result.BenchmarkTimedOutAfter, a.worst.output
	case failsOnlyAfter && a.count[failed] > 1,
		alwaysFailsAfter && a.count[failed] > 1 && b.count[failed] <= b.count[passed]:
		return result.BenchmarkBroken, a.worst.output
	case failsOnlyAfter, alwaysFailsAfter && b.count[passed] > 0:
		return result.BenchmarkFailedMoreOften, a.worst.output
	case b.count[failed] > 0:
		return result.BenchmarkAlreadyFailed, b.worst.output
	case b.count[passed] > 0 && a.count[passed] == 0:
		return result.BenchmarkOnlyBefore, a.worst.output
	case b.count[passed] == 0 && a.count[passed] > 0:
		return result.BenchmarkOnlyAfter, b.worst.output
	case b.count[passed] == 0:
		return result.BenchmarkSkipped, b.worst.output
	case r.hasResults && len(r.timedCPUs()) == 0:
		return result.BenchmarkNoTime, ""
	}
	return "", ""
}
