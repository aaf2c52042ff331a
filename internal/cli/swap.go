package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/run"
	"github.com/marshalbench/marshalbench/internal/suggest"
)

// swapFlag is --swap.
type swapFlag string

func (f *swapFlag) register(cmd *cobra.Command) {
	usual := "both, if it matters"
	if cmd.Name() == "check" {
		usual = "outer"
	}
	cmd.Flags().StringVar((*string)(f), "swap", "", "the `CALLS` to swap: outer, deep or both (default "+usual+")")
}

func (f swapFlag) parse() (run.Swap, error) {
	known := []string{string(run.Outer), string(run.Deep), string(run.Both)}
	if f != "" && !slices.Contains(known, string(f)) {
		return "", fmt.Errorf("--swap %s is unknown%s", f, suggest.HintOr(string(f), known, "use outer, deep or both"))
	}
	return run.Swap(f), nil
}
