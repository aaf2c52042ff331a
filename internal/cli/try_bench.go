package cli

import (
	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/run"
)

// tryBenchFlags are the flags of try that compare the user's benchmarks.
type tryBenchFlags struct{}

func (f *tryBenchFlags) register(*cobra.Command) {}

func (f tryBenchFlags) options() (run.BenchOptions, error) { return run.BenchOptions{}, nil }
