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

const mostCPU, mostGoroutines = 1024, 10_000

// conditionFlags say under what load, and for what besides time, to measure.
type conditionFlags struct {
	cpus, goroutines, gc []string
	memory               bool
	profile              string
}

func (f *conditionFlags) registerLoad(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&f.goroutines, "goroutines", nil, "`COUNTS` of concurrent callers, such as 1,5,10")
	cmd.Flags().StringSliceVar(&f.cpus, "cpu", nil, "`VALUES` of GOMAXPROCS (default 1, or with --goroutines all cores)")
}

func (f *conditionFlags) register(cmd *cobra.Command) {
	f.registerLoad(cmd)
	cmd.Flags().StringSliceVar(&f.gc, "gc", nil, "collector `SETTINGS`: default, each, gogc=400, limit=256MB, live=50MB")
	cmd.Flags().BoolVar(&f.memory, "memory", false, "also measure memory, and show start-up and streaming")
	cmd.Flags().StringVar(&f.profile, "profile", "", "write CPU and heap profiles into `DIR`")
}

// apply needs the directory and the limits to be set.
func (f conditionFlags) apply(o *run.Options) error {
	goroutines, err := parseCounts("--goroutines", f.goroutines, 1, mostGoroutines)
	if err != nil {
		return err
	}
	cores := 1
	if len(f.goroutines) > 0 {
		cores = parallel.Cores()
	}
	cpus, err := parseCounts("--cpu", f.cpus, cores, mostCPU)
	if err != nil {
		return err
	}
	if len(f.gc) == 0 {
		f.gc = []string{result.DefaultGC}
	}
	if o.Conditions, err = measure.Conditions(cpus, goroutines, f.gc); err != nil {
		return err
	}
	for _, c := range o.Conditions {
		if c.Collector.Live >= o.Limits.Memory {
			return fmt.Errorf("--gc %s does not fit into the %s that a worker may take; raise --memory-limit", c.GC, units.Size(float64(o.Limits.Memory)))
		}
	}
	o.Latency = len(f.goroutines)+len(f.cpus) > 0 || len(o.Conditions) > 1 || o.Conditions[0].Condition != result.Plain()
	o.Memory, o.Profile = f.memory, f.profile
	if f.profile != "" {
		if err := canFill(sample.Resolve(o.Dir, f.profile)); err != nil {
			return fmt.Errorf("--profile %s: %w; name a directory that you can write to", f.profile, err)
		}
	}
	return nil
}

func parseCounts(flag string, texts []string, unset, most int) ([]int, error) {
	if len(texts) == 0 {
		return []int{unset}, nil
	}
	var counts []int
	for _, text := range texts {
		n, err := strconv.Atoi(strings.TrimSpace(text))
		if err != nil || n < 1 || n > most {
			return nil, fmt.Errorf("%s %q: give whole numbers from 1 to %d, as in %[1]s 1,4", flag, text, most)
		}
		counts = append(counts, n)
	}
	return counts, nil
}

// canFill finds out whether a directory can be made and written to, and leaves nothing behind.
func canFill(dir string) error {
	temp, err := os.MkdirTemp(dir, ".marshalbench-")
	if parent := filepath.Dir(dir); errors.Is(err, fs.ErrNotExist) && parent != dir {
		return canFill(parent)
	} else if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return os.Remove(temp)
}
