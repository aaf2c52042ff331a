package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/suggest"
)

// runFlags are the flags of every command that builds workers.
type runFlags struct {
	libs, codecs, ops []string
	probes            bool
	repro             string
	tags              string
	seed              uint64
	time, timeout     time.Duration
	memoryLimit       string
	samples           sampleFlags
	conditions        conditionFlags
	swap              swapFlag
	output            outputFlags
}

func (f *runFlags) register(cmd *cobra.Command) {
	f.registerCommon(cmd)
	cmd.Flags().BoolVar(&f.probes, "probes", true, "also try inputs that the samples lack")
	f.swap.register(cmd)
}

// registerCommon leaves out what only a comparison with encoding/json has.
func (f *runFlags) registerCommon(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringSliceVar(&f.libs, "libs", nil, "candidates as `IDS` such as goccy,sonic/std@v1.15.4, or all")
	flags.StringArrayVar(&f.codecs, "codec", nil, "your own candidate: a `PKG.Name` with Marshal and Unmarshal; repeatable")
	flags.StringSliceVar(&f.ops, "ops", []string{"decode", "encode"}, "`OPS` to run; also stream-decode, stream-encode")
	f.samples.register(cmd)
	f.output.register(cmd)
	flags.StringVar(&f.tags, "tags", "", "build `TAGS`, separated by commas")
	registerSeed(cmd, &f.seed)
	flags.DurationVar(&f.timeout, "timeout", 10*time.Second, "how long one call may take before it counts as a hang")
	flags.StringVar(&f.memoryLimit, "memory-limit", "4GB", "the most memory that one worker may take, as a `SIZE`")
}

func (f *runFlags) registerMeasuring(cmd *cobra.Command) {
	cmd.Flags().DurationVar(&f.time, "time", time.Second, "measuring time for each candidate and operation")
	f.conditions.register(cmd)
}

func registerSeed(cmd *cobra.Command, seed *uint64) {
	cmd.Flags().Uint64Var(seed, "seed", 1, "seed for all that is random")
}

// selection returns what --libs and --ops ask for.
func (f *runFlags) selection() ([]catalog.Candidate, []result.Op, error) {
	candidates, err := catalog.Select(f.libs)
	if err != nil {
		return nil, nil, err
	}
	ops, err := parseOps(f.ops)
	return candidates, ops, err
}

func parseOps(names []string) ([]result.Op, error) {
	var known []string
	for _, op := range wire.Ops() {
		known = append(known, string(op))
	}
	advice := "use any of " + strings.Join(known, ", ")
	if len(names) == 0 {
		return nil, errors.New("--ops is empty; " + advice)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("unknown operation %q%s", name, suggest.HintOr(name, known, advice))
		}
	}
	return slices.DeleteFunc(wire.Ops(), func(op result.Op) bool { return !slices.Contains(names, string(op)) }), nil
}
