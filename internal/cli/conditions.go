package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/measure"
	"github.com/marshalbench/marshalbench/internal/parallel"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/run"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/units"
)

// The largest values that --cpu and --goroutines accept.
const (
	maxCPU        = 1024
	maxGoroutines = 10_000
)

// conditionFlags choose the conditions to measure under, and what to measure besides time.
type conditionFlags struct {
	cpus       []string
	goroutines []string
	gc         []string
	memory     bool
	profileDir string
}

// registerConcurrency adds only --goroutines and --cpu, which also matter when nothing is timed.
func (f *conditionFlags) registerConcurrency(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringSliceVar(&f.goroutines, "goroutines", nil, "`COUNTS` of concurrent callers, such as 1,5,10")
	flags.StringSliceVar(&f.cpus, "cpu", nil, "`VALUES` of GOMAXPROCS (default 1, or with --goroutines all cores)")
}

func (f *conditionFlags) register(cmd *cobra.Command) {
	f.registerConcurrency(cmd)
	flags := cmd.Flags()
	flags.StringSliceVar(&f.gc, "gc", nil, "collector `SETTINGS`: default, each, gogc=400, limit=256MB, live=50MB")
	flags.BoolVar(&f.memory, "memory", false, "also measure memory, and show start-up and streaming")
	flags.StringVar(&f.profileDir, "profile", "", "write CPU and heap profiles into `DIR`")
}

// apply validates the flags and stores them in options, whose Dir and Limits must already be set.
func (f conditionFlags) apply(options *run.Options) error {
	conditions, err := f.parse()
	if err != nil {
		return err
	}
	for _, c := range conditions {
		if c.Collector.Live >= options.Limits.Memory {
			return fmt.Errorf("--gc %s does not fit into the %s that a worker may take; raise --memory-limit",
				c.GC, units.Size(float64(options.Limits.Memory)))
		}
	}
	if f.profileDir != "" {
		if err := checkDirWritable(sample.Resolve(options.Dir, f.profileDir)); err != nil {
			return fmt.Errorf("--profile %s: %w; name a directory that you can write to", f.profileDir, err)
		}
	}

	// Latency is measured whenever the user asks about concurrency or the collector.
	asksForConcurrency := len(f.goroutines) > 0 || len(f.cpus) > 0
	onlyPlain := len(conditions) == 1 && conditions[0].Condition == result.DefaultCondition()
	options.Latency = asksForConcurrency || !onlyPlain
	options.Conditions = conditions
	options.Memory = f.memory
	options.Profile = f.profileDir
	return nil
}

// parse returns the conditions that --cpu, --goroutines and --gc ask for.
func (f conditionFlags) parse() ([]measure.Condition, error) {
	goroutines, err := parseCounts("--goroutines", f.goroutines, 1, maxGoroutines)
	if err != nil {
		return nil, err
	}
	defaultCPU := 1
	if len(f.goroutines) > 0 {
		defaultCPU = parallel.Cores()
	}
	cpus, err := parseCounts("--cpu", f.cpus, defaultCPU, maxCPU)
	if err != nil {
		return nil, err
	}
	gc := f.gc
	if len(gc) == 0 {
		gc = []string{result.DefaultGC}
	}
	return measure.Conditions(cpus, goroutines, gc)
}

// parseCounts parses a flag's values as whole numbers from 1 to maxCount.
func parseCounts(flag string, values []string, defaultCount, maxCount int) ([]int, error) {
	if len(values) == 0 {
		return []int{defaultCount}, nil
	}
	var counts []int
	for _, value := range values {
		n, err := strconv.Atoi(strings.TrimSpace(value))
		if err != nil || n < 1 || n > maxCount {
			return nil, fmt.Errorf("%s %q: give whole numbers from 1 to %d, as in %s 1,4", flag, value, maxCount, flag)
		}
		counts = append(counts, n)
	}
	return counts, nil
}

// checkDirWritable returns an error unless files can be written in dir. If dir does not
// exist yet, it tests the nearest parent that does. It leaves nothing behind.
func checkDirWritable(dir string) error {
	temp, err := os.MkdirTemp(dir, tempPrefix)
	parent := filepath.Dir(dir)
	if errors.Is(err, fs.ErrNotExist) && parent != dir {
		return checkDirWritable(parent)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		// The temporary name in the full error would mean nothing to the user.
		return pathErr.Err
	}
	return os.Remove(temp)
}
