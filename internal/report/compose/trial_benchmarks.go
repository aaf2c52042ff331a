package compose

import (
	"fmt"
	"slices"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/outline"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// benchmarkSection has a table of the benchmarks that were timed, and lists of the others.
func benchmarkSection(t *result.Trial) outline.Section {
	section := outline.Section{ID: "benchmarks", Title: "Benchmarks"}
	if len(t.Benchmarks) > 0 {
		section.Blocks = append(section.Blocks, benchmarkTable(t.Benchmarks), pageNote(
			"The speed-up is the time before the switch over the time after it, with its 95% interval.",
			"A benchmark is tied if the run cannot tell the two apart.",
			"Time, memory and allocs are for one iteration.",
		))
	}
	for _, list := range []outline.List{
		{Tone: outline.Bad, Title: "Benchmarks that the switch breaks:", Items: untimedItems(t, result.TrialBroken)},
		{Tone: outline.Caution, Title: "Benchmarks that are incomplete:", Items: untimedItems(t, result.TrialIncomplete)},
		{Title: "Benchmarks that are set apart:", Items: untimedItems(t, result.TrialPassed)},
	} {
		if len(list.Items) > 0 {
			section.Blocks = append(section.Blocks, list)
		}
	}
	return section
}

// benchmarkTable has a group of rows for each package.
func benchmarkTable(all []result.Benchmark) outline.Table {
	table := outline.Table{Columns: slices.Concat(
		textColumns("benchmark"),
		figureColumns("before", "after", "speed-up"),
		textColumns(""),
		figureColumns("memory", "allocs"),
	)}
	// As a rule all have the same GOMAXPROCS, and the suffix for it would say nothing.
	showCPU := slices.ContainsFunc(all, func(b result.Benchmark) bool { return b.CPU != all[0].CPU })
	for _, inPackage := range lists.GroupBy(all, func(b result.Benchmark) string { return b.Package }) {
		group := outline.Group{Title: inPackage[0].Package}
		for _, b := range inPackage {
			name := b.Name
			if showCPU {
				name = b.FullName()
			}
			group.Rows = append(group.Rows, outline.Row{Cells: []outline.Cell{
				{Text: shortBenchmarkName(name)},
				figureCell(b.Before.NsPerOp, units.Time),
				figureCell(b.After.NsPerOp, units.Time),
				ratioCell(&b.Speedup),
				speedChangeCell(b),
				beforeAndAfterCell(b.Before.BytesPerOp, b.After.BytesPerOp, units.Size),
				beforeAndAfterCell(b.Before.AllocsPerOp, b.After.AllocsPerOp, allocations),
			}})
		}
		table.Add(group)
	}
	return table
}

// shortBenchmarkName leaves out the prefix that all names have, as benchstat does.
func shortBenchmarkName(name string) string {
	short := strings.TrimPrefix(name, "Benchmark")
	if short == "" {
		return name
	}
	return short
}

func speedChangeCell(b result.Benchmark) outline.Cell {
	switch {
	case b.Tied:
		return outline.Cell{Text: "tied", Tone: outline.Faint}
	case b.Speedup.Value > 1:
		return outline.Cell{Text: "faster", Tone: outline.Good}
	}
	return outline.Cell{Text: "slower", Tone: outline.Bad}
}

// beforeAndAfterCell shows two figures, as in "12 → 3", or one if they read the same.
func beforeAndAfterCell(before, after float64, show func(float64) string) outline.Cell {
	cell := figureCell(after, show)
	if show(before) != cell.Text {
		cell.Text = show(before) + " → " + cell.Text
	}
	return cell
}

// untimedItems lists the untimed benchmarks that lead to an outcome. The first few come with their output.
func untimedItems(t *result.Trial, outcome result.TrialOutcome) []outline.Item {
	const withOutput = 2
	var items []outline.Item
	for i, u := range t.UntimedWith(outcome) {
		name := strings.TrimSpace(u.Package + " " + u.Name)
		item := outline.Item{Text: name + ": " + untimedReason(u.Reason), Detail: i >= mostListed}
		if i < withOutput && !testsShowBuildError(t, u) {
			item.Items = outputItems(u.Output)
		}
		items = append(items, item)
	}
	return items
}

// testsShowBuildError reports whether the section on tests has already said why a package does not build.
func testsShowBuildError(t *result.Trial, u result.UntimedBenchmark) bool {
	listed := slices.Clone(t.AlreadyFailed)
	for _, group := range t.Broken {
		listed = append(listed, group.Tests...)
	}
	isPackage := func(test result.Test) bool { return test.Package == u.Package && test.Name == "" }
	return u.Name == "" && slices.ContainsFunc(listed, isPackage)
}

func untimedReason(reason result.UntimedReason) string {
	switch reason {
	case result.BenchmarkBroken:
		return "fails with the swap"
	case result.BenchmarkBuildBroken:
		return "does not build with the swap"
	case result.BenchmarkFailedMoreOften:
		return "failed more often with the swap, which may be chance"
	case result.BenchmarkTimedOutBefore:
		return "timed out without the swap; raise --timeout if it is only slow"
	case result.BenchmarkTimedOutAfter:
		return "timed out with the swap; raise --timeout if it is only slow"
	case result.BenchmarkOnlyBefore:
		return "is skipped or does not run with the swap"
	case result.BenchmarkOnlyAfter:
		return "runs only with the swap"
	case result.BenchmarkAlreadyFailed:
		return "fails without the swap"
	case result.BenchmarkSkipped:
		return "is skipped"
	case result.BenchmarkNoTime:
		return "reports a time in too few runs"
	}
	return string(reason)
}

// benchmarkConclusion sums the benchmarks up. It is empty if none were asked for.
func benchmarkConclusion(t *result.Trial) []string {
	var sentences []string
	switch {
	case len(t.Benchmarks) > 0:
		sentences = append(sentences, benchmarkTally(t.Benchmarks))
	case t.BenchPattern != "" && len(t.Untimed) == 0:
		sentences = append(sentences, "No sub-benchmark matches --bench "+t.BenchPattern+".")
	}
	if uneven := lists.Filter(t.Benchmarks, func(b result.Benchmark) bool { return b.LibrariesDiffer }); len(uneven) > 0 {
		sentences = append(sentences, differentLibrariesCaveat(uneven))
	}
	packages := len(lists.Filter(t.Untimed, func(u result.UntimedBenchmark) bool { return u.Name == "" }))
	if named := len(t.Untimed) - packages; named > 0 {
		sentences = append(sentences, units.Count(named, "benchmark")+" could not be timed.")
	}
	if packages > 0 {
		sentences = append(sentences, "The benchmarks of "+units.Count(packages, "package")+" could not be built.")
	}
	return sentences
}

// differentLibrariesCaveat is for the benchmarks whose two binaries do not have the same libraries.
func differentLibrariesCaveat(benchmarks []result.Benchmark) string {
	packages := lists.Distinct(lists.Map(benchmarks, func(b result.Benchmark) string { return b.Package }))
	return "The speed-ups in " + units.List(packages, 3) + " may be far off: a library could be linked into only one side, " +
		"and what it allocates at start-up can slow even code that does no JSON."
}

// benchmarkTally returns a sentence such as "Benchmarks with the switch: 2 faster (1.20× to 3.41×), 1 tied."
func benchmarkTally(all []result.Benchmark) string {
	speedups := map[string][]float64{}
	for _, b := range all {
		change := speedChangeCell(b).Text
		speedups[change] = append(speedups[change], b.Speedup.Value)
	}
	var parts []string
	for _, change := range []string{"faster", "slower"} {
		if values := speedups[change]; len(values) > 0 {
			ends := lists.Distinct([]string{times(slices.Min(values)), times(slices.Max(values))})
			parts = append(parts, fmt.Sprintf("%d %s (%s)", len(values), change, strings.Join(ends, " to ")))
		}
	}
	if tied := len(speedups["tied"]); tied > 0 {
		parts = append(parts, fmt.Sprintf("%d tied", tied))
	}
	return "Benchmarks with the switch: " + strings.Join(parts, ", ") + "."
}
