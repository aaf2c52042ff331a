package cli

import (
	"context"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/sample"
)

// sampleFlags say how samples are read.
type sampleFlags struct {
	at          string
	skipInvalid bool
	compact     bool
	// typeIsOptional is set for a command that can infer its TYPE from the samples.
	typeIsOptional bool
	// areOptional is set for a command that can do with a TYPE alone.
	areOptional bool
}

func (f *sampleFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.at, "at", "", "take each document from a JSON `POINTER` such as /result")
	cmd.Flags().BoolVar(&f.skipInvalid, "skip-invalid", false, "leave out what is not JSON, and count it")
	cmd.Flags().BoolVar(&f.compact, "compact", false, "drop the indentation of the documents")
}

// readSamples reads the documents in the given files and directories. Relative paths start at dir.
func (a App) readSamples(ctx context.Context, dir string, paths []string, flags sampleFlags) (sample.Set, error) {
	options := sample.Options{
		Dir:         dir,
		Stdin:       a.Stdin,
		At:          flags.at,
		SkipInvalid: flags.skipInvalid,
		Compact:     flags.compact,
		Limits:      sample.DefaultLimits(),
	}
	samples, err := readInterruptibly(ctx, func() (sample.Set, error) {
		return sample.Read(paths, options)
	})
	if err != nil {
		return sample.Set{}, err
	}
	tuneGCForSamples(samples.Bytes())
	return samples, nil
}

// readInterruptibly calls read, but stops waiting for it when ctx ends. A read of standard
// input may block forever and cannot be canceled, and Ctrl-C must still end the program.
func readInterruptibly[T any](ctx context.Context, read func() (T, error)) (T, error) {
	type outcome struct {
		value T
		err   error
	}
	done := make(chan outcome, 1)
	go func() {
		value, err := read()
		done <- outcome{value, err}
	}()

	select {
	case o := <-done:
		return o.value, o.err
	case <-ctx.Done():
		var zero T
		return zero, ctx.Err()
	}
}

// tuneGCForSamples makes the host collect garbage more often if the samples are large,
// unless the user has set GOGC. By default the heap would grow to twice their size.
// Samples hold no pointers, so the extra collections cost almost nothing.
func tuneGCForSamples(sampleBytes int64) {
	const (
		largeSampleBytes = 8e6
		gcPercent        = 20
	)
	if sampleBytes >= largeSampleBytes && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
}
