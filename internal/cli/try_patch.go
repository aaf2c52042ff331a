package cli

import (
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/report"
	"github.com/marshalbench/marshalbench/internal/run"
	"github.com/marshalbench/marshalbench/internal/terminal"
)

// printPatch prints the switch as a diff. The notes go to standard error, so that
// standard output can be piped into git apply.
func (a App) printPatch(cmd *cobra.Command, options run.Options, tryOptions run.TryOptions) error {
	patch, found, err := run.Patch(cmd.Context(), options, tryOptions)
	if err != nil {
		return err
	}
	diff := string(patch.Diff)
	if terminal.Is(a.Stdout) {
		// The user's source may hold control characters. Only a pipe or a file needs the exact bytes.
		diff = terminal.EscapeLines(diff)
	}
	if _, err := io.WriteString(a.Stdout, diff); err != nil {
		return err
	}

	steps := []string{
		"git apply in " + patch.Root + " (lower down, git skips what is not beneath it)",
		"go mod tidy in each module that changed",
	}
	if patch.Vendored {
		steps = append(steps, "go mod vendor")
	}
	return report.WritePatchNotes(a.Stderr, found, "Run "+strings.Join(steps, ", then ")+".")
}
