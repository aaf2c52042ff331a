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

// arguments are the parsed form of [TYPE] SAMPLE...
type arguments struct {
	// target is the zero Spec if no TYPE was given.
	target      target.Spec
	samplePaths []string
}

func (a arguments) hasType() bool { return a.target.Expr != "" }

// parseArguments splits the arguments into the type and the samples. The first
// argument is the type, unless it looks like a path.
func (f sampleFlags) parseArguments(cmd *cobra.Command, dir string, args []string) (arguments, error) {
	example := fmt.Sprintf("as in: marshalbench %s ./model.Span testdata/", cmd.Name())
	if len(args) == 0 {
		return arguments{}, fmt.Errorf("a sample is needed, and for your own type its name, %s", example)
	}

	first := args[0]
	if looksLikeSample(dir, first) {
		if !f.typeIsOptional {
			return arguments{}, fmt.Errorf("%s is a path, but %s needs your type first, %s", first, cmd.Name(), example)
		}
		return arguments{samplePaths: args}, nil
	}
	if len(args) == 1 && !f.areOptional {
		return arguments{}, fmt.Errorf(
			"%s is no file or directory; if it is a type, a sample is needed after it, %s", first, example)
	}
	spec, err := target.Parse(first)
	if err != nil {
		return arguments{}, err
	}
	return arguments{target: spec, samplePaths: args[1:]}, nil
}

// looksLikeSample reports whether an argument is meant as a sample. The file need not
// exist: a mistyped file name should be reported as such, not looked up as a type.
func looksLikeSample(dir, arg string) bool {
	if arg == "-" || sample.HasJSONName(arg) || strings.HasSuffix(arg, "/") {
		return true
	}
	_, err := os.Stat(sample.Resolve(dir, arg))
	return err == nil
}

// userWorkloads returns the loader for the arguments [TYPE] SAMPLE...
func (a App) userWorkloads(cmd *cobra.Command, args []string, flags runFlags) workloadLoader {
	return func(dir string) ([]run.Workload, error) {
		parsed, err := flags.samples.parseArguments(cmd, dir, args)
		if err != nil {
			return nil, err
		}
		candidates, ops, err := flags.candidatesAndOps()
		if err != nil {
			return nil, err
		}
		baseline, err := flags.parseBaseline()
		if err != nil {
			return nil, err
		}
		var samples sample.Set
		switch {
		case len(parsed.samplePaths) > 0:
			samples, err = a.readSamples(cmd.Context(), dir, parsed.samplePaths, flags.samples)
		case !flags.probes:
			err = errors.New("with --probes=false and no sample there is nothing to check; name a sample")
		case len(flags.conditions.goroutines) > 0:
			err = errors.New("--goroutines needs documents to work on; name a sample")
		}
		if err != nil {
			return nil, err
		}

		w := run.Workload{
			Target:                parsed.target,
			Samples:               samples,
			Baseline:              baseline.library,
			Candidates:            candidates,
			UsesDefaultCandidates: len(flags.libs) == 0,
			ForMessage:            flags.lineupForMessage(baseline, candidates),
			Ops:                   ops,
		}
		if parsed.hasType() {
			return []run.Workload{w}, nil
		}
		return inferWorkloads(w), nil
	}
}

// inferWorkloads turns a workload without a target into two: one for a type that is
// inferred from the samples, and one for any. If the samples suggest no type, only
// the second is returned.
func inferWorkloads(w run.Workload) []run.Workload {
	untyped := w
	untyped.Target = target.Spec{Expr: "any"}

	inferred := infer.Of(w.Samples.Documents)
	if inferred.Untyped {
		return []run.Workload{untyped}
	}

	typed := w
	typed.Target = target.Spec{Package: build.InferredPackage, Expr: infer.Root}
	typed.Source = inferred.Source
	typed.Candidates = candidatesFor(w.Candidates, false)
	untyped.Candidates = candidatesFor(w.Candidates, true)
	return []run.Workload{typed, untyped}
}

// candidatesFor returns the candidates for one of the two workloads of inferWorkloads.
// It drops those that apply only to the other one: the user meant them for that
// workload, and here they would fail --strict. A candidate that applies to neither
// is kept, so that the report says why.
func candidatesFor(candidates []catalog.Candidate, untyped bool) []catalog.Candidate {
	return slices.DeleteFunc(slices.Clone(candidates), func(c catalog.Candidate) bool {
		appliesHere := c.Library.WhyNotApplicable(catalog.Target{Untyped: untyped}) == ""
		appliesToOther := c.Library.WhyNotApplicable(catalog.Target{Untyped: !untyped}) == ""
		return appliesToOther && !appliesHere
	})
}

// registerInference makes a command's TYPE optional, and adds --print-type. It wraps
// the command's RunE, so that must be set first.
func (a App) registerInference(cmd *cobra.Command, flags *sampleFlags) {
	flags.typeIsOptional = true
	printType := cmd.Flags().Bool("print-type", false, "print the type that is inferred without a TYPE, and stop")
	runCommand := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *printType {
			return a.printInferredType(cmd, args, *flags)
		}
		return runCommand(cmd, args)
	}
}

// printInferredType prints the Go source of the type that is inferred from the samples.
func (a App) printInferredType(cmd *cobra.Command, args []string, flags sampleFlags) error {
	dir, err := workingDir(cmd)
	if err != nil {
		return err
	}
	parsed, err := flags.parseArguments(cmd, dir, args)
	if err != nil {
		return err
	}
	if parsed.hasType() {
		return fmt.Errorf("--print-type infers a type from the samples; leave out %s", args[0])
	}
	samples, err := a.readSamples(cmd.Context(), dir, parsed.samplePaths, flags)
	if err != nil {
		return err
	}
	_, err = io.WriteString(a.Stdout, infer.Of(samples.Documents).Source)
	return err
}
