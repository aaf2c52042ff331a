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

type checkFlags struct {
	runFlags
	strict bool
	// accept has the paths of results whose findings the user has reviewed.
	accept []string
}

func (a App) checkCommand() *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use:   "check [TYPE] SAMPLE...",
		Short: "Check that candidates agree with encoding/json",
		Long: "Check that each candidate gives the same results as encoding/json, on your samples and on\n" +
			"probes made from them and from your type. The exit status is 1 if one differs or fails.\n\n" +
			argumentsHelp + noTypeHelp,
		Example: `  marshalbench check ./internal/model.Span testdata/
  marshalbench check --libs goccy -o reviewed.json --repro repro/ ./api.Plan plans.jsonl
  marshalbench check --libs goccy --accept reviewed.json ./api.Plan plans.jsonl`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.runCheck(cmd, args, flags)
		},
	}
	flags.register(cmd)
	flags.conditions.registerConcurrency(cmd)
	cmd.Flags().BoolVar(&flags.strict, "strict", false,
		"also fail on other bytes, and on a candidate that cannot be compared")
	cmd.Flags().StringArrayVar(&flags.accept, "accept", nil,
		"pass the findings in `RESULT.json`, which you have reviewed; repeatable")
	cmd.Flags().StringVar(&flags.reproDir, "repro", "", "write a Go test for each finding into `DIR`")
	a.registerInference(cmd, &flags.samples)
	return cmd
}

func (a App) runCheck(cmd *cobra.Command, args []string, flags checkFlags) error {
	reviewed, err := readReviewed(cmd, flags.accept)
	if err != nil {
		return err
	}
	// Findings must be marked as accepted before execute writes the reports.
	runAndAccept := func(ctx context.Context, options run.Options) (*result.Result, error) {
		r, err := run.Run(ctx, options)
		if r == nil {
			return nil, err
		}
		for _, earlier := range reviewed {
			decide.Accept(r, earlier)
		}
		return r, err
	}
	r, err := a.execute(cmd, flags.runFlags, a.userWorkloads(cmd, args, flags.runFlags), runAndAccept)
	if err != nil {
		return err
	}
	return checkStatus(r, flags.strict)
}

// readReviewed reads the results that --accept names.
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
	if c := decide.Undecided(r, strict); c != nil {
		return fmt.Errorf("%s is %s, and --strict passes only what was compared", c.Candidate, c.Samples)
	}
	return nil
}
