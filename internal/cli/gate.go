package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/run"
	"github.com/marshalbench/marshalbench/internal/target"
)

type gateFlags struct {
	runFlags
	base      string
	baseType  string
	threshold string
	strict    bool
}

func (a App) gateCommand() *cobra.Command {
	var flags gateFlags
	cmd := &cobra.Command{
		Use:   "gate --base REV TYPE SAMPLE...",
		Short: "Compare the working tree with a git revision",
		Long: "Build the working tree and a revision, and time each candidate against itself, in turns.\n" +
			"The exit status is 1 if it is clearly slower, allocates more, writes other JSON, or accepts\n" +
			"other samples. Your checkout and its git state are not touched.\n\n" + argumentsHelp,
		Example: `  marshalbench gate --base main ./internal/model.Span testdata/
  marshalbench gate --base HEAD --libs goccy --threshold 10% ./api.Plan plans.jsonl`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.runGate(cmd, args, flags)
		},
	}
	cmd.Flags().StringVar(&flags.base, "base", "", "the `REV` to compare with: a branch, a tag or a commit")
	cmd.Flags().StringVar(&flags.baseType, "base-type", "",
		"the `TYPE` at the revision, if it was moved or renamed since")
	cmd.Flags().StringVar(&flags.threshold, "threshold", "5%",
		"the rise in time or allocations that fails, in `PERCENT`")
	cmd.Flags().BoolVar(&flags.strict, "strict", false, "also fail on the same JSON in other bytes")
	flags.registerCommon(cmd)
	cmd.Flags().Lookup("libs").Usage = "candidates as `IDS` such as goccy,sonic/std (default std, or protojson)"
	flags.registerTime(cmd, 2*time.Second, "fixed time per side and operation")
	return cmd
}

func (a App) runGate(cmd *cobra.Command, args []string, flags gateFlags) error {
	namesLibraries := len(flags.libs) > 0
	if !namesLibraries {
		flags.libs = []string{candidate.Std().String()}
	}
	gateOptions, err := flags.gateOptions()
	if err != nil {
		return err
	}
	start := func(ctx context.Context, options run.Options) (*result.Result, error) {
		var named []catalog.Candidate
		if namesLibraries {
			named = options.Workloads[0].Candidates
		}
		options.Workloads[0].ForMessage = lineupForGate(named)
		return run.Gate(ctx, options, gateOptions)
	}
	r, err := a.execute(cmd, flags.runFlags, a.userWorkloads(cmd, args, flags.runFlags), start)
	if err != nil {
		return err
	}
	if r.Gate.Outcome.Fails() {
		return errFound
	}
	return nil
}

// gateOptions validates the flags that are particular to gate.
func (f gateFlags) gateOptions() (run.GateOptions, error) {
	if f.base == "" {
		return run.GateOptions{}, errors.New(
			"a revision is needed, as in: marshalbench gate --base main ./model.Span testdata/")
	}
	if err := validateGateLibs(f.libs); err != nil {
		return run.GateOptions{}, err
	}
	var baseTarget target.Spec
	if f.baseType != "" {
		spec, err := target.Parse(f.baseType)
		if err != nil {
			return run.GateOptions{}, fmt.Errorf("--base-type: %w", err)
		}
		baseTarget = spec
	}
	threshold, ok := parsePercent(f.threshold)
	if !ok {
		return run.GateOptions{}, fmt.Errorf("--threshold %s: give a percentage, such as 5%%", f.threshold)
	}
	return run.GateOptions{Base: f.base, Target: baseTarget, Threshold: threshold, Strict: f.strict}, nil
}

// validateGateLibs refuses the values of --libs that make no sense in a gate. Unknown
// ids are reported later, as for every command.
func validateGateLibs(ids []string) error {
	for _, id := range ids {
		id = strings.TrimSpace(id)
		if id == "all" {
			return errors.New("--libs all: a gate is for the libraries that you use; name them")
		}
		c, err := catalog.Parse(id)
		switch {
		case err != nil:
		case c.Library.Kind == catalog.CPP:
			return fmt.Errorf("--libs %s: C++ runs none of your code, so there is nothing to compare", id)
		case c.ID().IsAuto():
			return fmt.Errorf("--libs %s: a gate is for the options that you use; name them, as in jsonv2:Deterministic", id)
		}
	}
	return nil
}

// parsePercent returns the fraction that a percentage such as "5%" or "5" stands for.
func parsePercent(text string) (fraction float64, ok bool) {
	const maxPercent = 1e6
	number, hasPercentSign := strings.CutSuffix(text, "%")
	percent, err := strconv.ParseFloat(number, 64)
	if err != nil || math.IsNaN(percent) || percent < 0 || percent > maxPercent {
		return 0, false
	}
	// A bare 0.05 could mean 5% or 0.05%.
	if !hasPercentSign && 0 < percent && percent < 1 {
		return 0, false
	}
	return percent / 100, true
}
