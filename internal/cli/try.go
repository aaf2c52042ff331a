package cli

import (
	"cmp"
	"errors"
	"fmt"
	goversion "go/version"
	"time"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/run"
	"github.com/marshalbench/marshalbench/internal/suggest"
	"github.com/marshalbench/marshalbench/internal/trial"
)

type tryFlags struct {
	from    []string
	keep    []string
	bench   tryBenchFlags
	patch   bool
	output  tryOutputFlags
	tags    string
	timeout time.Duration
}

func (a App) tryCommand() *cobra.Command {
	var flags tryFlags
	cmd := &cobra.Command{
		Use:   "try CANDIDATE [PACKAGE...] [-- GO TEST FLAGS]",
		Short: "Run your tests as if you had switched",
		Long: `Run your module's tests as they are, and again with its calls of encoding/json swapped for the
candidate's. The report has what fails only under the swap, and what tests may miss.

With --from, the calls of other libraries are swapped. gin and hertz are switched by their build
tags, and a candidate such as std@go1.27.3 switches the version of Go.

A candidate such as jsonv2/auto first learns from an audit which options and tags keep your JSON as
it is, and the switch is checked on all recorded documents before the tests run.

Without a PACKAGE, all of the module or workspace is tested. With --patch, PACKAGE limits what is
rewritten. The exit status is 1 if the switch breaks a test or the build, and 2 if not all could
be compared. Nothing is written into your module.`,
		Example: `  marshalbench try goccy
  marshalbench try sonic/std ./internal/... -- -short -race
  marshalbench try std --from jsoniter --bench .
  marshalbench try std@go1.27.3
  marshalbench try goccy --patch | git apply
  marshalbench try jsonv2/auto --patch | git apply`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.runTry(cmd, args, flags)
		},
	}
	cmd.Flags().SortFlags = false
	cmd.Flags().StringSliceVar(&flags.from, "from", []string{"std"}, "the `LIBRARIES` whose calls are rewritten, separated by commas")
	cmd.Flags().StringArrayVar(&flags.keep, "keep", nil, "leave a `FILE[:LINE]` as it is; may be repeated")
	flags.bench.register(cmd)
	cmd.Flags().BoolVar(&flags.patch, "patch", false,
		"print the switch as a diff for git apply, if it builds; only auto runs the tests first")
	flags.output.register(cmd)
	cmd.Flags().StringVar(&flags.tags, "tags", "", "build `TAGS`, separated by commas")
	cmd.Flags().DurationVar(&flags.timeout, "timeout", 0,
		"how long a package's tests, or one benchmark, may take (default that of go test)")
	return cmd
}

func (a App) runTry(cmd *cobra.Command, args []string, flags tryFlags) error {
	tryOptions, err := flags.tryOptions(splitAtDash(cmd, args))
	if err != nil {
		return err
	}
	tryOptions.FromGiven = cmd.Flags().Changed("from")
	// try has no flags for the limits of a worker, so they are fixed.
	options, err := a.runOptions(cmd, runFlags{
		tags:        cmp.Or(tryOptions.Args.Tags, flags.tags), // -tags after -- wins over --tags
		timeout:     time.Minute,
		memoryLimit: defaultMemoryLimit,
	})
	if err != nil {
		return err
	}
	if flags.patch {
		return a.printPatch(cmd, options, tryOptions)
	}

	return a.reportTrial(cmd, options, tryOptions, flags.output)
}

// tryOptions parses the arguments before "--", and those after it, which are for go test.
func (f tryFlags) tryOptions(args, goTestArgs []string) (run.TryOptions, error) {
	if len(args) == 0 {
		return run.TryOptions{}, errors.New("a candidate is needed, as in: marshalbench try goccy")
	}
	packages := args[1:]
	c, err := parseTryCandidate(args[0])
	if err != nil {
		return run.TryOptions{}, err
	}
	if err := f.validate(c, goTestArgs); err != nil {
		return run.TryOptions{}, err
	}

	if f.timeout > 0 {
		// It comes first, so that a -timeout after "--" overrides it.
		goTestArgs = append([]string{"-timeout=" + f.timeout.String()}, goTestArgs...)
	}
	bench, goTestArgs, err := f.bench.parse(goTestArgs, f.patch)
	if err != nil {
		return run.TryOptions{}, err
	}
	parsedArgs, err := trial.ParseArgs(goTestArgs)
	if err != nil {
		return run.TryOptions{}, err
	}
	return run.TryOptions{
		Candidate: c, Packages: packages, GoTestArgs: goTestArgs, Args: parsedArgs,
		From: f.from, Keep: f.keep, Patch: f.patch, Bench: bench,
	}, nil
}

func (f tryFlags) validate(c catalog.Candidate, goTestArgs []string) error {
	switch {
	case !f.patch:
	case c.ID().IsAuto() && f.output.isSet():
		return errors.New("--patch prints a diff, and its notes as text; for a report, run the same command without --patch")
	case !c.ID().IsAuto() && (len(goTestArgs) > 0 || f.output.isSet()):
		return errors.New("--patch prints a diff and runs no test; leave out the flags for tests and reports")
	}
	if len(f.from) == 0 {
		return errors.New("--from needs a library, such as std or jsoniter")
	}
	if err := catalog.CheckSources(f.from); err != nil {
		return fmt.Errorf("--from: %w", err)
	}
	if f.timeout < 0 {
		return errors.New("--timeout must be more than zero, such as 10m")
	}
	return nil
}

// parseTryCandidate returns the candidate with the given id, if the user's code can be switched to it.
func parseTryCandidate(id string) (catalog.Candidate, error) {
	if goversion.IsValid(id) {
		return catalog.Candidate{}, fmt.Errorf("%s is a version of Go%s", id, suggest.Offer("std@"+id))
	}
	c, err := catalog.Parse(id)
	if err != nil {
		return catalog.Candidate{}, err
	}
	if _, err := c.RewriteRules(false); err != nil {
		return catalog.Candidate{}, err
	}
	if c.Toolchain != "" && c.Library.Module != "" {
		return catalog.Candidate{}, fmt.Errorf("%s would change the library and the toolchain at once; "+
			"try std@%s for the toolchain, or set GOTOOLCHAIN=%[2]s, and both runs use it", id, c.Toolchain)
	}
	// try always rewrites every call, so +deep adds nothing to the id.
	return c.Outer(), nil
}
