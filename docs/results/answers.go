package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A standing says how one candidate's speed compares with another's.
type standing int

const (
	faster standing = iota
	tied
	slower
)

// standingOf compares a with b by the ties that the run stored. A run looks for ties only among
// candidates of one class that match the samples, so the caller must check that both are such.
func standingOf(a, b *result.Timing) standing {
	switch {
	case slices.Contains(a.TiedWith, b.Candidate):
		return tied
	case a.NsPerOp < b.NsPerOp:
		return faster
	default:
		return slower
	}
}

// rankedTogether reports whether the run tested two candidates for a tie.
func (b benchmark) rankedTogether(id, other candidate.ID) bool {
	if !b.matches(id) || !b.matches(other) {
		return false
	}
	return b.workload.Check(id).Class == b.workload.Check(other).Class
}

// pair returns the timings of two candidates that were ranked together.
func (b benchmark) pair(id, other string) (timing, otherTiming *result.Timing, err error) {
	timing, err = b.Timing(id)
	if err != nil {
		return nil, nil, err
	}
	otherTiming, err = b.Timing(other)
	if err != nil {
		return nil, nil, err
	}
	if !b.rankedTogether(timing.Candidate, otherTiming.Candidate) {
		return nil, nil, fmt.Errorf("%s ranks %s and %s separately, so they may be tied", b.name, id, other)
	}
	return timing, otherTiming, nil
}

// Compare returns a clause that says whether a candidate is faster than another, slower, or tied with it.
func (b benchmark) Compare(id, other string) (string, error) {
	timing, otherTiming, err := b.pair(id, other)
	if err != nil {
		return "", err
	}
	switch standingOf(timing, otherTiming) {
	case faster:
		return fmt.Sprintf("%s is %s as fast as %s", id, timeRatio(otherTiming, timing), other), nil
	case slower:
		return fmt.Sprintf("%s takes %s as long as %s", id, timeRatio(timing, otherTiming), other), nil
	default:
		return fmt.Sprintf("%s is tied with %s", id, other), nil
	}
}

// IsFastest answers, in sentences, whether a candidate is faster than all that were ranked with it.
func (b benchmark) IsFastest(id string) (string, error) {
	timing, err := b.Timing(id)
	if err != nil {
		return "", err
	}
	others := map[standing][]*result.Timing{}
	for _, check := range b.workload.Checks {
		other := b.timingOf(check.Candidate)
		if other != nil && other != timing && b.rankedTogether(timing.Candidate, check.Candidate) {
			s := standingOf(other, timing)
			others[s] = append(others[s], other)
		}
	}

	reached := fmt.Sprintf("%s reaches %s", id, formatRatio(timing.Speedup.Value))
	switch {
	case len(others[faster]) > 0:
		return fmt.Sprintf("No. %s, and is slower than %s.", reached, listWithSpeedups(others[faster])), nil
	case len(others[tied]) > 0:
		return fmt.Sprintf("Too close to call. %s, and is tied with %s.", reached, listWithSpeedups(others[tied])), nil
	default:
		return fmt.Sprintf("Yes. %s, and no other candidate in the run is as fast.", reached), nil
	}
}

// SlowerThanBaseline returns a clause that names those of the ids that are clearly slower than the baseline.
func (b benchmark) SlowerThanBaseline(ids string) (string, error) {
	baseline := b.workload.Baseline.String()
	var found []*result.Timing
	for id := range strings.FieldsSeq(ids) {
		timing, baselineTiming, err := b.pair(id, baseline)
		if err != nil {
			return "", err
		}
		if standingOf(timing, baselineTiming) == slower {
			found = append(found, timing)
		}
	}
	switch len(found) {
	case 0:
		return "none is clearly slower than " + baseline, nil
	case 1:
		return listWithSpeedups(found) + " is slower than " + baseline, nil
	default:
		return listWithSpeedups(found) + " are slower than " + baseline, nil
	}
}

// SpeedupRange returns a candidate's lowest and highest speed-up
// for an operation, among the workloads of a family such as "message".
func (r storedRun) SpeedupRange(id, family, op string) (string, error) {
	var speedups []float64
	for _, w := range r.Workloads {
		if !strings.HasPrefix(w.Name, family+"/") {
			continue
		}
		b, err := r.Benchmark(w.Name + " " + op)
		if err != nil {
			return "", err
		}
		timing, err := b.Timing(id)
		if err != nil {
			return "", err
		}
		speedups = append(speedups, timing.Speedup.Value)
	}
	if len(speedups) == 0 {
		return "", fmt.Errorf("the stored result has no workload of the family %s", family)
	}
	return formatRatio(slices.Min(speedups)) + " to " + formatRatio(slices.Max(speedups)), nil
}

// listWithSpeedups names one or more candidates, fastest first, as in "goccy (3.16×) and sonic (2.48×)".
func listWithSpeedups(timings []*result.Timing) string {
	fastestFirst := slices.SortedFunc(slices.Values(timings), func(a, b *result.Timing) int {
		return cmp.Compare(a.NsPerOp, b.NsPerOp)
	})
	var items []string
	for _, timing := range fastestFirst {
		items = append(items, fmt.Sprintf("%s (%s)", timing.Candidate, formatRatio(timing.Speedup.Value)))
	}
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}
