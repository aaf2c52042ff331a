package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/marshalbench/marshalbench/internal/benchmark"
	"github.com/marshalbench/marshalbench/internal/run"
)

// tryBenchFlags are the flags of try that compare the user's benchmarks.
type tryBenchFlags struct{ pattern *pflag.Flag }

func (f *tryBenchFlags) register(cmd *cobra.Command) {
	cmd.Flags().String("bench", "", "also compare your benchmarks that match `REGEXP`; . matches all")
	f.pattern = cmd.Flags().Lookup("bench")
}

// parse returns the options for the benchmarks, and the arguments of go test that remain for the
// tests. A -bench among those stands for --bench, since go test would only run the benchmarks unseen.
func (f tryBenchFlags) parse(goTestArgs []string, patch bool) (run.BenchOptions, []string, error) {
	text, goTestArgs, found := benchmark.CutBenchFlag(goTestArgs)
	if f.pattern.Changed {
		if found && text != f.pattern.Value.String() {
			return run.BenchOptions{}, nil, errors.New("--bench and the -bench after -- differ; give only --bench")
		}
		text = f.pattern.Value.String()
		if text == "" {
			return run.BenchOptions{}, nil, errors.New("--bench needs a pattern; use --bench . for all benchmarks")
		}
	}
	if text == "" {
		return run.BenchOptions{}, goTestArgs, nil
	}
	if patch {
		return run.BenchOptions{}, nil, errors.New("--patch prints a diff and runs no benchmark; leave out it or --bench")
	}
	pattern, err := benchmark.ParsePattern(text)
	if err != nil {
		return run.BenchOptions{}, nil, fmt.Errorf("--bench: %w; use --bench . for all", err)
	}
	return run.BenchOptions{Pattern: pattern, GoTestArgs: goTestArgs}, goTestArgs, nil
}
