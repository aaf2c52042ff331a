package data

import (
	"fmt"
	"io"
	"strings"

	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/report/compose"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/units"
)

// WriteTrialGobench writes every run of a trial's benchmarks in Go's benchmark format.
// The names are those that go test prints, and the configuration "side" tells the two apart.
func WriteTrialGobench(out io.Writer, t *result.Trial) error {
	var f benchFile
	f.comment("Compare the sides with: benchstat -col side FILE")
	f.comment(strings.Join(compose.Trial(t).Answer.Sentences, " "))
	if len(t.Benchmarks) == 0 {
		f.comment("Nothing was timed.")
	}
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
