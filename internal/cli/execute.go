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
	"github.com/marshalbench/marshalbench/internal/progress"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/run"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/target"
	"github.com/marshalbench/marshalbench/internal/units"
)

// A loader returns the workloads for the user's directory, and a runner runs them.
type (
	loader func(dir string) ([]run.Workload, error)
	runner func(context.Context, run.Options) (*result.Result, error)
)

// execute refuses whatever it can before the long part starts, and writes the result.
func (a App) execute(cmd *cobra.Command, flags runFlags, load loader, start runner) (*result.Result, error) {
	options, err := a.options(cmd, flags)
	if err != nil {
		return nil, err
	}
	if options.Workloads, err = load(options.Dir); err != nil {
		return nil, err
	}
	outputs, err := a.outputs(flags.output, options.Dir, options.Workloads[0].Samples.Files)
	if err != nil {
		return nil, err
	}
	r, err := start(cmd.Context(), options)
	if r == nil {
		if errors.Is(err, context.Canceled) && len(flags.output.files) > 0 {
			err = errors.New("interrupted before anything was checked, so no file was written")
		}
		return nil, err
	}
	if writeErr := outputs.write(r); writeErr != nil {
		return nil, writeErr
	}
	return r, err
}

// options turns the flags into a run that has no workloads yet.
func (a App) options(cmd *cobra.Command, f runFlags) (o run.Options, err error) {
	o = run.Options{
		Run:  result.Run{Version: version(), Args: a.Args, Started: time.Now().UTC().Truncate(time.Second), Seed: f.seed},
		Tags: f.tags, Probes: f.probes, Redact: f.output.redact, Progress: progress.New(a.Stderr),
	}
	if o.Dir, err = workingDir(cmd); err != nil {
		return o, err
	}
	if f.repro != "" {
		o.Repro = sample.Resolve(o.Dir, f.repro)
		if entries, err := os.ReadDir(o.Repro); len(entries) > 0 || err != nil && !errors.Is(err, os.ErrNotExist) {
			return o, fmt.Errorf("--repro %s: name a directory that is new or empty, so that nothing is overwritten", f.repro)
		}
	}
	if o.Swap, err = f.swap.parse(); err != nil {
		return o, err
	}
	for _, arg := range f.codecs {
		spec, err := target.ParseCodec(arg)
		if err != nil {
			return o, err
		}
		o.Codecs = append(o.Codecs, spec)
	}
	if o.Time = f.time; f.time <= 0 && cmd.Flags().Changed("time") {
		return o, errors.New("--time must be more than zero, such as 1s; to check without timing, use marshalbench check")
	}
	if o.Limits.Timeout = f.timeout; f.timeout <= 0 {
		return o, errors.New("--timeout must be more than zero, such as 10s")
	}
	if o.Limits.Memory, err = units.ParseSize(f.memoryLimit); err != nil {
		return o, fmt.Errorf("--memory-limit: %w", err)
	}
	if err := f.conditions.apply(&o); err != nil {
		return o, err
	}
	o.Pins, err = build.ParsePins(a.GoMod, a.GoSum)
	return o, err
}

func workingDir(cmd *cobra.Command) (string, error) {
	typed, err := cmd.Flags().GetString("dir")
	if err != nil {
		return "", err
	}
	dir, err := os.Getwd()
	if err != nil || typed == "" {
		return dir, err
	}
	// As with go -C, which changes directory, links are followed.
	dir, err = filepath.EvalSymlinks(sample.Resolve(dir, typed))
	if info, statErr := os.Stat(dir); err != nil || statErr != nil || !info.IsDir() {
		return "", fmt.Errorf("-C %s: there is no such directory", typed)
	}
	return dir, nil
}
