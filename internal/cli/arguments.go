package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/build"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/infer"
	"github.com/marshalbench/marshalbench/internal/run"
	"github.com/marshalbench/marshalbench/internal/sample"
	"github.com/marshalbench/marshalbench/internal/target"
)

const argumentsHelp = `TYPE is one of
  PKG.Name     ./internal/model.Span, example.com/api.Plan, './page.Of[Span]'
  PKG:EXPR     './model:map[string]*Span'
  EXPR         '[]Span', in the package of the current directory
  any          untyped trees

SAMPLE is a file, a directory, or - for standard input, and holds one or more JSON values.
Nothing is written into your module.`

const noTypeHelp = "\nWithout a TYPE, a struct is inferred from the samples, and both that and any are run."

// ownType returns the function that makes workloads of [TYPE] SAMPLE...
func (a App) ownType(cmd *cobra.Command, args []string, flags runFlags) loader {
	return func(dir string) (_ []run.Workload, err error) {
		w := run.Workload{Baseline: catalog.Baseline()}
		var paths []string
		if w.Target, paths, err = flags.samples.splitArguments(cmd, dir, args); err != nil {
			return nil, err
		}
		if w.Candidates, w.Ops, err = flags.selection(); err != nil {
			return nil, err
		}
		if w.Samples, err = a.readSamples(cmd.Context(), dir, paths, flags.samples); err != nil || w.Target.Expr != "" {
			return []run.Workload{w}, err
		}
		untyped := w
		untyped.Target = target.Spec{Expr: "any"}
		inferred := infer.Of(w.Samples.Documents)
		if inferred.Untyped {
			return []run.Workload{untyped}, nil
		}
		w.Target, w.Source = target.Spec{Package: build.InferredPackage, Expr: infer.Root}, inferred.Source
		w.Candidates, untyped.Candidates = suited(w.Candidates, false), suited(w.Candidates, true)
		return []run.Workload{w, untyped}, nil
	}
}

// suited leaves out the candidates that serve only the other of the two workloads
// without a TYPE. They were not asked for here, and would fail --strict.
func suited(candidates []catalog.Candidate, untyped bool) []catalog.Candidate {
	return slices.DeleteFunc(slices.Clone(candidates), func(c catalog.Candidate) bool {
		return c.Library.WhyNot(untyped, nil) != "" && c.Library.WhyNot(!untyped, nil) == ""
	})
}

// splitArguments returns an empty spec if there is no TYPE.
func (f sampleFlags) splitArguments(cmd *cobra.Command, dir string, args []string) (_ target.Spec, samples []string, _ error) {
	usage := fmt.Sprintf("as in: marshalbench %s ./model.Span testdata/", cmd.Name())
	if len(args) == 0 {
		return target.Spec{}, nil, errors.New("a sample is needed, and for your own type its name, " + usage)
	}
	_, err := os.Stat(sample.Resolve(dir, args[0]))
	// A mistyped file name should not be looked up as a type.
	isSample := err == nil || args[0] == "-" || sample.HasJSONName(args[0]) || strings.HasSuffix(args[0], "/")
	switch {
	case isSample && !f.mayInfer:
		return target.Spec{}, nil, fmt.Errorf("%s is a path, but %s needs your type first, %s", args[0], cmd.Name(), usage)
	case isSample:
		return target.Spec{}, args, nil
	case len(args) == 1:
		return target.Spec{}, nil, fmt.Errorf("%s is no file or directory; if it is a type, a sample is needed after it, %s", args[0], usage)
	}
	spec, err := target.Parse(args[0])
	return spec, args[1:], err
}

// registerInference lets a command do without a TYPE, and print the inferred one in place of its run.
func (a App) registerInference(cmd *cobra.Command, flags *sampleFlags) {
	flags.mayInfer = true
	wanted := cmd.Flags().Bool("print-type", false, "print the type that is inferred without a TYPE, and stop")
	runCommand := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !*wanted {
			return runCommand(cmd, args)
		}
		dir, err := workingDir(cmd)
		if err != nil {
			return err
		}
		spec, paths, err := flags.splitArguments(cmd, dir, args)
		if err != nil {
			return err
		} else if spec.Expr != "" {
			return fmt.Errorf("--print-type infers a type from the samples; leave out %s", args[0])
		}
		set, err := a.readSamples(cmd.Context(), dir, paths, *flags)
		if err == nil {
			_, err = io.WriteString(a.Stdout, infer.Of(set.Documents).Source)
		}
		return err
	}
}
