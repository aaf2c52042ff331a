package run

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/marshalbench/marshalbench/internal/benchmark"
	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/lists"
	"github.com/marshalbench/marshalbench/internal/suggest"
	"github.com/marshalbench/marshalbench/internal/units"
)

// BenchOptions say which of the user's benchmarks try compares. The zero value asks for none.
type BenchOptions struct {
	Pattern benchmark.Pattern
	// GoTestArgs are the user's arguments for go test.
	GoTestArgs []string
}

// planBenchmarks finds the benchmarks to compare. The job is nil if none were asked for.
// It builds nothing, so a mistake in the pattern or the flags can be reported before the tests run.
func (a *preparedTrial) planBenchmarks(ctx context.Context, o Options, b BenchOptions) (*benchmark.Job, error) {
	if b.Pattern.String() == "" {
		return nil, nil
	}
	args, err := benchmark.ParseArgs(a.tests.GoFlags(), b.GoTestArgs)
	if err != nil {
		return nil, err
	}
	packages, err := a.tests.WithTestFiles(ctx)
	if err != nil {
		return nil, err
	}
	job := &benchmark.Job{Pattern: b.Pattern, Args: args, Progress: o.Progress}
	var all []string
	for _, p := range packages {
		functions := benchmark.Functions(p.Files)
		all = append(all, functions...)
		if matching := lists.Filter(functions, b.Pattern.Matches); len(matching) > 0 {
			job.Packages = append(job.Packages, a.benchmarkPackage(p, matching, args.BuildFlags))
		}
	}
	if len(job.Packages) == 0 {
		return nil, noBenchmarkError(b.Pattern.String(), lists.Distinct(all))
	}
	return job, nil
}

func (a *preparedTrial) benchmarkPackage(p build.TestPackage, functions, buildFlags []string) benchmark.Package {
	return benchmark.Package{
		ImportPath: p.ImportPath,
		Functions:  functions,
		Build: func(ctx context.Context, swapped bool) (benchmark.Binary, error) {
			binary, err := a.tests.BuildForBenchmarks(ctx, p, swapped, buildFlags)
			if err != nil {
				return benchmark.Binary{}, err
			}
			return benchmark.Binary{Run: binary.Run, LacksOtherLibrary: binary.LacksOtherLibrary}, nil
		},
	}
}

// noBenchmarkError is for a pattern that matches none of the functions.
func noBenchmarkError(pattern string, functions []string) error {
	if len(functions) == 0 {
		return errors.New("--bench: these packages have no benchmarks; leave it out, or time a type with marshalbench bench")
	}
	names := lists.Map(functions, func(name string) string { return strings.TrimPrefix(name, "Benchmark") })
	hint := suggest.HintOr(strings.TrimPrefix(pattern, "Benchmark"), names, "the packages have "+units.List(functions, 5))
	return fmt.Errorf("--bench %q matches no benchmark%s", pattern, hint)
}
