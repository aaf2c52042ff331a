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
	at                   string
	skipInvalid, compact bool
	// mayInfer is set for a command that can do without a TYPE.
	mayInfer bool
}

func (f *sampleFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.at, "at", "", "take each document from a JSON `POINTER` such as /result")
	cmd.Flags().BoolVar(&f.skipInvalid, "skip-invalid", false, "leave out what is not JSON, and count it")
	cmd.Flags().BoolVar(&f.compact, "compact", false, "drop the indentation of the documents")
}

// readSamples gives up when ctx ends, since standard input may never.
func (a App) readSamples(ctx context.Context, dir string, paths []string, f sampleFlags) (sample.Set, error) {
	var set sample.Set
	done := make(chan error, 1)
	go func() {
		var err error
		set, err = sample.Read(paths, sample.Options{
			Dir: dir, Stdin: a.Stdin, At: f.at, SkipInvalid: f.skipInvalid, Compact: f.compact, Limits: sample.DefaultLimits(),
		})
		done <- err
	}()
	select {
	case err := <-done:
		collectSooner(set.Bytes())
		return set, err
	case <-ctx.Done():
		return sample.Set{}, ctx.Err()
	}
}

// collectSooner keeps garbage from doubling the memory of large samples. They
// have no pointers, so the extra collections cost next to nothing.
func collectSooner(samples int64) {
	const large, percent = 8e6, 20
	if samples >= large && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}
