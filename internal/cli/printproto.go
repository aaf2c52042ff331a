package cli

import (
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/run"
)

// registerPrintProto adds --print-proto, for a command whose workloads come from load.
// It wraps the command's RunE, so that must be set first.
func (a App) registerPrintProto(cmd *cobra.Command, flags *runFlags, load func(args []string) workloadLoader) {
	printProto := cmd.Flags().Bool("print-proto", false, "print the protobuf schema that is derived for the type, and stop")
	runCommand := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !*printProto {
			return runCommand(cmd, args)
		}
		// Nothing is checked, so it needs neither samples nor probes.
		flags.samples.areOptional = true
		flags.probes = true
		options, err := a.runOptions(cmd, *flags)
		if err != nil {
			return err
		}
		options.Workloads, err = load(args)(options.Dir)
		if err != nil {
			return err
		}
		first := options.Workloads[0].Target
		if slices.ContainsFunc(options.Workloads, func(w run.Workload) bool { return w.Target != first && w.Target.Expr != "any" }) {
			return errors.New("--print-proto prints the schema of one type; name one workload, such as tidb/tables")
		}
		schema, err := run.Schema(cmd.Context(), options)
		if err != nil {
			return err
		}
		_, err = io.WriteString(a.Stdout, schema)
		return err
	}
}
