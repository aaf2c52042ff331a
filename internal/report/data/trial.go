package data

import (
	"encoding/csv"
	"fmt"
	"io"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/compose"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// WriteTrialCSV writes a line for each of a trial's benchmarks. One that was not timed has only the reason.
func WriteTrialCSV(out io.Writer, t *result.Trial) error {
	header := []string{
		"package", "benchmark", "cpu", "candidate", "outcome", "speedup", "speedup_low", "speedup_high", "tied",
		"ns_per_op_before", "ns_per_op_after", "bytes_per_op_before", "bytes_per_op_after",
		"allocs_per_op_before", "allocs_per_op_after", "untimed", "libraries_differ",
	}
	lines := [][]string{header}
	add := func(pkg, name string, rec record) {
		rec.text("package", pkg)
		rec.text("benchmark", name)
		rec.text("candidate", t.Candidate.ID.String())
		rec.text("outcome", string(t.Outcome))
		lines = append(lines, lists.Map(header, func(column string) string { return rec[column] }))
	}
	for _, b := range t.Benchmarks {
		rec := record{}
		rec.count("cpu", int64(b.CPU))
		rec.interval("speedup", &b.Speedup)
		rec.flag("tied", b.Tied)
		rec.flag("libraries_differ", b.LibrariesDiffer)
		rec.cost("before", b.Before.BenchmarkCost)
		rec.cost("after", b.After.BenchmarkCost)
		add(b.Package, b.Name, rec)
	}
	for _, u := range t.Untimed {
		rec := record{}
		rec.text("untimed", string(u.Reason))
		add(u.Package, u.Name, rec)
	}
	return csv.NewWriter(out).WriteAll(lines)
}

func (rec record) cost(side string, c result.BenchmarkCost) {
	rec.number("ns_per_op_"+side, c.NsPerOp)
	rec.number("bytes_per_op_"+side, c.BytesPerOp)
	rec.number("allocs_per_op_"+side, c.AllocsPerOp)
}

// WriteTrialGobench writes every run of a trial's benchmarks in Go's benchmark format.
// The names are those that go test prints, and the configuration "side" tells the two apart.
func WriteTrialGobench(out io.Writer, t *result.Trial) error {
	var f benchFile
	f.comment("Compare the sides with: benchstat -col side FILE")
	f.comment(strings.Join(compose.Trial(t).Answer.Sentences, " "))
	for _, inPackage := range lists.GroupBy(t.Benchmarks, func(b result.Benchmark) string { return b.Package }) {
		f.WriteByte('\n')
		f.config("pkg", inPackage[0].Package)
		// benchstat compares with the column that it meets first.
		f.config("side", "before")
		for _, b := range inPackage {
			f.runs(b, b.Before)
		}
		f.config("side", "after")
		for _, b := range inPackage {
			f.runs(b, b.After)
		}
	}
	_, err := io.WriteString(out, f.String())
	return err
}

func (f *benchFile) runs(b result.Benchmark, side result.BenchmarkSide) {
	for _, run := range side.Runs {
		fmt.Fprintf(f, "%s\t%d\t%s ns/op\t%s B/op\t%s allocs/op\n", b.FullName(), run.Iterations,
			units.Exact(run.NsPerOp), units.Exact(run.BytesPerOp), units.Exact(run.AllocsPerOp))
	}
}
