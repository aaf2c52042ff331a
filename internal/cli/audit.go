package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/marshalbench/marshalbench/internal/audit"
	"github.com/marshalbench/marshalbench/internal/catalog"
	"github.com/marshalbench/marshalbench/internal/decide"
	"github.com/marshalbench/marshalbench/internal/jsonshare"
	"github.com/marshalbench/marshalbench/internal/record"
	"github.com/marshalbench/marshalbench/internal/result"
	"github.com/marshalbench/marshalbench/internal/run"
	"github.com/marshalbench/marshalbench/internal/sample"
)

type auditFlags struct {
	checkFlags
	record  bool
	saveDir string
	pprof   string
}

func (a App) auditCommand() *cobra.Command {
	var flags auditFlags
	cmd := &cobra.Command{
		Use:   "audit [PACKAGE...] [-- GO TEST FLAGS]",
		Short: "Find the library for a whole module, and what breaks",
		Long: `Run your tests once, to record the types and documents that reach a JSON library, and find the other
JSON types in your code. Check every candidate on all of them, time the busiest, and recommend one.
The baseline is the library that your code uses most, or that of the result after --accept.

PACKAGE is as for go test, and ./... by default. The exit status is 0 when the audit is done. With
--strict or --accept it is as for check. Nothing is written into your module.`,
		Example: `  marshalbench audit
  marshalbench audit ./internal/... -o audit.html -- -short
  marshalbench audit --libs std@go1.27.3
  marshalbench audit --pprof cpu.pprof
  marshalbench audit --libs goccy --time 0 --accept reviewed.json --format github`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.runAudit(cmd, args, flags)
		},
	}
	flags.registerCandidates(cmd)
	flags.registerBaseline(cmd, "most used")
	cmd.Flags().BoolVar(&flags.record, "record", true, "run the tests, and record the JSON that they handle")
	cmd.Flags().StringVar(&flags.saveDir, "save", "", "keep the recorded documents in `DIR`, a file for each type")
	flags.registerTime(cmd, time.Second, "fixed time per candidate; 0 only checks")
	cmd.Flags().StringVar(&flags.pprof, "pprof", "", "a CPU profile of your program, as a `FILE`, to estimate its gain")
	flags.registerProbes(cmd)
	flags.registerReview(cmd, "fail on any cause, and on what cannot be compared")
	flags.output.register(cmd)
	flags.registerWorkers(cmd)
	return cmd
}

func (a App) runAudit(cmd *cobra.Command, args []string, flags auditFlags) error {
	auditOptions, err := flags.auditOptions(cmd, args)
	if err != nil {
		return err
	}
	testTags, err := record.ParseArgs(auditOptions.TestArgs)
	if err != nil {
		return err
	}
	flags.tags = cmp.Or(testTags, flags.tags) // -tags after -- wins over --tags
	flags.timeIsOptional = true
	reviewed, err := readReviewedAudits(cmd, flags.accept)
	if err != nil {
		return err
	}
	if err := flags.settleBaseline(&auditOptions, reviewed); err != nil {
		return err
	}
	options, err := a.runOptions(cmd, flags.runFlags)
	if err != nil {
		return err
	}
	options.Reviewed = reviewed
	outputs, err := a.prepareOutputs(flags.output, options.Dir, reviewedPaths(options.Dir, flags.accept))
	if err != nil {
		return err
	}
	// An audit shows no warning on the way, since there may be one for each type.
	outputs.stdoutOptions.OmitWarnings = false
	if flags.output.redact && flags.saveDir != "" {
		options.Progress.Warn("--redact covers the reports; the files of --save have the documents as they are")
	}

	r, runErr := run.Audit(cmd.Context(), options, auditOptions)
	if r == nil {
		return runErr
	}
	for _, earlier := range reviewed {
		decide.AcceptAudit(r, earlier)
	}
	if err := outputs.writeResult(r); err != nil {
		return err
	}
	if runErr != nil || !flags.strict && len(reviewed) == 0 {
		return runErr
	}
	return auditStatus(r.Audit, flags.strict, len(reviewed) > 0)
}

// auditOptions validates the arguments, and the flags that only audit has.
func (f auditFlags) auditOptions(cmd *cobra.Command, args []string) (run.AuditOptions, error) {
	o := run.AuditOptions{Record: f.record}
	o.Packages, o.TestArgs = splitAtDash(cmd, args)
	if len(o.Packages) == 0 {
		o.Packages = []string{"./..."}
	}
	if err := f.checkNeedsRecording(o.TestArgs); err != nil {
		return o, err
	}
	dir, err := workingDir(cmd)
	if err != nil {
		return o, err
	}
	o.Candidates, o.Ops, err = f.candidatesAndOps()
	if err != nil {
		return o, err
	}
	o.Candidates = outerForms(o.Candidates)
	o.UsesDefaultCandidates = len(f.libs) == 0

	if f.saveDir != "" {
		path, err := resolveEmptyDir(dir, "--save", f.saveDir)
		if err != nil {
			return o, err
		}
		o.Saver = &audit.Saver{Dir: path, Shown: f.saveDir}
	}
	if f.pprof != "" {
		o.Profile, err = jsonshare.Read(sample.Resolve(dir, f.pprof))
		if err != nil {
			return o, fmt.Errorf("--pprof %s: %w", f.pprof, err)
		}
		o.Profile.File = f.pprof
	}
	return o, nil
}

// checkNeedsRecording refuses what makes no sense if no tests run.
func (f auditFlags) checkNeedsRecording(goTestArgs []string) error {
	switch {
	case f.record:
		return nil
	case f.saveDir != "":
		return errors.New("--save keeps what the tests handle, and with --record=false none runs; leave one out")
	case len(goTestArgs) > 0:
		return errors.New("the flags after -- are for go test, and with --record=false no test runs; leave them out")
	case !f.probes:
		return errors.New("with --record=false and --probes=false there is nothing to check; leave one out")
	}
	return nil
}

// outerForms returns the candidates without +deep, each once. An audit swaps deep wherever that matters.
func outerForms(candidates []catalog.Candidate) []catalog.Candidate {
	var outer []catalog.Candidate
	for _, c := range candidates {
		isSame := func(other catalog.Candidate) bool { return other.ID() == c.Outer().ID() }
		if !slices.ContainsFunc(outer, isSame) {
			outer = append(outer, c.Outer())
		}
	}
	return outer
}

// readReviewedAudits reads the results that --accept names.
func readReviewedAudits(cmd *cobra.Command, paths []string) ([]*result.Result, error) {
	reviewed, err := readReviewed(cmd, paths)
	if err != nil {
		return nil, err
	}
	for i, r := range reviewed {
		if r.Audit == nil {
			return nil, fmt.Errorf("--accept %s: that is not the result of an audit; store one with audit -o", paths[i])
		}
	}
	return reviewed, nil
}

// reviewedPaths returns the files that --accept names. A run that overwrote one would accept its own findings next time.
func reviewedPaths(dir string, names []string) []string {
	var paths []string
	for _, name := range names {
		paths = append(paths, sample.Resolve(dir, name))
	}
	return paths
}
