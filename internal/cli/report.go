package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/report"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/sample"
)

func (a App) report() *cobra.Command {
	var flags outputFlags
	cmd := &cobra.Command{
		Use:   "report RESULT.json...",
		Short: "Render a stored result, or set several side by side",
		Long: `Render a result that was stored with -o RESULT.json, or - for standard input. Nothing is run.

Several results are set side by side. Their speed-ups are compared, and never their times,
which say more about the machines. The report says where environments, versions or samples differ.`,
		Example: `  marshalbench report result.json -o report.html
  marshalbench report result.json --redact --format markdown
  marshalbench report amd64.json arm64.json`,
		RunE: func(cmd *cobra.Command, names []string) error {
			if len(names) == 0 {
				return errors.New("a result is needed, which bench -o result.json stores, as in: marshalbench report result.json")
			}
			dir, err := workingDir(cmd)
			if err != nil {
				return err
			}
			all, paths, err := a.readResults(cmd.Context(), dir, names)
			if err != nil {
				return err
			}
			out, err := a.outputs(flags, dir, paths)
			if err != nil {
				return err
			}
			// No run has shown them on standard error.
			out.options.OmitWarnings = false
			if len(all) > 1 {
				return out.compare(all)
			}
			return out.write(all[0].Result)
		},
	}
	flags.register(cmd)
	return cmd
}

func (a App) readResults(ctx context.Context, dir string, names []string) (all []report.Stored, paths []string, err error) {
	for _, name := range names {
		stored := report.Stored{Name: name}
		if name == "-" {
			stored.Name = "standard input"
			stored.Result, err = a.readPipedResult(ctx)
		} else {
			paths = append(paths, sample.Resolve(dir, name))
			stored.Result, err = result.Read(paths[len(paths)-1])
		}
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w", stored.Name, err)
		}
		if all = append(all, stored); (stored.Gate == nil) != (all[0].Gate == nil) {
			return nil, nil, fmt.Errorf("of %s and %s only one is from a gate, whose ratios are against a revision and not "+
				"against encoding/json; report them one at a time", all[0].Name, stored.Name)
		}
	}
	return all, paths, nil
}

// readPipedResult gives up when ctx ends, since standard input may never.
func (a App) readPipedResult(ctx context.Context) (*result.Result, error) {
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = io.ReadAll(a.Stdin)
		done <- err
	}()
	select {
	case err := <-done:
		if err != nil {
			return nil, err
		}
		return result.Parse(data)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
