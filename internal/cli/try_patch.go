package cli

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/report"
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
	if found.Migration != nil && found.Outcome != result.TrialPassed {
		return a.refusePatch(options, found)
	}
	diff := string(patch.Diff)
	if terminal.Is(a.Stdout) {
		// The user's source may hold control characters. Only a pipe or a file needs the exact bytes.
		diff = terminal.EscapeLines(diff)
	}
	if _, err := io.WriteString(a.Stdout, diff); err != nil {
		return err
	}
	return report.WritePatch(a.Stderr, found, patch.PatchCheck)
}
