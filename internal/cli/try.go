package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/report"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/run"
	"github.com/marshalbench/marshalbench/internal/terminal"
	"github.com/marshalbench/marshalbench/internal/trial"
)

type tryFlags struct {
	patch        bool
	format, tags string
	timeout      time.Duration
}

func (a App) try() *cobra.Command {
	var flags tryFlags
	cmd := &cobra.Command{
		Use:   "try CANDIDATE [PACKAGE...] [-- GO TEST FLAGS]",
		Short: "Run your tests as if you had switched",
		Long: `Run your module's tests as they are, and again with its calls of encoding/json swapped for the
candidate's. The report has what fails only under the swap, and what tests may miss.

Without a PACKAGE, all of the module or workspace is tested. The exit status is 1 if the switch
breaks a test or the build, and 2 if not all could be compared. Nothing is written into your module.`,
		Example: `  marshalbench try goccy
  marshalbench try sonic/std ./internal/... -- -short -race
  marshalbench try goccy --patch | git apply && go mod tidy`,
		RunE: func(cmd *cobra.Command, args []string) error {
			t, err := flags.options(args, cmd.ArgsLenAtDash())
			if err != nil {
				return err
			}
			o, err := a.options(cmd, runFlags{tags: cmp.Or(t.Args.Tags, flags.tags), timeout: time.Minute, memoryLimit: "4GB"})
			if err != nil {
				return err
			}
			if flags.patch {
				return a.printPatch(cmd, o, t)
			}
			found, err := run.Try(cmd.Context(), o, t)
			if err != nil {
				return err
			}
			return cmp.Or(a.printTrial(found, flags.format), trialStatus(found))
		},
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().BoolVar(&flags.patch, "patch", false, "print the switch as a diff for git apply, and run no test")
	cmd.Flags().StringVar(&flags.format, "format", "text", "`FORMAT` of standard output: text or json")
	cmd.Flags().StringVar(&flags.tags, "tags", "", "build `TAGS`, separated by commas")
	cmd.Flags().DurationVar(&flags.timeout, "timeout", 0, "how long a package's tests may take (default that of go test)")
	return cmd
}

// options takes the number of arguments before --, or -1 if there is none.
func (f tryFlags) options(args []string, dash int) (t run.TryOptions, err error) {
	var forGoTest []string
	if dash >= 0 {
		args, forGoTest = args[:dash], args[dash:]
	}
	switch {
	case len(args) == 0:
		return t, errors.New("a candidate is needed, as in: marshalbench try goccy")
	case f.format != "text" && f.format != "json":
		return t, fmt.Errorf("unknown format %q; try has text and json", f.format)
	case f.patch && (len(args) > 1 || len(forGoTest) > 0 || f.format != "text"):
		return t, errors.New("--patch prints a diff of the whole module and runs no test; give it only the candidate, and --tags if need be")
	case f.timeout < 0:
		return t, errors.New("--timeout must be more than zero, such as 10m")
	case f.timeout > 0:
		forGoTest = append([]string{"-timeout=" + f.timeout.String()}, forGoTest...)
	}
	if t.Candidate, err = catalog.Parse(args[0]); err != nil {
		return t, err
	}
	if _, err := t.Candidate.RewriteRules(false); err != nil {
		return t, err
	}
	if name := t.Candidate.Toolchain; name != "" {
		return t, fmt.Errorf("%s: a switch does not change the toolchain; set GOTOOLCHAIN=%s, and both runs use it", args[0], name)
	}
	t.Candidate.Deep, t.Packages = false, args[1:]
	t.Args, err = trial.ParseArgs(forGoTest)
	return t, err
}

func (a App) printTrial(t *result.Trial, format string) error {
	if format == "text" {
		return report.WriteTrial(a.Stdout, t, report.Options{Color: terminal.HasColor(a.Stdout)})
	}
	enc := json.NewEncoder(a.Stdout)
	enc.SetIndent("", "  ")
	return enc.Encode(t)
}

func trialStatus(t *result.Trial) error {
	switch t.Outcome {
	case result.TrialPassed:
		return nil
	case result.TrialBroken:
		return errFound
	default:
		return errors.New("the trial is incomplete; the report says why")
	}
}

// printPatch keeps standard output for the diff alone.
func (a App) printPatch(cmd *cobra.Command, o run.Options, t run.TryOptions) error {
	patch, found, err := run.Patch(cmd.Context(), o, t)
	if err != nil {
		return err
	}
	diff := string(patch.Diff)
	if terminal.Is(a.Stdout) {
		diff = terminal.EscapeLines(diff)
	}
	if _, err := io.WriteString(a.Stdout, diff); err != nil {
		return err
	}
	steps := []string{"git apply in " + patch.Root + " (lower down, git skips what is not beneath it)", "go mod tidy in each module that changed"}
	if patch.Vendored {
		steps = append(steps, "go mod vendor")
	}
	return report.WritePatchNotes(a.Stderr, found, "Run "+strings.Join(steps, ", then ")+".")
}
