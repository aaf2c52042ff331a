package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/run"
	"github.com/marshalbench/marshalbench/internal/sample"
)

func (a App) check() *cobra.Command {
	var flags runFlags
	var strict bool
	var accept []string
	cmd := &cobra.Command{
		Use:   "check [TYPE] SAMPLE...",
		Short: "Check that candidates agree with encoding/json",
		Long: "Check that each candidate gives the same results as encoding/json, on your samples and on\n" +
			"probes made from them and from your type. The exit status is 1 if one differs or fails.\n\n" + argumentsHelp + noTypeHelp,
		Example: `  marshalbench check ./internal/model.Span testdata/
  marshalbench check --libs goccy -o reviewed.json --repro repro/ ./api.Plan plans.jsonl
  marshalbench check --libs goccy --accept reviewed.json ./api.Plan plans.jsonl`,
		RunE: func(cmd *cobra.Command, args []string) error {
			reviewed, err := readReviewed(cmd, accept)
			if err != nil {
				return err
			}
			r, err := a.execute(cmd, flags, a.ownType(cmd, args, flags), func(ctx context.Context, o run.Options) (*result.Result, error) {
				r, err := run.Run(ctx, o)
				for _, earlier := range reviewed {
					if r != nil {
						decide.Accept(r, earlier)
					}
				}
				return r, err
			})
			if err != nil {
				return err
			}
			return checkStatus(r, strict)
		},
	}
	flags.register(cmd)
	flags.conditions.registerLoad(cmd)
	cmd.Flags().BoolVar(&strict, "strict", false, "also fail on other bytes, and on a candidate that cannot be compared")
	cmd.Flags().StringArrayVar(&accept, "accept", nil, "pass the findings in `RESULT.json`, which you have reviewed; repeatable")
	cmd.Flags().StringVar(&flags.repro, "repro", "", "write a Go test for each finding into `DIR`")
	a.registerInference(cmd, &flags.samples)
	return cmd
}

func readReviewed(cmd *cobra.Command, paths []string) ([]*result.Result, error) {
	dir, err := workingDir(cmd)
	if err != nil {
		return nil, err
	}
	var reviewed []*result.Result
	for _, path := range paths {
		r, err := result.Read(sample.Resolve(dir, path))
		if err != nil {
			return nil, fmt.Errorf("--accept %s: %w", path, err)
		}
		reviewed = append(reviewed, r)
	}
	return reviewed, nil
}

// checkStatus returns the error that gives check its exit status.
func checkStatus(r *result.Result, strict bool) error {
	if !decide.Check(r, strict) {
		return errFound
	}
	if c := decide.FirstUncompared(r); c != nil && strict {
		return fmt.Errorf("%s is %s, and --strict passes only what was compared", c.Candidate, c.Samples)
	}
	return nil
}
