package cli

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/report"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/run"
	"github.com/marshalbench/marshalbench/internal/terminal"
)

// printPatch prints the switch as a diff. The notes go to standard error, so that
// standard output can be piped into git apply.
func (a App) printPatch(cmd *cobra.Command, options run.Options, tryOptions run.TryOptions) error {
	patch, found, err := run.Patch(cmd.Context(), options, tryOptions)
	if errors.Is(err, run.ErrPatchBreaksBuild) {
		return foundError(err.Error())
	}
	if err != nil {
		return err
	}
	if found.Outcome == result.TrialBroken {
		return a.explainMissingPatch(found)
	}
	diff := string(patch.Diff)
	if terminal.Is(a.Stdout) {
		// The user's source may hold control characters. Only a pipe or a file needs the exact bytes.
		diff = terminal.EscapeLines(diff)
	}
	if _, err := io.WriteString(a.Stdout, diff); err != nil {
		return err
	}
	if err := report.WritePatch(a.Stderr, found, patch.PatchCheck); err != nil || found.Migration == nil {
		return err
	}
	return trialStatus(found)
}

// explainMissingPatch reports a migration that has failed its check or broken a test.
func (a App) explainMissingPatch(found *result.Trial) error {
	text, err := report.Named("text")
	if err != nil {
		return err
	}
	if err := text.WriteTrial(a.Stderr, found, report.Options{}); err != nil {
		return err
	}
	return foundError("there is no patch, because the switch changes what your code does; the report says where")
}
