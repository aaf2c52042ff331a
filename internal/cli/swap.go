package cli

import (
	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/run"
)

// swapFlag is --swap.
type swapFlag string

func (f *swapFlag) register(cmd *cobra.Command) {
	cmd.Flags().StringVar((*string)(f), "swap", "", "change the `CALLS` outer, deep or both")
}

func (f swapFlag) parse() (run.Swap, error) { return run.Swap(f), nil }
