package run

import "context"

// BenchOptions say which of the user's benchmarks try compares.
type BenchOptions struct{}

func (a *preparedTrial) addBenchmarks(context.Context, Options, TryOptions) error { return nil }
