package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/run"
)

// tryOutputFlags say how try reports.
type tryOutputFlags struct{ outputFlags }

func (f *tryOutputFlags) register(cmd *cobra.Command) {
	f.outputFlags.register(cmd)
	cmd.Flags().Lookup("redact").Usage = "leave all that the tests printed out of reports and results"
}

// isSet reports whether the user has asked for more than the text report.
func (f tryOutputFlags) isSet() bool { return f.format != "text" || len(f.files) > 0 || f.redact }

// reportTrial runs the trial, reports it, and returns the error that gives try its exit status.
func (a App) reportTrial(cmd *cobra.Command, options run.Options, tryOptions run.TryOptions, flags tryOutputFlags) error {
	out, err := a.prepareOutputs(flags.outputFlags, options.Dir, nil)
	if err != nil {
		return err
	}
	found, err := run.Try(cmd.Context(), options, tryOptions)
	if err != nil {
		return err
	}
	if err := out.writeTrial(found); err != nil {
		return err
	}
	return trialStatus(found)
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
