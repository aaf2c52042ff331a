package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/kit/wire"
	"github.com/marshalbench/marshalbench/internal/progress"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/run"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/suggest"
	"github.com/marshalbench/marshalbench/internal/target"
	"github.com/marshalbench/marshalbench/internal/units"
)

// runFlags are the flags of every command that builds workers.
type runFlags struct {
	libs, codecs, ops []string
	tags              string
	seed              uint64
	timeout           time.Duration
	memoryLimit       string
	format            string
	files             []string
}

func (f *runFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringSliceVar(&f.libs, "libs", nil, "candidates as `IDS` such as goccy,sonic/std@v1.15.4, or all")
	flags.StringArrayVar(&f.codecs, "codec", nil, "your own candidate: a `PKG.Name` with Marshal and Unmarshal; repeatable")
	flags.StringSliceVar(&f.ops, "ops", []string{"decode", "encode"}, "`OPS` to run; also stream-decode, stream-encode")
	flags.StringVar(&f.format, "format", "text", "`FORMAT` of standard output: text or json")
	flags.StringArrayVarP(&f.files, "output", "o", nil, "also write `FILE`, in the format of its extension; repeatable")
	flags.StringVar(&f.tags, "tags", "", "build `TAGS`, separated by commas")
	flags.Uint64Var(&f.seed, "seed", 1, "seed for all that is random")
	flags.DurationVar(&f.timeout, "timeout", 10*time.Second, "how long one call may take before it counts as a hang")
	flags.StringVar(&f.memoryLimit, "memory-limit", "4GB", "the most memory that one worker may take, as a `SIZE`")
}

// options turns a command line into a run, and reads the samples.
func (a App) options(cmd *cobra.Command, args []string, f runFlags) (o run.Options, err error) {
	o = run.Options{
		Run:  result.Run{Version: version(), Args: a.Args, Started: time.Now().UTC().Truncate(time.Second), Seed: f.seed},
		Tags: f.tags, Progress: progress.New(a.Stderr),
	}
	if o.Dir, err = workingDir(cmd); err != nil {
		return o, err
	}
	if o.Target, err = parseTarget(cmd.Name(), o.Dir, args); err != nil {
		return o, err
	}
	if o.Candidates, err = catalog.Select(f.libs); err != nil {
		return o, err
	}
	for _, arg := range f.codecs {
		spec, err := target.ParseCodec(arg)
		if err != nil {
			return o, err
		}
		o.Codecs = append(o.Codecs, spec)
	}
	if o.Ops, err = parseOps(f.ops); err != nil {
		return o, err
	}
	if o.Limits.Timeout = f.timeout; f.timeout <= 0 {
		return o, errors.New("--timeout must be more than zero, such as 10s")
	}
	if o.Limits.Memory, err = units.ParseSize(f.memoryLimit); err != nil {
		return o, fmt.Errorf("--memory-limit: %w", err)
	}
	if o.Pins, err = build.ParsePins(a.GoMod, a.GoSum); err != nil {
		return o, err
	}
	o.Samples, err = a.readSamples(cmd.Context(), o.Dir, args[1:])
	return o, err
}

// readSamples gives up when ctx ends, since standard input may never.
func (a App) readSamples(ctx context.Context, dir string, paths []string) (sample.Set, error) {
	var set sample.Set
	done := make(chan error, 1)
	go func() {
		var err error
		set, err = sample.Read(dir, paths, a.Stdin)
		done <- err
	}()
	select {
	case err := <-done:
		return set, err
	case <-ctx.Done():
		return sample.Set{}, ctx.Err()
	}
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

func parseTarget(command, dir string, args []string) (target.Spec, error) {
	usage := fmt.Sprintf("as in: marshalbench %s ./model.Span testdata/", command)
	if len(args) == 0 {
		return target.Spec{}, errors.New("a type and a sample are needed, " + usage)
	}
	if _, err := os.Stat(sample.Resolve(dir, args[0])); err == nil || args[0] == "-" {
		return target.Spec{}, fmt.Errorf("%s is a path, but a type comes first (any, for untyped trees), %s", args[0], usage)
	}
	if len(args) == 1 {
		return target.Spec{}, fmt.Errorf("a sample is needed after the type %s, %s", args[0], usage)
	}
	return target.Parse(args[0])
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
