package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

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

// registerReview adds the flags with which check and audit serve in CI.
func (f *checkFlags) registerReview(cmd *cobra.Command, strictUsage string) {
	cmd.Flags().BoolVar(&f.strict, "strict", false, strictUsage)
	cmd.Flags().StringArrayVar(&f.accept, "accept", nil,
		"pass the findings in `RESULT.json`, which you have reviewed; repeatable")
	cmd.Flags().StringVar(&f.reproDir, "repro", "", "write a Go test for each finding into `DIR`")
}

func (a App) checkCommand() *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use:   "check [TYPE] [SAMPLE...]",
		Short: "Check that candidates agree with encoding/json",
		Long: "Check that each candidate gives the same results as encoding/json, or another --baseline,\n" +
			"on your samples and on probes made from them and from your type.\n" +
			"The exit status is 1 if one differs or fails.\n\n" +
			argumentsHelp + noTypeHelp + "\nWithout a SAMPLE, the TYPE is checked on probes alone.",
		Example: `  marshalbench check ./internal/model.Span testdata/
  marshalbench check --libs goccy -o reviewed.json --repro repro/ ./api.Plan plans.jsonl
  marshalbench check --libs goccy --accept reviewed.json ./api.Plan plans.jsonl
  marshalbench check --baseline std+deep --libs goccy+deep ./api.Plan plans.jsonl`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.runCheck(cmd, args, flags)
		},
	}
	flags.register(cmd)
	flags.registerBaseline(cmd, "std or protojson")
	flags.conditions.registerConcurrency(cmd)
	flags.registerReview(cmd, "also fail on other bytes, and on a candidate that cannot be compared")
	flags.samples.areOptional = true
	a.registerInference(cmd, &flags.samples)
	a.registerPrintProto(cmd, &flags.runFlags, func(args []string) workloadLoader {
		return a.userWorkloads(cmd, args, flags.runFlags)
	})
	return cmd
}

func (a App) runCheck(cmd *cobra.Command, args []string, flags checkFlags) error {
	reviewed, err := readReviewed(cmd, flags.accept)
	if err != nil {
		return err
	}
	// Findings must be marked as accepted before execute writes the reports.
	runAndAccept := func(ctx context.Context, options run.Options) (*result.Result, error) {
		options.Reviewed = reviewed
		r, err := run.Run(ctx, options)
		if r == nil {
			return nil, err
		}
		for i, earlier := range reviewed {
			decide.Accept(r, earlier)
			if warning := otherBaselineWarning(r, earlier, flags.accept[i]); warning != "" {
				options.Progress.Warn(warning)
			}
		}
		return r, err
	}
	r, err := a.execute(cmd, flags.runFlags, a.userWorkloads(cmd, args, flags.runFlags), runAndAccept)
	if err != nil {
		return err
	}
	return checkStatus(r, flags.strict)
}

// otherBaselineWarning says why the reviewed result at a path accepts nothing, if its baseline is the reason.
func otherBaselineWarning(r, reviewed *result.Result, path string) string {
	for _, w := range r.Workloads {
		if other, ok := decide.OtherBaseline(w, reviewed); ok {
			return fmt.Sprintf("--accept %s accepts nothing, since it was reviewed against %s and this run compares with %s; "+
				"use the same --baseline, or review this run's findings and store them with -o", path, other, w.Baseline)
		}
	}
	return ""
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
	c := decide.Undecided(r, strict)
	switch {
	case c == nil:
		return nil
	case c.GoesByStruct() && c.Samples.Compared():
		return fmt.Errorf("%s does not read or write protojson, and %s; to compare it with encoding/json, add --baseline std",
			c.Candidate, strictRule)
	case c.Samples.Compared():
		return fmt.Errorf("%s has no verdict on the probes, and %s%s", c.Candidate, strictRule, adviceOnOps(*c))
	}
	return fmt.Errorf("%s is %s, and %s", c.Candidate, c.Samples, strictRule)
}

// adviceOnOps names the operations that a candidate could be probed in, if there are any.
func adviceOnOps(c result.Check) string {
	var probed []string
	for op, verdicts := range c.Ops {
		if verdicts.Probes.Compared() {
			probed = append(probed, string(op))
		}
	}
	if len(probed) == 0 {
		return ""
	}
	slices.Sort(probed)
	return "; it has one with --ops " + strings.Join(probed, ",")
}

const strictRule = "--strict passes only what was compared"
