package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/measure"
	"github.com/marshalbench/marshalbench/internal/progress"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/run"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/target"
	"github.com/marshalbench/marshalbench/internal/units"
)

// A workloadLoader returns a command's workloads. Relative paths start at dir.
type workloadLoader func(dir string) ([]run.Workload, error)

// A runner does the long part of a command. Like [run.Run], it may return a partial
// result together with an error.
type runner func(context.Context, run.Options) (*result.Result, error)

// execute validates the flags, loads the workloads, calls start, and writes the reports.
// All input and output is checked before start is called. A partial result is
// reported too, and returned with its error.
func (a App) execute(cmd *cobra.Command, flags runFlags, load workloadLoader, start runner) (*result.Result, error) {
	options, err := a.runOptions(cmd, flags)
	if err != nil {
		return nil, err
	}
	options.Workloads, err = load(options.Dir)
	if err != nil {
		return nil, err
	}
	// All workloads of a command read the same files.
	sampleFiles := options.Workloads[0].Samples.Files
	outputs, err := a.prepareOutputs(flags.output, options.Dir, sampleFiles)
	if err != nil {
		return nil, err
	}

	r, runErr := start(cmd.Context(), options)
	if r == nil {
		if errors.Is(runErr, context.Canceled) && len(flags.output.files) > 0 {
			return nil, errors.New("interrupted before anything was checked, so no file was written")
		}
		return nil, runErr
	}
	if err := outputs.writeResult(r); err != nil {
		return nil, err
	}
	return r, runErr
}

// runOptions validates the flags and returns the options of a run, except for its workloads.
func (a App) runOptions(cmd *cobra.Command, flags runFlags) (run.Options, error) {
	dir, err := workingDir(cmd)
	if err != nil {
		return run.Options{}, err
	}
	reproDir, err := resolveEmptyDir(dir, "--repro", flags.reproDir)
	if err != nil {
		return run.Options{}, err
	}
	swap, err := flags.swap.parse()
	if err != nil {
		return run.Options{}, err
	}
	options := run.Options{
		Run: result.Run{
			Version: version(),
			Args:    a.Args,
			Started: time.Now().UTC().Truncate(time.Second),
			Seed:    flags.seed,
		},
		Dir:      dir,
		Repro:    reproDir,
		Swap:     swap,
		Tags:     flags.tags,
		Probes:   flags.probes,
		Redact:   flags.output.redact,
		Progress: progress.New(a.Stderr),
	}

	for _, arg := range flags.codecs {
		codec, err := target.ParseCodec(arg)
		if err != nil {
			return run.Options{}, err
		}
		options.Codecs = append(options.Codecs, codec)
	}
	baseline, err := flags.parseBaseline()
	if err != nil {
		return run.Options{}, err
	}
	options.BaselineCodec = baseline.codec
	if err := flags.applyLimits(cmd, &options); err != nil {
		return run.Options{}, err
	}
	if err := flags.conditions.apply(&options); err != nil {
		return run.Options{}, err
	}
	options.Pins, err = build.ParsePins(a.GoMod, a.GoSum)
	if err != nil {
		return run.Options{}, err
	}
	return options, nil
}

// applyLimits validates --time, --timeout and --memory-limit, and stores them in options.
func (f runFlags) applyLimits(cmd *cobra.Command, options *run.Options) error {
	// A command without --time leaves it at zero, which means that nothing is timed.
	if f.time < 0 && f.timeIsOptional {
		return errors.New("--time cannot be negative; use a time such as 1s, or 0 to check without timing")
	}
	if f.time <= 0 && cmd.Flags().Changed("time") && !f.timeIsOptional {
		return errors.New("--time must be more than zero, such as 1s; to check without timing, use marshalbench check")
	}
	if f.timeout <= 0 {
		return errors.New("--timeout must be more than zero, such as 10s")
	}
	memory, err := units.ParseSize(f.memoryLimit)
	if err != nil {
		return fmt.Errorf("--memory-limit: %w", err)
	}
	options.Time = f.time
	if f.time > 0 && !cmd.Flags().Changed("time") {
		options.Precision = measure.DefaultPrecision
		options.NoisyTime = noisyTimeFactor * f.time
	}
	options.Limits.Timeout = f.timeout
	options.Limits.Memory = memory
	return nil
}

// resolveEmptyDir returns the directory that a flag names, or "" without the flag.
// The directory must be new or empty.
func resolveEmptyDir(dir, flag, name string) (string, error) {
	if name == "" {
		return "", nil
	}
	path := sample.Resolve(dir, name)
	entries, err := os.ReadDir(path)
	isNew := errors.Is(err, os.ErrNotExist)
	isEmpty := err == nil && len(entries) == 0
	if !isNew && !isEmpty {
		return "", fmt.Errorf("%s %s: name a directory that is new or empty, so that nothing is overwritten", flag, name)
	}
	return path, nil
}

// splitAtDash returns the arguments before "--", and those after it, which are for go test.
func splitAtDash(cmd *cobra.Command, args []string) (own, goTestArgs []string) {
	dash := cmd.ArgsLenAtDash()
	if dash < 0 {
		return args, nil
	}
	return args[:dash], args[dash:]
}

// workingDir returns the directory that relative paths start at: the one that -C names,
// or else the current one.
func workingDir(cmd *cobra.Command) (string, error) {
	flagValue, err := cmd.Flags().GetString("dir")
	if err != nil {
		return "", err
	}
	current, err := os.Getwd()
	if err != nil {
		return "", err
	}
	if flagValue == "" {
		return current, nil
	}

	// Follow symbolic links, as go -C does by changing into the directory.
	dir, err := filepath.EvalSymlinks(sample.Resolve(current, flagValue))
	if err != nil || !isDir(dir) {
		return "", fmt.Errorf("-C %s: there is no such directory", flagValue)
	}
	return dir, nil
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
