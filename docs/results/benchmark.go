package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/result"
)

// A storedRun is one of the stored results. The template calls the exported methods of
// this type and of benchmark, and gives them candidates' ids as text.
type storedRun struct{ *result.Result }

// A benchmark is one operation on one workload under one condition.
// Its candidates were timed in turns, so their times can be compared.
type benchmark struct {
	name      string
	workload  *result.Workload
	op        result.Op
	condition result.Condition
}

// Benchmark looks up a benchmark by a name such as "tidb/tables decode goroutines=5".
// The name is a workload, an operation, and the settings (cpu, goroutines or gc)
// in which the condition differs from the workload's first one.
func (r storedRun) Benchmark(name string) (benchmark, error) {
	words := strings.Fields(name)
	if len(words) < 2 {
		return benchmark{}, fmt.Errorf("%q does not name a workload and an operation", name)
	}
	i := slices.IndexFunc(r.Workloads, func(w result.Workload) bool { return w.Name == words[0] })
	if i < 0 {
		return benchmark{}, fmt.Errorf("the stored result has no workload %s", words[0])
	}
	workload := &r.Workloads[i]
	b := benchmark{name: name, workload: workload, op: result.Op(words[1]), condition: workload.MainCondition()}
	for _, setting := range words[2:] {
		if err := applySetting(&b.condition, setting); err != nil {
			return benchmark{}, fmt.Errorf("%s: %w", name, err)
		}
	}
	// Every benchmark that ran has a timing of the baseline.
	if b.timingOf(workload.Baseline) == nil {
		return benchmark{}, fmt.Errorf("the stored result has no timings for %s", name)
	}
	return b, nil
}

func applySetting(condition *result.Condition, setting string) error {
	var err error
	key, value, _ := strings.Cut(setting, "=")
	switch key {
	case "cpu":
		condition.CPU, err = strconv.Atoi(value)
	case "goroutines":
		condition.Goroutines, err = strconv.Atoi(value)
	case "gc":
		condition.GC = value
	default:
		err = fmt.Errorf("unknown setting %q; use cpu, goroutines or gc", key)
	}
	return err
}

// Version returns the version at which a candidate ran.
func (r storedRun) Version(id string) string { return r.Candidate(candidate.Parse(id)).Version }

// Documents returns the number of documents in the benchmark's workload.
func (b benchmark) Documents() int { return b.workload.Documents }

// Matches reports whether a candidate ran, and gave the baseline's results on the samples.
func (b benchmark) Matches(id string) bool { return b.matches(candidate.Parse(id)) }

func (b benchmark) matches(id candidate.ID) bool {
	check := b.workload.Check(id)
	return check != nil && check.Samples.Matches()
}

// timingOf returns a candidate's timing, or nil if it was not timed.
func (b benchmark) timingOf(id candidate.ID) *result.Timing {
	return b.workload.TimingAt(id, b.op, b.condition)
}

// Timing returns a candidate's timing, for use in a sentence. It is an error if the
// candidate does not match the samples, because its time is then for different work.
func (b benchmark) Timing(id string) (*result.Timing, error) {
	timing := b.timingOf(candidate.Parse(id))
	if timing == nil {
		return nil, fmt.Errorf("%s has no timing of %s", b.name, id)
	}
	if !b.Matches(id) {
		return nil, fmt.Errorf("%s does not match the samples of %s, so the page cannot quote its time", id, b.name)
	}
	return timing, nil
}

// Speedup returns a candidate's speed-up over the baseline, as in "1.90×".
func (b benchmark) Speedup(id string) (string, error) {
	timing, err := b.Timing(id)
	if err != nil {
		return "", err
	}
	return formatRatio(timing.Speedup.Value), nil
}

// Allocs returns the number of allocations that a candidate makes for one document.
func (b benchmark) Allocs(id string) (string, error) {
	timing, err := b.Timing(id)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%.0f", timing.AllocsPerOp), nil
}

// Size returns how many bytes a candidate reads or writes for one document.
func (b benchmark) Size(id string) (string, error) {
	timing, err := b.Timing(id)
	if err != nil {
		return "", err
	}
	return formatBytes(timing.EncodedBytes), nil
}

// GzipSize is like [benchmark.Size], after gzip.
func (b benchmark) GzipSize(id string) (string, error) {
	timing, err := b.Timing(id)
	if err != nil {
		return "", err
	}
	if timing.GzipBytes == 0 {
		return "", fmt.Errorf("%s has no size after gzip for %s", b.name, id)
	}
	return formatBytes(timing.GzipBytes), nil
}

// SpeedupWithConversion is like [benchmark.Speedup], for a program that converts between its own type and the messages.
func (b benchmark) SpeedupWithConversion(id string) (string, error) {
	timing, err := b.Timing(id)
	if err != nil {
		return "", err
	}
	if timing.WithConversion == nil {
		return "", fmt.Errorf("%s has no time with conversion for %s", b.name, id)
	}
	return formatRatio(timing.WithConversion.Speedup.Value), nil
}

// Memory returns the memory that a candidate took for one pass over the documents.
func (b benchmark) Memory(id string) (result.Memory, error) {
	for _, m := range b.workload.Memory {
		if m.Candidate == candidate.Parse(id) && m.Op == b.op && m.Condition == b.condition {
			return m, nil
		}
	}
	return result.Memory{}, fmt.Errorf("%s has no memory figures of %s", b.name, id)
}
