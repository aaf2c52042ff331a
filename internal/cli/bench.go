package cli

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/run"
)

const argumentsHelp = `TYPE is one of
  PKG.Name     ./internal/model.Span, example.com/api.Plan, './page.Of[Span]'
  PKG:EXPR     './model:map[string]*Span'
  EXPR         '[]Span', in the package of the current directory
  any          untyped trees

SAMPLE is a file, a directory, or - for standard input, and holds one or more JSON values.
Nothing is written into your module.`

func (a App) bench() *cobra.Command {
	var flags runFlags
	var each time.Duration
	cmd := &cobra.Command{
		Use:   "bench TYPE SAMPLE...",
		Short: "Check every candidate, time them, and recommend one",
		Long: "Check that each candidate gives the same results as encoding/json on your samples,\n" +
			"time them in turns, and recommend the fastest that matches.\n\n" + argumentsHelp,
		Example: `  marshalbench bench ./internal/model.Span testdata/
  marshalbench bench --libs all -o result.json './model:[]Span' spans.json
  marshalbench bench --libs goccy@v0.10.5,goccy,std@go1.27.3 ./model.Span span.json
  marshalbench bench --codec ./internal/wire.Codec --ops decode ./model.Span span.json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if each <= 0 {
				return errors.New("--time must be more than zero, such as 1s; to check without timing, use marshalbench check")
			}
			_, err := a.execute(cmd, args, flags, each)
			return err
		},
	}
	flags.register(cmd)
	cmd.Flags().DurationVar(&each, "time", time.Second, "measuring time for each candidate and operation")
	return cmd
}

func (a App) check() *cobra.Command {
	var flags runFlags
	var strict bool
	cmd := &cobra.Command{
		Use:   "check TYPE SAMPLE...",
		Short: "Check that candidates agree with encoding/json",
		Long: "Check that each candidate gives the same results as encoding/json on your samples.\n" +
			"The exit status is 1 if one differs or fails.\n\n" + argumentsHelp,
		Example: `  marshalbench check ./internal/model.Span testdata/
  marshalbench check --libs sonic/std --strict ./api.Plan plans.jsonl`,
		RunE: func(cmd *cobra.Command, args []string) error {
			r, err := a.execute(cmd, args, flags, 0)
			if err == nil && slices.ContainsFunc(r.Workloads[0].Checks, func(c result.Check) bool {
				return c.Samples.Breaks() || strict && c.Samples == result.Equivalent
			}) {
				return errFound
			}
			return err
		},
	}
	flags.register(cmd)
	cmd.Flags().BoolVar(&strict, "strict", false, "also exit 1 if a candidate writes the same JSON in other bytes")
	return cmd
}

// execute refuses whatever it can before the long part starts.
func (a App) execute(cmd *cobra.Command, args []string, flags runFlags, each time.Duration) (*result.Result, error) {
	options, err := a.options(cmd, args, flags)
	if err != nil {
		return nil, err
	}
	options.Time = each
	outputs, err := a.outputs(flags, options)
	if err != nil {
		return nil, err
	}
	r, err := run.Run(cmd.Context(), options)
	if err != nil {
		return nil, err
	}
	if err := outputs.write(r); err != nil {
		return nil, err
	}
	if r.Interrupted {
		return nil, context.Canceled
	}
	return r, nil
}
