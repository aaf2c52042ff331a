package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/report"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/run"
	"github.com/marshalbench/marshalbench/internal/terminal"
)

// tryOutputFlags say how try reports.
type tryOutputFlags struct{ format string }

func (f *tryOutputFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.format, "format", "text", "`FORMAT` of standard output: text or json")
}

// isSet reports whether the user has asked for more than the text report.
func (f tryOutputFlags) isSet() bool { return f.format != "text" }

// reportTrial runs the trial, reports it, and returns the error that gives try its exit status.
func (a App) reportTrial(cmd *cobra.Command, options run.Options, tryOptions run.TryOptions, flags tryOutputFlags) error {
	if flags.format != "text" && flags.format != "json" {
		return fmt.Errorf("unknown format %q; try has text and json", flags.format)
	}
	found, err := run.Try(cmd.Context(), options, tryOptions)
	if err != nil {
		return err
	}
	if err := a.printTrial(found, flags.format); err != nil {
		return err
	}
	return trialStatus(found)
}

func (a App) printTrial(t *result.Trial, format string) error {
	if format == "json" {
		return writeIndentedJSON(a.Stdout, t)
	}
	return report.WriteTrial(a.Stdout, t, report.Options{Color: terminal.HasColor(a.Stdout)})
}

// trialStatus returns the error that gives try its exit status.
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
