package cli

import (
	"context"
	"errors"
	"fmt"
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
	base, baseType, threshold string
	strict                    bool
}

func (a App) gate() *cobra.Command {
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
			g, err := flags.options()
			if err != nil {
				return err
			}
			r, err := a.execute(cmd, flags.runFlags, a.ownType(cmd, args, flags.runFlags), func(ctx context.Context, o run.Options) (*result.Result, error) {
				return run.Gate(ctx, o, g)
			})
			if err == nil && r.Gate.Outcome.Fails() {
				return errFound
			}
			return err
		},
	}
	cmd.Flags().StringVar(&flags.base, "base", "", "the `REV` to compare with: a branch, a tag or a commit")
	cmd.Flags().StringVar(&flags.baseType, "base-type", "", "the `TYPE` at the revision, if it was moved or renamed since")
	cmd.Flags().StringVar(&flags.threshold, "threshold", "5%", "the rise in time or allocations that fails, in `PERCENT`")
	cmd.Flags().BoolVar(&flags.strict, "strict", false, "also fail on the same JSON in other bytes")
	flags.registerCommon(cmd)
	cmd.Flags().Lookup("libs").Usage = "candidates as `IDS` such as goccy,sonic/std (default std)"
	cmd.Flags().DurationVar(&flags.time, "time", 2*time.Second, "measuring time for each side and operation")
	return cmd
}

// options also gives --libs its default.
func (f *gateFlags) options() (g run.GateOptions, err error) {
	if f.base == "" {
		return g, errors.New("a revision is needed, as in: marshalbench gate --base main ./model.Span testdata/")
	}
	if len(f.libs) == 0 {
		f.libs = []string{candidate.Std().String()}
	}
	g = run.GateOptions{Base: f.base, Strict: f.strict}
	for _, id := range f.libs {
		id = strings.TrimSpace(id)
		if id == "all" {
			return g, errors.New("--libs all: a gate is for the libraries that you use; name them")
		}
		if c, err := catalog.Parse(id); err == nil && c.Library.Kind == catalog.CPP {
			return g, fmt.Errorf("--libs %s: C++ runs none of your code, so there is nothing to compare", id)
		}
	}
	if f.baseType != "" {
		if g.Target, err = target.Parse(f.baseType); err != nil {
			return g, fmt.Errorf("--base-type: %w", err)
		}
	}
	// A bare 0.05 could mean either.
	number, marked := strings.CutSuffix(f.threshold, "%")
	percent, err := strconv.ParseFloat(number, 64)
	if g.Threshold = percent / 100; err != nil || !(percent >= 0 && percent <= 1e6) || !marked && 0 < percent && percent < 1 {
		return g, fmt.Errorf("--threshold %s: give a percentage, such as 5%%", f.threshold)
	}
	return g, nil
}
