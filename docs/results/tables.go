package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/units"
)

// SpeedupTable returns a Markdown table of speed-ups. It has a row for each
// of the ids, which are separated by spaces, and a column for each benchmark.
func (r storedRun) SpeedupTable(ids string, benchmarks ...string) (string, error) {
	return r.table(ids, benchmarks, speedupCell)
}

// MemoryTable is like SpeedupTable, but for the megabytes allocated, retained and at the heap's peak.
func (r storedRun) MemoryTable(ids string, benchmarks ...string) (string, error) {
	return r.table(ids, benchmarks, memoryCell)
}

// A cellFunc returns the text of a table's cell for one benchmark and candidate.
type cellFunc func(b benchmark, id string) (string, error)

func speedupCell(b benchmark, id string) (string, error) {
	timing := b.timingOf(candidate.Parse(id))
	if timing == nil {
		return "", nil
	}
	if timing.Candidate == b.workload.Baseline {
		return units.Time(timing.NsPerOp), nil
	}
	text := formatInterval(timing.Speedup)
	if !b.Matches(id) {
		text = "(" + text + ")"
	}
	return text, nil
}

func memoryCell(b benchmark, id string) (string, error) {
	m, err := b.Memory(id)
	if err != nil {
		return "", err
	}
	return megabytes(m.AllocatedBytes) + " / " + megabytes(m.RetainedBytes) + " / " + megabytes(m.PeakHeapBytes), nil
}

func megabytes(bytes int64) string { return fmt.Sprintf("%.1f", float64(bytes)/1e6) }

func (r storedRun) table(ids string, benchmarks []string, cell cellFunc) (string, error) {
	var columns []benchmark
	titles := []string{"Candidate"}
	for _, name := range benchmarks {
		b, err := r.Benchmark(name)
		if err != nil {
			return "", err
		}
		columns = append(columns, b)
		// Leave out the family, such as "jaeger/", which the section's heading already shows.
		_, title, _ := strings.Cut(name, "/")
		titles = append(titles, title)
	}

	alignments := append([]string{"---"}, slices.Repeat([]string{"--:"}, len(columns))...)
	rows := []string{tableRow(titles), tableRow(alignments)}
	for id := range strings.FieldsSeq(ids) {
		cells := []string{id}
		for _, b := range columns {
			text, err := cell(b, id)
			if err != nil {
				return "", err
			}
			cells = append(cells, text)
		}
		rows = append(rows, tableRow(cells))
	}
	return strings.Join(rows, "\n"), nil
}

func tableRow(cells []string) string { return "| " + strings.Join(cells, " | ") + " |" }
