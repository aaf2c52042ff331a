package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/run"
	"github.com/marshalbench/marshalbench/internal/suggest"
)

// swapFlag is the value of --swap, which says whether candidates replace only the outermost
// call of encoding/json, or also the calls in the user's code. Empty leaves it to the run.
type swapFlag string

func (f *swapFlag) register(cmd *cobra.Command) {
	defaultText := "both, if it matters"
	if cmd.Name() == "check" {
		defaultText = "outer"
	}
	usage := "the `CALLS` to swap: outer, deep or both (default " + defaultText + ")"
	cmd.Flags().StringVar((*string)(f), "swap", "", usage)
}

func (f swapFlag) parse() (run.Swap, error) {
	value := string(f)
	if value != "" && !slices.Contains(swapNames(), value) {
		hint := suggest.HintOr(value, swapNames(), "use outer, deep or both")
		return "", fmt.Errorf("--swap %s is unknown%s", value, hint)
	}
	return run.Swap(value), nil
}

// swapNames returns the values that --swap accepts.
func swapNames() []string {
	return []string{string(run.Outer), string(run.Deep), string(run.Both)}
}
