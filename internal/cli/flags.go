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

// defaultMemoryLimit is the default of --memory-limit.
const defaultMemoryLimit = "4GB"

// runFlags are the flags of the commands that build workers. A command registers only
// those that it offers, and the others stay zero.
type runFlags struct {
	libs        []string
	baseline    string
	codecs      []string
	ops         []string
	probes      bool
	reproDir    string
	tags        string
	seed        uint64
	time        time.Duration
	timeout     time.Duration
	memoryLimit string
	// timeIsOptional is set for a command in which --time 0 means that nothing is timed.
	timeIsOptional bool

	samples    sampleFlags
	conditions conditionFlags
	swap       swapFlag
	output     outputFlags
}

// register adds the flags of a command that compares libraries with encoding/json on samples.
func (f *runFlags) register(cmd *cobra.Command) {
	f.registerCommon(cmd)
	f.registerProbes(cmd)
	f.swap.register(cmd)
}

// registerCommon adds the flags that gate has too: all but --probes and --swap.
func (f *runFlags) registerCommon(cmd *cobra.Command) {
	f.registerCandidates(cmd)
	f.samples.register(cmd)
	f.output.register(cmd)
	f.registerWorkers(cmd)
}

// registerCandidates adds the flags that say what to run.
func (f *runFlags) registerCandidates(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringSliceVar(&f.libs, "libs", nil, "candidates as `IDS` such as goccy,sonic/std@v1.15.4, or all")
	flags.StringArrayVar(&f.codecs, "codec", nil,
		"your own candidate: a `PKG.Name` with Marshal and Unmarshal; repeatable")
	flags.StringSliceVar(&f.ops, "ops", []string{"decode", "encode"},
		"`OPS` to run; also stream-decode, stream-encode")
}

// registerWorkers adds the flags that say how workers are built and limited.
func (f *runFlags) registerWorkers(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.tags, "tags", "", "build `TAGS`, separated by commas")
	registerSeed(cmd, &f.seed)
	flags.DurationVar(&f.timeout, "timeout", 10*time.Second, "how long one call may take before it counts as a hang")
	flags.StringVar(&f.memoryLimit, "memory-limit", defaultMemoryLimit,
		"the most memory that one worker may take, as a `SIZE`")
}

func (f *runFlags) registerProbes(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.probes, "probes", true, "also try inputs that the samples lack")
}

// registerMeasuring adds --time and the flags that choose conditions.
func (f *runFlags) registerMeasuring(cmd *cobra.Command) {
	f.registerTime(cmd, time.Second, "fixed time per candidate and operation")
	f.conditions.register(cmd)
}

// noisyTimeFactor is how many times its usual bound a very noisy run may take.
const noisyTimeFactor = 3

// registerTime adds --time. Without it, a run adapts to the machine's noise, within bound unless it is very noisy.
func (f *runFlags) registerTime(cmd *cobra.Command, bound time.Duration, usage string) {
	cmd.Flags().DurationVar(&f.time, "time", bound, usage)
	cmd.Flags().Lookup("time").DefValue = "as needed, up to " + (noisyTimeFactor * bound).String()
}

func registerSeed(cmd *cobra.Command, seed *uint64) {
	cmd.Flags().Uint64Var(seed, "seed", 1, "seed for all that is random")
}

// candidatesAndOps returns what --libs and --ops ask for.
func (f *runFlags) candidatesAndOps() ([]catalog.Candidate, []result.Op, error) {
	candidates, err := catalog.Select(f.libs)
	if err != nil {
		return nil, nil, err
	}
	ops, err := parseOps(f.ops)
	if err != nil {
		return nil, nil, err
	}
	return candidates, ops, nil
}

// parseOps returns the named operations in their standard order, each once.
func parseOps(names []string) ([]result.Op, error) {
	known := opNames()
	advice := "use any of " + strings.Join(known, ", ")
	if len(names) == 0 {
		return nil, errors.New("--ops is empty; " + advice)
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("unknown operation %q%s", name, suggest.HintOr(name, known, advice))
		}
	}

	var ops []result.Op
	for _, op := range wire.Ops() {
		if slices.Contains(names, string(op)) {
			ops = append(ops, op)
		}
	}
	return ops, nil
}

// opNames returns the values that --ops accepts.
func opNames() []string {
	var names []string
	for _, op := range wire.Ops() {
		names = append(names, string(op))
	}
	return names
}
