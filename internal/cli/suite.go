package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/measure"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/run"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/target"
)

// maxSuiteBytes limits the documents of one workload, because every worker holds all of them in memory.
const maxSuiteBytes = 1e9

type suiteFlags struct {
	runFlags
	params      []string
	samplePaths []string
}

func (a App) suiteCommand() *cobra.Command {
	var flags suiteFlags
	cmd := &cobra.Command{
		Use:   "suite [WORKLOAD...]",
		Short: "Check and time the built-in workloads",
		Long: `Check and time the built-in workloads, which also cover C++.

WORKLOAD is a family (jaeger) or one variant (jaeger/tagmap). Without any, all of them run,
which takes about 12 minutes. marshalbench list shows them, with their parameters.`,
		Example: `  marshalbench suite jaeger
  marshalbench suite message/large --libs gojay,protobuf,cbor
  marshalbench suite otio/standard --param clips=200 -o result.json
  marshalbench suite tidb --memory --goroutines 1,5,10 --gc default,each
  marshalbench suite jaeger/default --samples my-spans/`,
		RunE: func(cmd *cobra.Command, args []string) error {
			_, err := a.execute(cmd, flags.runFlags, a.suiteLoader(cmd, args, flags), runSuite)
			return err
		},
	}
	flags.register(cmd)
	flags.registerMeasuring(cmd)
	registerParams(cmd, &flags.params)
	cmd.Flags().StringArrayVar(&flags.samplePaths, "samples", nil,
		"run the workload's type on your files at `PATH`; repeatable")
	a.registerPrintProto(cmd, &flags.runFlags, func(args []string) workloadLoader { return a.suiteLoader(cmd, args, flags) })
	return cmd
}

func (a App) suiteLoader(cmd *cobra.Command, names []string, flags suiteFlags) workloadLoader {
	return func(dir string) ([]run.Workload, error) { return a.builtInWorkloads(cmd, dir, names, flags) }
}

func registerParams(cmd *cobra.Command, params *[]string) {
	cmd.Flags().StringSliceVar(params, "param", nil, "a workload's parameter as `NAME=N`; repeatable")
}

// builtInWorkloads returns the named built-in workloads, or all if there are no names.
func (a App) builtInWorkloads(
	cmd *cobra.Command, dir string, names []string, flags suiteFlags,
) ([]run.Workload, error) {
	selected, err := catalog.SelectWorkloads(names)
	if err != nil {
		return nil, err
	}
	if err := catalog.SetParams(selected, flags.params, maxSuiteBytes); err != nil {
		return nil, err
	}
	candidates, ops, err := flags.candidatesAndOps()
	if err != nil {
		return nil, err
	}
	if err := flags.validateSampleFlags(names); err != nil {
		return nil, err
	}

	// Without --samples the set stays empty, and the run generates the documents.
	var samples sample.Set
	if len(flags.samplePaths) > 0 {
		samples, err = a.readSamples(cmd.Context(), dir, flags.samplePaths, flags.samples)
		if err != nil {
			return nil, err
		}
		selected = distinctTargets(selected)
	}

	var workloads []run.Workload
	for _, builtIn := range selected {
		if flags.samples.compact {
			builtIn.Indented = false
		}
		w := run.Workload{
			Target:     target.Spec{Package: build.WorkloadPackage(builtIn.Family()), Expr: builtIn.Type},
			BuiltIn:    &builtIn,
			Samples:    samples,
			Baseline:   catalog.Baseline(),
			Candidates: builtIn.Candidates(),
			Ops:        builtIn.Ops,
		}
		if cmd.Flags().Changed("libs") {
			w.Candidates = candidates
		}
		if cmd.Flags().Changed("ops") {
			w.Ops = ops
		}
		workloads = append(workloads, w)
	}
	return workloads, nil
}

// validateSampleFlags refuses flags that need --samples without it, and flags that contradict it.
func (f suiteFlags) validateSampleFlags(workloadNames []string) error {
	if len(f.samplePaths) == 0 {
		if f.samples.at != "" || f.samples.skipInvalid {
			return errors.New("--at and --skip-invalid are for your own files; name them with --samples")
		}
		return nil
	}
	if len(workloadNames) == 0 {
		return errors.New(
			"--samples needs the workload whose type to use, as in: marshalbench suite jaeger --samples spans/")
	}
	if len(f.params) > 0 {
		return errors.New("--param shapes generated documents, and with --samples there are none; leave one out")
	}
	return nil
}

// distinctTargets keeps the first of the workloads that differ only in their generated
// documents. On the user's samples they would all measure the same thing.
func distinctTargets(workloads []catalog.Workload) []catalog.Workload {
	var distinct []catalog.Workload
	for _, w := range workloads {
		sameTarget := func(other catalog.Workload) bool {
			return other.Family() == w.Family() && other.Type == w.Type && slices.Equal(other.Tailored, w.Tailored)
		}
		if !slices.ContainsFunc(distinct, sameTarget) {
			distinct = append(distinct, w)
		}
	}
	return distinct
}

// runSuite is like [run.Run], but an adaptive run of several workloads asks for less precision, and never takes extra time.
func runSuite(ctx context.Context, options run.Options) (*result.Result, error) {
	if len(options.Workloads) > 1 && options.Precision > 0 {
		options.Precision = measure.SuitePrecision
		options.NoisyTime = 0
	}
	return run.Run(ctx, options)
}
