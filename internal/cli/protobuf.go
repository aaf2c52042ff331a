package cli

import (
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/candidate"
	"github.com/marshalbench/marshalbench/internal/catalog"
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

// lineupForMessage returns what runs if the target is a generated message. It is nil
// if --baseline names a library that treats the message as a Go struct.
func (f runFlags) lineupForMessage(baseline baselineChoice, candidates []catalog.Candidate) *run.Lineup {
	lineup := &run.Lineup{Baseline: catalog.MessageBaseline(), Candidates: candidates}
	switch {
	case isProtojson(baseline.library):
		lineup.Baseline = baseline.library
	case f.baseline != "" && baseline.codec == nil:
		return nil
	}
	if len(f.libs) == 0 {
		lineup.Candidates = slices.Concat(catalog.MessageDefaults(), candidates)
	}
	return lineup
}

// lineupForGate is like [runFlags.lineupForMessage]. A gate is for the libraries that a program
// uses. So if those include an ordinary JSON library, the program treats the message as a struct.
func lineupForGate(named []catalog.Candidate) *run.Lineup {
	if len(named) == 0 {
		named = []catalog.Candidate{catalog.MessageBaseline()}
	}
	if slices.ContainsFunc(named, func(c catalog.Candidate) bool { return !c.Library.Binary && !isProtojson(c) }) {
		return nil
	}
	return &run.Lineup{Baseline: catalog.MessageBaseline(), Candidates: named}
}

func isProtojson(c catalog.Candidate) bool { return c.Library.Name == candidate.Protojson().Name }
