package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/run"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/target"
)

// maxSuiteBytes is for one workload. Every worker holds all its documents.
const maxSuiteBytes = 1e9

type suiteFlags struct {
	runFlags
	params, paths []string
}

func (a App) suite() *cobra.Command {
	var flags suiteFlags
	cmd := &cobra.Command{
		Use:   "suite [WORKLOAD...]",
		Short: "Check and time the built-in workloads",
		Long: `Check and time the built-in workloads, which also cover protobuf and C++.

WORKLOAD is a family (jaeger) or one variant (jaeger/tagmap). Without any, all of them run,
which takes about half an hour. marshalbench list shows them, with their parameters.`,
		Example: `  marshalbench suite jaeger
  marshalbench suite message/large --libs gojay,protobuf,cbor
  marshalbench suite otio/standard --param clips=200 -o result.json
  marshalbench suite tidb --memory --goroutines 1,5,10 --gc default,each
  marshalbench suite jaeger/default --samples my-spans/`,
		RunE: func(cmd *cobra.Command, args []string) error {
			_, err := a.execute(cmd, flags.runFlags, func(dir string) ([]run.Workload, error) {
				return a.builtIn(cmd, dir, args, flags)
			}, run.Run)
			return err
		},
	}
	flags.register(cmd)
	flags.registerMeasuring(cmd)
	registerParams(cmd, &flags.params)
	cmd.Flags().StringArrayVar(&flags.paths, "samples", nil, "run the workload's type on your files at `PATH`; repeatable")
	return cmd
}

func registerParams(cmd *cobra.Command, params *[]string) {
	cmd.Flags().StringSliceVar(params, "param", nil, "a workload's parameter as `NAME=N`; repeatable")
}

func (a App) builtIn(cmd *cobra.Command, dir string, names []string, flags suiteFlags) ([]run.Workload, error) {
	selected, err := catalog.SelectWorkloads(names)
	if err != nil {
		return nil, err
	}
	if err := catalog.SetParams(selected, flags.params, maxSuiteBytes); err != nil {
		return nil, err
	}
	candidates, ops, err := flags.selection()
	if err != nil {
		return nil, err
	}
	var samples sample.Set
	if len(flags.paths) > 0 {
		switch {
		case len(names) == 0:
			return nil, errors.New("--samples needs the workload whose type to use, as in: marshalbench suite jaeger --samples spans/")
		case len(flags.params) > 0:
			return nil, errors.New("--param shapes generated documents, and with --samples there are none; leave one out")
		}
		if samples, err = a.readSamples(cmd.Context(), dir, flags.paths, flags.samples); err != nil {
			return nil, err
		}
		selected = distinctTargets(selected)
	} else if flags.samples.at != "" || flags.samples.skipInvalid {
		return nil, errors.New("--at and --skip-invalid are for your own files; name them with --samples")
	}

	workloads := make([]run.Workload, len(selected))
	for i, w := range selected {
		w.Indented = w.Indented && !flags.samples.compact
		workloads[i] = run.Workload{
			Target: target.Spec{Package: build.WorkloadPackage(w.Family()), Expr: w.Type}, BuiltIn: &w,
			Samples: samples, Baseline: catalog.Baseline(), Candidates: w.Candidates(), Ops: w.Ops,
		}
		if cmd.Flags().Changed("libs") {
			workloads[i].Candidates = candidates
		}
		if cmd.Flags().Changed("ops") {
			workloads[i].Ops = ops
		}
	}
	return workloads, nil
}

// distinctTargets drops the variants that differ only in their generated documents.
func distinctTargets(all []catalog.Workload) []catalog.Workload {
	var distinct []catalog.Workload
	for _, w := range all {
		if !slices.ContainsFunc(distinct, func(other catalog.Workload) bool {
			return other.Family() == w.Family() && other.Type == w.Type && slices.Equal(other.Tailored, w.Tailored)
		}) {
			distinct = append(distinct, w)
		}
	}
	return distinct
}
